"""The box's own words, and the lists that players add."""

from collections.abc import Iterable
from pathlib import Path

from pi_app.config.text import read_text
from pi_app.core.words import Words
from pi_app.errors import BadInputError
from pi_app.paths import ASSETS

LIMIT_BYTES = 1_000_000

_TEXT = (".txt", ".csv", ".tsv", ".text", "")
_DOCUMENTS = (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".pages", ".rtf")


def built_in_words(language: str) -> Words:
    easy, harder = (
        tuple((ASSETS / "words" / f"{language}-{level}.txt").read_text("utf-8").splitlines())
        for level in ("easy", "harder")
    )
    return Words(easy=easy, harder=harder)


def read_word_lists(paths: Iterable[Path]) -> tuple[str, ...]:
    """Every word of these files and folders once, in order, or a BadInputError."""
    words: dict[str, str] = {}
    for path in paths:
        # Most boxes have no list, and need not load the CSV reader.
        from pi_app.config.word_table import words_in

        for file in _files(path):
            name = f"The word list {file}"
            if file.suffix.lower() in _DOCUMENTS:
                raise BadInputError(
                    f"{name} is not a text file; save or export it as CSV or plain text, in UTF-8."
                )
            text = read_text(file, LIMIT_BYTES, "word list")
            found = words_in(text, name, spreadsheet=file.suffix.lower() in (".csv", ".tsv"))
            if not found and file == path:
                raise BadInputError(f"{name} holds no words; write one on each line.")
            for word in found:
                # Not casefold(), which would make one word of Maße and Masse.
                words.setdefault(word.lower(), word)
    return tuple(words.values())


def _files(path: Path, depth: int = 2) -> list[Path]:
    """The file, or a folder's lists. Numbers exports a folder, so those inside are read too."""
    try:
        if not path.is_dir() or path.suffix.lower() in _DOCUMENTS:
            return [path]
        # Office and macOS leave hidden companions beside a file.
        inside = sorted(each for each in path.iterdir() if not each.name.startswith((".", "~$")))
        lists = [each for each in inside if each.suffix.lower() in _TEXT and each.is_file()]
        # A workbook beside its export is the original; one alone has yet to be exported.
        exported = {
            each.stem for each in inside if each in lists or (each.is_dir() and not each.suffix)
        }
        lists += [e for e in inside if e.suffix.lower() in _DOCUMENTS and e.stem not in exported]
        folders = [e for e in inside if e.is_dir() and e.suffix.lower() not in _DOCUMENTS]
    except OSError as error:
        raise BadInputError(
            f"The word list {path} cannot be read ({error.strerror}); "
            "allow it (chmod -R a+rX) or move it."
        ) from None
    return lists + [file for folder in folders if depth > 1 for file in _files(folder, depth - 1)]
