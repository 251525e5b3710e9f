"""Reads the owner's files into what the box would keep, with a row for each thing to tell."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from pi_app import catalogue
from pi_app.app import adopted, user_files
from pi_app.config import reader, sheets, values, word_lists
from pi_app.config.entries import MistakeError
from pi_app.config.plain import Plain, plain_values, spelled
from pi_app.config.remarks import Remark, Skip
from pi_app.config.text import read_text
from pi_app.config.word_rows import table_rows
from pi_app.config.word_table import find_words
from pi_app.core.words import WordList, each_once
from pi_app.errors import BadInputError
from pi_app.stick import settings
from pi_app.stick.folder import File, checksum, too_many_words, written
from pi_app.stick.in_force import in_force, names_of
from pi_app.stick.talk import Owned, Talk, Three
from pi_app.taken import TakenFiles, TakenSetting

# Of each file's skipped lines so many are shown, and the rest counted.
MOST_SKIPPED = 30
_NAME_HEADERS = ("name", "names", "first name", "player", "players", "namen", "vorname", "spieler")
_NOT_TAKEN = ("word_lists", "audio.voices")


class Reading:
    """Changes nothing. `taken` is what the box would keep."""

    def __init__(self, box: Owned, talk: Talk, files: Iterable[File], card: bool = False) -> None:
        self._box, self._talk, self._words, self._card = box, talk, talk.words, card
        self._before = before = box.files.taken
        self._number = max(before.number, box.memory.takes) + 1
        self._file = reader.salvage_settings(box.config, catalogue.game_ids())
        self._settings = dict(before.settings)
        # What the last settings file that came this way said.
        self._said = before.settings_on_card if card else before.settings_on_stick
        self._lists = {
            it.name.casefold(): it for it in before.lists if not it.is_removed(box.memory)
        }
        self._names: list[str] = []
        self._new_lists = False
        self._rows: list[Three] = []
        # What may cost the owner something: a wrong line, or a file that was left out.
        self.faults: list[Three] = []
        self.faults_by_file: dict[str, list[Three]] = {}
        # Worth showing even if nothing is new.
        self.hints: list[Three] = []
        # names.txt comes after the settings, whose `names` it overrules.
        files = sorted(files, key=lambda file: file.kind != "settings")
        for done, file in enumerate(files):
            talk.busy("reading", file.name, done, len(files))
            earlier = len(self.faults)
            self._read(file, files)
            self.faults_by_file[file.name] = self.faults[earlier:]
        if (
            sum(len(w) + 1 for it in self._lists.values() for w in it.words)
            > word_lists.TOTAL_BYTES
        ):
            raise too_many_words()
        lists = tuple(self._lists.values())
        self.taken = replace(before, number=self._number, settings=self._settings, lists=lists)
        said = "settings_on_card" if card else "settings_on_stick"
        self.taken = replace(self.taken, **{said: self._said})
        self.files = user_files(box.config, self._file, self.taken)
        self.memory = adopted(box.memory, self.files)
        differences = list(self._differences())
        self.changes = bool(differences) or self._new_lists
        self.rows = [*differences, *self.faults, *self.hints, *self._rows]

    def _read(self, file: File, all_files: list[File]) -> None:
        try:
            if file.kind == "settings":
                self._read_settings(file)
            elif file.kind == "names":
                self._read_names(file)
            elif file.kind == "list":
                self._read_lists(file)
            elif file.kind == "other":
                self._fault(file, self._words("unknown"))
        except (BadInputError, MistakeError) as error:
            # A stick that has gone is no fault of this file.
            all_files[0].path.stat()
            self._fault(file, str(error))

    def _fault(self, file: File, why: str) -> None:
        why = why.replace(f"{file.path}, ", "").replace(f"{file.path}: ", "")
        why = why.replace(str(file.path), file.path.name)
        why = re.sub("^line", "Line", why)
        self.faults.append((file.path.name, why, self._words("skipped")))

    def _set(self, key: str, value: Plain) -> None:
        under = plain_values(self._file.settings).get(key)
        old = self._before.settings.get(key)
        from_card = self._card or bool(old and old.from_card and old.value == value)
        self._settings[key] = TakenSetting(value, under, self._number, from_card)

    def _read_settings(self, file: File) -> None:
        """A line that has gone is taken back, unless a wrong line leaves that in doubt."""
        given, before = reader.salvage_settings(file.path, catalogue.game_ids()), self._settings
        for mistake in given.mistakes:
            self._fault(file, mistake)
        for key in given.given.intersection(_NOT_TAKEN):
            self._rows.append((file.path.name, self._words("path", text=key), ""))
        if given.dropped is not None:
            for line in settings.edited_comments(read_text(file.path, reader.LIMIT_BYTES, "file")):
                why = f"{self._words('line', n=line)} {self._words('commented')}"
                self.hints.append((file.path.name, why, self._words("skipped")))
        said = {k: it for k, it in plain_values(given.settings).items() if k in given.given}
        self._settings = {
            key: it
            for key, it in before.items()
            if given.mistakes or key == "names" or key in said or it.from_card != self._card
        }
        # Nobody sees what the card changes, so only its changed lines count.
        news = {key: it for key, it in said.items() if it != self._said.get(key)}
        for key, value in (
            news if self._card else settings.with_note(said, file.path.parent)
        ).items():
            self._set(key, value)
        together = TakenFiles(settings=self._settings).over(self._box.config, self._file)
        # Half a wiring could put the lamp on a button's pin.
        if not given.sure_of_pins or self._file.sure_of_pins > together.sure_of_pins:
            self.faults.append((file.path.name, self._words("pins"), ""))
            said = {key: it for key, it in said.items() if "pins." not in key}
            self._settings = {k: it for k, it in self._settings.items() if "pins." not in k}
            self._settings |= {key: it for key, it in before.items() if "pins." in key}
        self._said = said

    def _read_names(self, file: File) -> None:
        skips: list[Skip] = []
        text = read_text(file.path, reader.LIMIT_BYTES, "file")
        names = []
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
                    self._fault(file, f"{self._words('line', n=line)} {mistake}")
                else:
                    names.append(cell)
        # The first line may be the box's own comment.
        self._tell_skipped(file.path.name, [it for it in skips if it[0] > 1 or it[1][:1] != "#"])
        known = names_of(self._box.memory)
        edited = checksum(file.path.read_bytes()) not in written(file.path.parent)
        # A list that the box wrote itself must not move everybody back to their old seats.
        if names and names != known and (edited or not set(names) <= set(known)):
            try:
                self._set("names", list(values.names([*names, ""]) or ()))
            except MistakeError as mistake:
                raise BadInputError(f"{file.path.name} {mistake}") from None

    def _read_lists(self, file: File) -> None:
        stem, suffix = word_lists.list_name(file.path.stem), file.path.suffix.lower()
        if suffix in sheets.SUFFIXES:
            texts = sheets.read_sheets(file.path)
        else:
            texts = {"": read_text(file.path, word_lists.LIMIT_BYTES, "word list")}
        several = sum(text is not None for text in texts.values()) > 1
        for sheet, text in texts.items():
            name = word_lists.list_name(f"{stem} - {sheet}" if several else stem, self._names)
            if text is None:
                self._rows.append((stem, self._words("hidden", text=sheet), self._words("skipped")))
                continue
            self._names.append(name)
            found, skips = find_words(
                text,
                file.path.name,
                spreadsheet=suffix not in (".txt", ".text"),
                pick=partial(self._ask_for_column, name),
            )
            words, mark = each_once(word for _, word in found), checksum(file.path.read_bytes())
            self._add(file, WordList(name, words, self._number, stem, mark))
            self._tell_skipped(name, [*skips, *_repeats(found)])
        if not texts:
            self._fault(file, self._words("no_words"))

    def _add(self, file: File, new: WordList) -> None:
        if not new.words:
            self._fault(file, self._words("no_words"))
            return
        there = (it for it in self._box.files.lists if not it.is_removed(self._box.memory))
        old = next((it.words for it in there if it.name.casefold() == new.name.casefold()), ())
        if old != new.words:
            self._lists[new.name.casefold()], self._new_lists = new, True
        key = "same" if old == new.words else "replaces" if old else "lists.words"
        count = self._words(key, n=len(new.words), m=len(old))
        self._rows.append((new.name, _first(new.words), count))

    def _tell_skipped(self, name: str, skips: list[Skip]) -> None:
        remarks = sorted(
            (Remark("", *it) for it in skips), key=lambda it: (not it.doubtful, it.line)
        )
        for it in remarks[:MOST_SKIPPED]:
            row = name, f"{self._words('line', n=it.line)} {it.said}", self._words("skipped")
            (self.faults if it.doubtful else self._rows).append(row)
        if more := len(remarks[MOST_SKIPPED:]):
            self._rows.append((name, self._words("more", n=more), self._words("skipped")))

    def _ask_for_column(self, name: str, columns: dict[int, list[str]]) -> set[int]:
        offered = [(f"column-{n + 1}", it[0][:40], _first(it[1:])) for n, it in columns.items()]
        choices: list[str | Three] = [*offered[:12], "all-columns", "skip"]
        headline = self._words("column", text=name)
        answer = self._talk.ask(self._talk.step("stick-column", headline, choices=choices))
        if chosen := {n for n in columns if answer in (f"column-{n + 1}", "all-columns")}:
            return chosen
        raise BadInputError(self._words("no_column", text=name))

    def _differences(self) -> Iterator[Three]:
        box = self._box
        old, new = (
            in_force(box.files.settings, box.memory),
            in_force(self.files.settings, self.memory),
        )
        for key in {**old, **new}:
            if old.get(key) != new.get(key):
                table, _, name = key.rpartition(".")
                was, becomes = (spelled(it.get(key, "auto")).strip('"') for it in (old, new))
                label = f"[{table}] {name}" if table else name
                yield self._words("setting"), label, f"{was} → {becomes}"
        if (names := names_of(self.memory)) != names_of(box.memory):
            yield self._words("choice.names"), _first(names, 8), str(len(names))


def _first(words: Iterable[str], count: int = 4) -> str:
    words = list(words)
    return ", ".join(word[:40] for word in words[:count]) + ", …" * (len(words) > count)


def _repeats(found: list[tuple[int, str]]) -> Iterator[Skip]:
    seen = set()
    for line, word in found:
        if word.lower() in seen:
            yield line, word, "is there already", False
        seen.add(word.lower())
