"""The box's own words, and the lists that players add."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from pi_app.config.remarks import Remark
from pi_app.config.text import failure, read_text, refuse_special
from pi_app.core.names import distinct, tidy
from pi_app.core.words import WordList, Words, each_once
from pi_app.errors import BadInputError
from pi_app.paths import ASSETS

LIMIT_BYTES = 1_000_000
# For all lists together, since they are read at every start.
TOTAL_BYTES = 3_000_000
MOST_FILES = 1000

LONGEST_NAME = 60
_TEXT = (".txt", ".csv", ".tsv", ".text", "")
_DOCUMENTS = (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".pages", ".rtf")


class WordLists(Struct, frozen=True):
    # Each once, in order.
    words: tuple[str, ...]
    # A sentence for each file or folder that could not be used.
    refusals: tuple[str, ...]
    remarks: tuple[Remark, ...]
    # The same words, by file.
    lists: tuple[WordList, ...] = ()


def list_name(stem: str, others: Iterable[str] = ()) -> str:
    """A name that fits a tile, and that every kind of stick allows for a file."""
    name = re.sub(r'[<>:"/\\|?*]', "_", tidy(stem))[:LONGEST_NAME].strip(". ~")
    return distinct(name or "words", others)


def as_text(entries: Iterable[str]) -> str:
    """Names or words for a .txt file, one on each line. The reader gives them back exactly."""
    quoted = (entry.replace('"', '""') for entry in entries)
    return "".join(f'"{entry}"\n' for entry in quoted)


def built_in_words(language: str) -> Words:
    """A language with one level uses it for all decks, and one with none uses English."""
    easy, harder = _level(language, "easy"), _level(language, "harder")
    if not (easy or harder) and language != "en":
        return built_in_words("en")
    return Words(easy=easy or harder, harder=harder if easy else ())


def _level(language: str, level: str) -> tuple[str, ...]:
    try:
        text = (ASSETS / "words" / f"{language}-{level}.txt").read_text("utf-8-sig")
    except (OSError, UnicodeError):
        return ()
    return tuple(word for line in text.splitlines() if (word := line.strip()))


def salvage_word_lists(paths: Iterable[Path]) -> WordLists:
    """One bad list does not cost the others. It neither raises nor waits."""
    reader = _Reader()
    for path in dict.fromkeys(paths):
        reader.visit(path, depth=0)
    words, lists = tuple(reader.words.values()), tuple(reader.lists)
    return WordLists(words, tuple(reader.refusals), tuple(reader.remarks), lists)


class _Reader:
    def __init__(self) -> None:
        self.words: dict[str, str] = {}
        self.lists: list[WordList] = []
        self.refusals: list[str] = []
        self.remarks: list[Remark] = []
        self._files_left, self._bytes_left = MOST_FILES, TOTAL_BYTES

    def visit(self, path: Path, depth: int) -> None:
        try:
            if path.suffix.lower() in _DOCUMENTS:
                raise BadInputError(
                    f"The word list {path} is not a text file; "
                    "save or export it as CSV or plain text, in UTF-8."
                )
            if not path.is_dir():
                self._read(path, named=not depth)
                return
            for inner in self._lists_in(path, depth):
                self.visit(inner, depth + 1)
        except OSError as error:
            self.refusals.append(
                f"The word list {path} cannot be read ({error.strerror}); "
                "allow it (chmod -R a+rX) or move it."
            )
        except Exception as error:
            self.refusals.append(failure(error, path, "word list"))

    def _read(self, file: Path, named: bool) -> None:
        # Most boxes have no list, and need not load the CSV reader.
        from pi_app.config.word_table import find_words

        self._count(file, 1 if named else 0)
        refuse_special(file, "word list")
        size = file.stat().st_size if file.is_file() else 0
        if self._bytes_left < size <= LIMIT_BYTES:
            raise BadInputError(
                f"The word list {file} is past the limit of {TOTAL_BYTES // 10**6} MB "
                "for all lists together; use fewer."
            )
        self._bytes_left -= size if size <= LIMIT_BYTES else 0
        name = f"The word list {file}"
        text = read_text(file, LIMIT_BYTES, "word list")
        found, skipped = find_words(text, name, spreadsheet=file.suffix.lower() in (".csv", ".tsv"))
        remarks = [Remark(str(file), *each) for each in skipped]
        if not found and named:
            why = next((each for each in remarks if each.doubtful), None)
            told = f" (line {why.line}: {why.said[:-1]})." if why else "; write one on each line."
            raise BadInputError(f"{name} holds no words{told}")
        for line, word in found:
            if word.lower() in self.words:
                remarks.append(Remark(str(file), line, word, "is there already", doubtful=False))
            self.words.setdefault(word.lower(), word)
        self.remarks += sorted(remarks, key=lambda each: each.line)
        if words := each_once(word for _, word in found):
            self.lists.append(WordList(list_name(file.stem, (it.name for it in self.lists)), words))

    def _lists_in(self, folder: Path, depth: int) -> Iterator[Path]:
        """Its files, then its folders: Numbers exports a table as a folder of files."""
        with os.scandir(folder) as entries:
            names = sorted(each.name for each in islice(entries, self._files_left + 1))
        self._count(folder, len(names))
        # Office and macOS leave hidden companions beside a file.
        inside = [folder / name for name in names if not name.startswith((".", "~$"))]
        folders = {e for e in inside if os.path.isdir(e) and e.suffix.lower() not in _DOCUMENTS}  # noqa: PTH112 (never raises)
        exported = {each.stem for each in inside if each.suffix.lower() in _TEXT}
        for each in sorted(inside, key=lambda each: each in folders):
            suffix = each.suffix.lower()
            if each in folders and depth:
                self._pass_over(each, "lies too deep; move its lists up a folder")
            elif suffix in _DOCUMENTS and each.stem in exported:
                self._pass_over(each, "is skipped for its export", doubtful=False)
            elif each in folders or suffix in _TEXT + _DOCUMENTS:
                yield each
            else:
                self._pass_over(each, "is not a .txt or .csv file; save it as one, or move it away")

    def _pass_over(self, path: Path, why: str, doubtful: bool = True) -> None:
        self.remarks.append(Remark(str(path.parent), 0, path.name, why, doubtful))

    def _count(self, path: Path, files: int) -> None:
        if files > self._files_left:
            raise BadInputError(
                f"The word list {path} is past the limit of {MOST_FILES:,} files "
                "for all lists together; keep the lists in a folder of their own."
            )
        self._files_left -= files
