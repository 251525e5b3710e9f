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
from pi_app.stick.box_data import BoxData
from pi_app.stick.fingerprints import fingerprint
from pi_app.stick.in_force import Values, hardware, in_force
from pi_app.storage import backup
from pi_app.storage.changes import Change, DamagedError

# A backup is "given" on a stick, "fitted" to this box once the owner has chosen it, and "ready"
# once the next start has added the old box's game to it.
Stage = Literal["given", "fitted", "ready"]


class _Attached(Struct):
    files: Raw
    settings: Values
    stage: Stage


class WholeBox(Struct, frozen=True):
    store: Change
    # Includes the items that the box's own settings file names.
    files: TakenFiles = TakenFiles()
    # The settings from files, or None for a plain journal. The menu's choices are in the memory.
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
        """One for each game, person, item and changed setting. A new box has none."""
        usual = in_force(Settings(), Memory())
        values = in_force(Settings(), self.memory) | hardware(self.settings or {})
        return {
            *self.game_fingerprints(),
            *(fingerprint(id_, it.name) for id_, it in self.memory.people.items()),
            *(fingerprint(it.id, fingerprints.of_item(it)) for it in self.files.items),
            *(fingerprint(key, it) for key, it in values.items() if it != usual.get(key)),
        }

    def ever_had(self) -> set[str]:
        """The fingerprints of all that the box holds, or held at any give or restore."""
        # If the store has lost games since then, the record is ignored, so that the backup which
        # has them is offered.
        is_intact = self.store.last_number >= self.files.had_until
        return self.fingerprints().union(self.files.had if is_intact else ())
