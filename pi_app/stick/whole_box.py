"""All that a box holds, as one value and as one file."""

from pathlib import Path
from typing import Literal

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace

from pi_app.files.plain import plain_values
from pi_app.files.settings import Settings
from pi_app.files.taken import CARD, TakenFiles, decode_taken, encode_taken
from pi_app.model.records import Memory
from pi_app.stick import fingerprints
from pi_app.stick.fingerprints import fingerprint
from pi_app.stick.in_force import Values, hardware, in_force
from pi_app.stick.talk import BoxData
from pi_app.storage import backup
from pi_app.storage.changes import Change, DamagedError

# A restore fits a backup to this box, and at the next start makes it ready to be put in place.
Stage = Literal["given", "fitted", "ready"]


class _Attached(Struct):
    files: Raw
    settings: Values
    stage: Stage


class WholeBox(Struct, frozen=True):
    store: Change
    # With the lists and games that the box's own settings file names.
    files: TakenFiles = TakenFiles()
    # What files had set; the menu's choices are in the memory. None in a bare journal.
    settings: Values | None = None
    stage: Stage = "given"

    @classmethod
    def of(cls, box: BoxData) -> "WholeBox":
        files, settings = box.files, plain_values(box.files.settings)
        settings.pop("names", None)
        seen = {stick: it for stick, it in files.taken.seen.items() if stick != CARD}
        taken = replace(files.taken, settings={}, arrivals=(), card={}, faults_on_card={})
        taken = replace(taken, lists=files.lists, games=files.own_games, seen=seen)
        return cls(replace(box.contents(), memory=box.memory), taken, settings)

    @classmethod
    def read(cls, path: Path) -> "WholeBox":
        """Raises DamagedError unless it is whole, or NewerDataError."""
        store = backup.read_backup(path)
        if not store.attached:
            return cls(store)
        try:
            more = json.decode(store.attached, type=_Attached)
            files = decode_taken(more.files)
        except (DecodeError, LookupError) as error:
            raise DamagedError(f"{path.name} is damaged") from error
        return cls(replace(store, attached=Raw()), files, more.settings, more.stage)

    def as_journal(self) -> Change:
        attached = _Attached(Raw(encode_taken(self.files)), self.settings or {}, self.stage)
        return replace(self.store, attached=Raw(json.encode(attached)))

    @property
    def memory(self) -> Memory:
        return self.store.memory or Memory()

    def game_fingerprints(self) -> set[str]:
        return fingerprints.of_games(self.store.saved(), self.store.finished())

    def fingerprints(self) -> set[str]:
        """Of every game, person, list, house game and setting. A new box has none."""
        usual = in_force(Settings(), Memory())
        values = in_force(Settings(), self.memory) | hardware(self.settings or {})
        return {
            *self.game_fingerprints(),
            *(fingerprint(id_, it.name) for id_, it in self.memory.people.items()),
            *(fingerprint(it.id, fingerprints.of_item(it)) for it in self.files.items),
            *(fingerprint(key, it) for key, it in values.items() if it != usual.get(key)),
        }

    def ever_had(self) -> set[str]:
        """A store that has lost games since the record was made is not the one that it is about."""
        is_intact = self.store.last_number >= self.files.had_until
        return self.fingerprints().union(self.files.had if is_intact else ())
