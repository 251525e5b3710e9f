"""Reads the owner's files into what the box would keep, with a row for each thing to tell."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pi_app import catalogue
from pi_app.app import adopted, user_files
from pi_app.config import reader, values
from pi_app.config.plain import Plain, plain_values, spelled
from pi_app.config.remarks import MistakeError, Remark
from pi_app.config.text import read_text
from pi_app.errors import BadInputError
from pi_app.stick import settings
from pi_app.stick.findings import Findings, first_few
from pi_app.stick.folder import File, checksum, written
from pi_app.stick.in_force import in_force, names_of
from pi_app.stick.library import Library
from pi_app.stick.name_files import names_in
from pi_app.stick.talk import Owned, Talk, Three
from pi_app.taken import TakenFiles, TakenSetting

_NOT_TAKEN = ("word_lists", "house_games", "audio.voices")
# names.txt overrules the settings' `names`, and a game reads the lists that it names.
_ORDER = {"settings": -1, "game": 1, "game-list": 2}


class Reading:
    """Changes nothing. `taken` is what the box would keep."""

    def __init__(
        self,
        box: Owned,
        talk: Talk,
        files: Sequence[File],
        card: bool = False,
        among: Sequence[File] = (),
    ) -> None:
        self._box, self._talk, self._words, self._card = box, talk, talk.words, card
        self._before = before = box.files.taken
        self._number = max(before.number, box.memory.takes) + 1
        self._file = reader.salvage_settings(box.config, catalogue.game_ids())
        self._settings = dict(before.settings)
        # What the last settings file that came this way said.
        self._said = before.settings_on_card if card else before.settings_on_stick
        self._found = found = Findings(talk.words)
        self._library = library = Library(box, talk, found, self._number, among or files)
        self.faults, self.hints = found.faults, found.hints
        self.to_notice = found.to_notice
        files = sorted(files, key=lambda file: _ORDER.get(file.kind, 0))
        for done, file in enumerate(files):
            talk.busy("reading", file.name, done, len(files))
            self._read(file, files)
        if not (card or any(file.alone for file in files)):
            library.drop_hidden_games()
        library.refuse_too_many_words()
        self.taken = replace(before, number=self._number, settings=self._settings)
        self.taken = replace(self.taken, lists=tuple(library.lists.values()), games=library.games)
        said = "settings_on_card" if card else "settings_on_stick"
        self.taken = replace(self.taken, **{said: self._said})
        self.files = user_files(box.config, self._file, self.taken)
        self.memory = adopted(box.memory, self.files)
        differences = list(self._differences())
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
                self._found.fault(file, self._words("unknown"))
        except BadInputError as error:
            # A stick that has gone is no fault of this file.
            all_files[0].path.stat()
            self._found.fault(file, error)

    def _set(self, key: str, value: Plain) -> None:
        under = plain_values(self._file.settings).get(key)
        old = self._before.settings.get(key)
        from_card = self._card or bool(old and old.from_card and old.value == value)
        self._settings[key] = TakenSetting(value, under, self._number, from_card)

    def _read_settings(self, file: File) -> None:
        """A line that has gone is taken back, unless a wrong line leaves that in doubt."""
        given, before = reader.salvage_settings(file.path, catalogue.game_ids()), self._settings
        for mistake in given.mistakes:
            self._found.fault(file, mistake)
        self._found.tell(file, file.path.name, given.doubts)
        for key in given.given.intersection(_NOT_TAKEN):
            self._found.rows.append((file.path.name, self._words("path", text=key), ""))
        if given.dropped is not None:
            for line in settings.edited_comments(read_text(file.path, reader.LIMIT_BYTES).text):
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
            self._found.fault(file, self._words("pins"))
            said = {key: it for key, it in said.items() if "pins." not in key}
            self._settings = {k: it for k, it in self._settings.items() if "pins." not in k}
            self._settings |= {key: it for key, it in before.items() if "pins." in key}
        self._said = said

    def _read_names(self, file: File) -> None:
        names = names_in(file, self._talk, self._found)
        known = names_of(self._box.memory)
        edited = checksum(file.path.read_bytes()) not in written(file.path.parent)
        # A list that the box wrote itself must not move everybody back to their old seats.
        if names and names != known and (edited or not set(names) <= set(known)):
            try:
                self._set("names", list(values.names([*names, ""]) or ()))
            except MistakeError as mistake:
                raise MistakeError(Remark("joined", mistake.remark, file.path.name)) from None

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
            yield self._words("choice.names"), first_few(names, 8), str(len(names))
