"""Reads a workbook's sheets as CSV.

That happens in a process of its own: one stray cell at the far corner of a sheet makes the library
ask for gigabytes, and end the program if it does not get them.
"""

import csv
import io
import resource
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

from msgspec import json

from pi_app.files.remarks import MistakeError, Remark
from pi_app.files.text import size
from pi_app.files.word_lists import LIMIT_BYTES

SUFFIXES = (".xlsx", ".ods")
UNPACKED_BYTES = 20_000_000
_MEMORY_BYTES = 250_000_000
_SECONDS = 30


def read_sheets(path: Path) -> dict[str, str | None]:
    """By name. A hidden sheet is None, and an empty one is left out."""
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(part.file_size for part in packed.infolist()) > UNPACKED_BYTES:
                raise MistakeError(Remark("workbook_unpacks", size(UNPACKED_BYTES)))
        # -P, so that no module is loaded from the working folder, which may be the stick.
        command = [sys.executable, "-P", "-m", __name__, str(path.absolute())]
        output = subprocess.run(command, capture_output=True, timeout=_SECONDS, check=True).stdout
    except (zipfile.BadZipFile, NotImplementedError, ValueError, subprocess.SubprocessError):
        raise MistakeError(Remark("workbook_damaged")) from None
    if len(output) > LIMIT_BYTES * 2:
        raise MistakeError(Remark("too_large", size(LIMIT_BYTES * 2)))
    return json.decode(output, type=dict[str, str | None])


def _cell(value: object) -> str:
    """A spreadsheet keeps the film 1917 as 1917.0."""
    whole = isinstance(value, float) and value.is_integer()
    return f"{value:.0f}" if whole else " ".join(str(value).split())


def _main(path: str) -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    # macOS refuses such a limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    sheets: dict[str, str | None] = {}
    with Path(path).open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            sheets[sheet.name] = None
        elif rows := book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False):
            text = io.StringIO()
            writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
            writer.writerows(map(_cell, row) for row in rows)
            sheets[sheet.name] = text.getvalue()
    sys.stdout.buffer.write(json.encode(sheets))


if __name__ == "__main__":
    _main(sys.argv[1])
