"""Reads the owner's files into what the box would keep, with a row for each thing to tell.

Only what has changed in a file since the box wrote or last took it counts.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from pi_app.content import catalogue
from pi_app.core.evening.people import People, left_out
from pi_app.files import reader
from pi_app.files.plain import plain_values
from pi_app.files.preferences import adopt
from pi_app.files.remarks import MistakeError, Remark
from pi_app.files.settings import Plain
from pi_app.files.settings_table import PATHS
from pi_app.files.taken import UNMARKED, Arrival, Seen, TakenFiles, TakenSetting
from pi_app.files.text import read_text
from pi_app.files.user_files import adopted, user_files
from pi_app.model.records import Memory
from pi_app.stick import settings
from pi_app.stick.findings import Findings, first_few
from pi_app.stick.folder import File
from pi_app.stick.in_force import Values, in_force, is_hardware, names_of
from pi_app.stick.library import Library
from pi_app.stick.name_files import names_in
from pi_app.stick.origin import SOME_OLD_BOX
from pi_app.stick.source import Source
from pi_app.stick.talk import BoxData, Talk, TextRow

T = TypeVar("T")

# The order in names.txt overrules that in the settings, and a game reads the lists that it names.
_ORDER = {"settings": -1, "game": 1, "game-list": 2}


class Reading:
    """Changes nothing. `taken` is what the box would keep."""

    def __init__(
        self,
        box: BoxData,
        talk: Talk,
        files: Sequence[File],
        source: Source,
        among: Sequence[File] = (),
    ) -> None:
        self._box, self._talk, self._words, self._source = box, talk, talk.words, source
        before = box.files.taken
        self._number = number = max(before.number, box.memory.takes) + 1
        self._file = reader.salvage_settings(box.config, catalogue.game_ids())
        self._settings = dict(before.settings)
        self._names: list[tuple[tuple[str, ...], tuple[str, ...]]] = []
        self._found = found = Findings(talk.words)
        self._library = library = Library(box, talk, found, source, number, among or files)
        self.faults, self.hints = found.faults, found.hints
        self.to_notice = found.to_notice
        files = sorted(files, key=lambda file: _ORDER.get(file.kind, 0))
        for done, file in enumerate(files):
            talk.busy("reading", file.name, done, len(files))
            self._read(file, files)
        self.drops_removed = library.make_room()
        waiting = (it for it in before.arrivals if it.take > box.stored_takes)
        self.taken = replace(
            before.with_items(library.taken()),
            number=number,
            settings=self._settings,
            arrivals=(*waiting, Arrival(number, tuple(self._names), tuple(library.displaced))),
            seen=before.seen | ({source.stick: source.seen} if source.seen != Seen() else {}),
        )
        self.files = user_files(box.config, self._file, self.taken)
        differences = list(self._differences(adopted(box.memory, self.files)))
        self.changes = bool(differences) or library.has_news
        self.rows = [*found.doubts, *differences, *self.faults, *self.hints, *found.rows]

    def _read(self, file: File, all_files: list[File]) -> None:
        try:
            if file.kind == "settings":
                self._read_settings(file)
            elif file.kind == "names":
                self._read_names(file)
            elif file.kind == "list":
                self._library.add_lists(file)
            elif file.kind == "game":
                self._library.add_game(file)
            elif file.kind == "game-list":
                self._library.tell_of_games_list(file)
            elif file.kind == "other":
                self._found.fault(file, Remark("unknown_file"))
        except MistakeError as error:
            # A stick that has gone is no fault of this file.
            all_files[0].path.stat()
            self._found.fault(file, error.remark)

    def _read_settings(self, file: File) -> None:
        source, earlier = self._source, dict(self._settings)
        if source.is_outdated(file):
            return
        given = self._checked_settings(file)
        said = {k: it for k, it in plain_values(given.settings).items() if k in given.given}
        if not (source.is_card or source.was_given(file)):
            said = settings.with_old_note(said, file.path.parent)
        before = source.before(file).settings or {}
        # One folder that no box has given to cannot be told from another, so all its lines count.
        all_count = file.alone or (source.stick == UNMARKED and not source.writer(file))
        changed = {k: it for k, it in said.items() if all_count or it != before.get(k)}
        if changed.pop("names", None):
            self._add_names(_names_in(said), _names_in(before))
        for key, value in changed.items():
            self._set(key, value)
        # A line that is wrong has not been deleted.
        said = before | said if given.mistakes else said
        for key in before.keys() - said.keys():
            self._take_back(key)

        together = TakenFiles(settings=self._settings).over(self._box.config, self._file)
        left = set()
        # Half a wiring could put the lamp on a button's pin.
        if not given.sure_of_pins or self._file.sure_of_pins > together.sure_of_pins:
            self._found.fault(file, Remark("pins_stay"))
            left = {key for key in (*before, *said) if key.startswith("pins.")}
        elif source.writer(file) and settings.keeps_own_hardware(
            self._box, plain_values(together.settings), self._talk
        ):
            left = set(filter(is_hardware, (*before, *said)))
        self._settings = _except(left, self._settings) | _only(left, earlier)
        source.seen = replace(source.seen, settings=_except(left, said) | _only(left, before))

    def _checked_settings(self, file: File) -> reader.SettingsFile:
        given = reader.salvage_settings(file.path, catalogue.game_ids())
        for mistake in given.mistakes:
            self._found.fault(file, mistake)
        self._found.tell(file, file.path.name, given.doubts)
        for key in given.given.intersection(PATHS):
            self._found.rows.append((file.path.name, self._words("path", text=key), ""))
        if given.dropped is not None:
            for line in settings.edited_comments(read_text(file.path, reader.LIMIT_BYTES).text):
                why = f"{self._words('line', n=line)} {self._words('commented')}"
                self.hints.append((file.path.name, why, self._words("skipped")))
        return given

    def _set(self, key: str, value: Plain) -> None:
        under, old = plain_values(self._file.settings).get(key), self._settings.get(key)
        from_card = self._source.is_card or bool(old and old.from_card and old.value == value)
        self._settings[key] = TakenSetting(value, under, self._number, from_card)

    def _take_back(self, key: str) -> None:
        own = self._file.settings
        if taken := self._settings.get(key):
            if taken.from_card == self._source.is_card:
                del self._settings[key]
        elif not (is_hardware(key) or self._source.is_card):
            # Give wrote this line for a choice in the menu.
            usual = in_force(own, adopt(Memory(), own))
            if key in usual:
                self._set(key, usual[key])

    def _read_names(self, file: File) -> None:
        source = self._source
        if source.is_own(file) or source.is_outdated(file):
            return
        if source.writer(file) == SOME_OLD_BOX and self._box.memory.people:
            # It may be this very box's, with people who have been removed since.
            self.hints.append((file.path.name, self._words("old_names"), self._words("skipped")))
            return
        names = names_in(file, self._talk, self._found)
        self._add_names(names, source.swap_names(file, names))

    def _add_names(self, names: tuple[str, ...], before: tuple[str, ...]) -> None:
        if names != before:
            self._names.append((names, before))

    def _differences(self, memory: Memory) -> Iterator[TextRow]:
        box, words = self._box, self._words
        old, new = in_force(box.files.settings, box.memory), in_force(self.files.settings, memory)
        yield from settings.differences(old, new, self._talk)
        if (names := names_of(memory)) != names_of(box.memory):
            yield words("choice.names"), first_few(names, 8), str(len(names))
        listed, people = [name for names, _ in self._names for name in names], People(memory)
        known = (name for name in listed if name and people.once_called(name))
        if gone := [name for name in known if people.called(name) not in people.regulars]:
            self.hints.append((first_few(gone), words("changed_on_box"), words("old")))
        if no_room := left_out(memory, listed):
            why = words("trouble.regulars", text=first_few(no_room, 3))
            self.faults.append((words("choice.names"), why, words("skipped")))


def _names_in(lines: Values) -> tuple[str, ...]:
    names = lines.get("names")
    return tuple(names) if isinstance(names, list) else ()


def _only(keys: set[str], values: dict[str, T]) -> dict[str, T]:
    return {key: it for key, it in values.items() if key in keys}


def _except(keys: set[str], values: dict[str, T]) -> dict[str, T]:
    return {key: it for key, it in values.items() if key not in keys}
