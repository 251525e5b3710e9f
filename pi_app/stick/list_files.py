"""Reads the word lists that a take brings, and asks where a file leaves a doubt."""

from collections.abc import Iterator
from functools import partial

from pi_app.config import sheets, word_lists
from pi_app.config.remarks import Skip
from pi_app.config.text import read_text
from pi_app.config.word_table import find_words
from pi_app.core.words import WordList, each_once
from pi_app.errors import BadInputError
from pi_app.stick.findings import Findings, first_few
from pi_app.stick.folder import File, checksum
from pi_app.stick.talk import Talk, Three


class ListFiles:
    """Each file is read once, so that no question is asked twice."""

    def __init__(self, talk: Talk, found: Findings, take: int) -> None:
        self._talk, self._words, self._found, self._take = talk, talk.words, found, take
        self._read: dict[File, list[tuple[WordList, list[Skip]]]] = {}

    def lists_in(self, file: File) -> list[WordList]:
        """Those that hold words, or a BadInputError. A workbook has one for each sheet."""
        if file not in self._read:
            self._read[file] = []
            self._read[file].extend(self._each_list_in(file))
        return [it for it, _ in self._read[file] if it.words]

    def report(self, file: File) -> None:
        """Adds the rows for what was skipped. Only a list that no game names is never read."""
        if file not in self._read:
            self._found.fault(file, self._words("unnamed_list"))
            return
        for words, skips in self._read[file]:
            self._found.skipped(words.name, skips)
        if file.kind == "list" and not self.lists_in(file):
            self._found.fault(file, self._words("no_words"))

    def _each_list_in(self, file: File) -> Iterator[tuple[WordList, list[Skip]]]:
        stem, suffix = word_lists.list_name(file.path.stem), file.path.suffix.lower()
        if suffix in sheets.SUFFIXES:
            texts = sheets.read_sheets(file.path)
        else:
            texts = {"": read_text(file.path, word_lists.LIMIT_BYTES, "word list")}
        several = sum(text is not None for text in texts.values()) > 1
        mark = checksum(file.path.read_bytes())
        for sheet, text in texts.items():
            if text is None:
                hidden = stem, self._words("hidden", text=sheet), self._words("skipped")
                self._found.rows.append(hidden)
                continue
            others = (
                it.name for f, its in self._read.items() if f.kind == file.kind for it, _ in its
            )
            name = word_lists.list_name(f"{stem} - {sheet}" if several else stem, others)
            pick, table = partial(self._ask_for_column, name), suffix not in (".txt", ".text")
            found, skips = find_words(text, file.path.name, spreadsheet=table, pick=pick)
            words = each_once(word for _, word in found)
            yield WordList(name, words, self._take, stem, mark), [*skips, *_repeats(found)]

    def _ask_for_column(self, name: str, columns: dict[int, list[str]]) -> set[int]:
        offered = [(f"column-{n + 1}", it[0][:40], first_few(it[1:])) for n, it in columns.items()]
        choices: list[str | Three] = [*offered[:12], "all-columns", "skip"]
        headline = self._words("column", text=name)
        answer = self._talk.ask(self._talk.step("stick-column", headline, choices=choices))
        if chosen := {n for n in columns if answer in (f"column-{n + 1}", "all-columns")}:
            return chosen
        raise BadInputError(self._words("no_column", text=name))


def _repeats(found: list[tuple[int, str]]) -> Iterator[Skip]:
    seen = set()
    for line, word in found:
        if word.lower() in seen:
            yield line, word, "is there already", False
        seen.add(word.lower())
