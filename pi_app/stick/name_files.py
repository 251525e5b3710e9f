"""Reads the people in a names file."""

from pi_app.config import reader, values
from pi_app.config.entries import MistakeError
from pi_app.config.remarks import Skip
from pi_app.config.text import read_text
from pi_app.config.word_rows import quoted_lines, table_rows
from pi_app.stick.findings import Findings
from pi_app.stick.folder import File
from pi_app.stick.talk import Talk

_NAME_HEADERS = ("name", "names", "first name", "player", "players", "namen", "vorname", "spieler")


def names_in(file: File, talk: Talk, found: Findings) -> list[str]:
    """In the file's order, or a BadInputError. What was skipped is added to `found`."""
    skips: list[Skip] = []
    text = read_text(file.path, reader.LIMIT_BYTES, "file")
    names, text = quoted_lines(text) if file.path.suffix.lower() == ".txt" else ([], text)
    rows = table_rows(text, file.path.name, skips)[0]
    for line, cells in rows:
        if line == rows[0][0] and cells[0].casefold().strip(":") in _NAME_HEADERS:
            skips.append((line, ", ".join(cells), "is the header", False))
            continue
        if rows[1:] and any(cells[1:]):
            skips.append((line, ", ".join(cells[1:]), "stands beside a name", True))
            del cells[1:]
        for cell in filter(None, cells):
            try:
                values.names([cell, "-"])
            except MistakeError as mistake:
                found.fault(file, f"{talk.words('line', n=line)} {mistake}")
            else:
                names.append((line, cell))
    # The first line may be the box's own comment.
    found.skipped(file.path.name, [it for it in skips if it[0] > 1 or it[1][:1] != "#"])
    return [name for _, name in sorted(names, key=lambda it: it[0])]
