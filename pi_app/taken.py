"""What the box has taken from sticks: kept in the state folder, and laid over the settings."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from pi_app import catalogue
from pi_app.config.plain import Plain, plain_values
from pi_app.config.reader import SettingsFile, salvage_settings
from pi_app.config.remarks import Remark
from pi_app.config.settings import Settings
from pi_app.core.records import HouseRules, Memory
from pi_app.core.words import WordList
from pi_app.errors import BadInputError, UserError
from pi_app.storage.folder import install

# Both hold the same, since a power cut can spoil a file on an SD card even after it was synced.
COPIES = ("taken.json", "taken-copy.json")


class TakenSetting(Struct, frozen=True):
    value: Plain
    # What the box's own settings file said then. If that is edited later, the edit wins.
    under: Plain | None
    take: int
    # A settings file takes back only what came the same way as it does.
    from_card: bool = False


class TakenFiles(Struct, frozen=True, omit_defaults=True):
    # Counts takes.
    number: int = 0
    settings: dict[str, TakenSetting] = {}
    lists: tuple[WordList, ...] = ()
    games: dict[str, HouseRules] = {}
    # The SD card as it was last seen: each file's checksum, its faults, and the settings.
    card: dict[str, int] = {}
    faults_on_card: dict[str, tuple[Remark | str, ...]] = {}
    settings_on_card: dict[str, Plain] = {}
    # What the last settings file from a stick said.
    settings_on_stick: dict[str, Plain] = {}

    @property
    def card_remarks(self) -> tuple[Remark, ...]:
        """Earlier versions stored them as English sentences."""
        stored = (fault for faults in self.faults_on_card.values() for fault in faults)
        return tuple(Remark("as_is", it) if isinstance(it, str) else it for it in stored)

    def over(self, config: Path | None, file: SettingsFile) -> SettingsFile:
        """`file` is what `config` says by itself."""
        own = plain_values(file.settings) if self.settings else {}
        values = {key: it.value for key, it in self.settings.items() if own.get(key) == it.under}
        return salvage_settings(config, catalogue.game_ids(), values) if values else file

    def beside(self, lists: Iterable[WordList]) -> tuple[WordList, ...]:
        """A taken list stands in for another of its name."""
        return tuple({it.name.casefold(): it for it in (*lists, *self.lists)}.values())

    def unseen(self, memory: Memory) -> Memory:
        """Makes `adopt` see a new take, even of a value that the menu has since changed."""
        if memory.takes == self.number:
            return memory
        seen = dict(memory.from_file)
        for key, it in self.settings.items():
            table, _, name = key.rpartition(".")
            name = f"seconds.{table}" if name == "seconds" else name
            if it.take > memory.takes and seen.get(name) == it.value:
                del seen[name]
        return replace(memory, from_file=seen, takes=self.number)


def load_taken(state_dir: Path | None) -> TakenFiles:
    fault = None
    for name in COPIES if state_dir else ():
        try:
            return json.decode(Path(state_dir or "", name).read_bytes(), type=TakenFiles)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except (OSError, DecodeError, UnicodeError) as error:
            fault = error
    if fault:
        raise UserError(
            f"{COPIES[0]} in {state_dir} cannot be read ({fault}); take the files again."
        )
    return TakenFiles()


def save_taken(state_dir: Path, taken: TakenFiles) -> None:
    """Both are written before either counts, so that a full disk changes nothing."""
    drafts = {state_dir / f"new-{name}": state_dir / name for name in COPIES}
    try:
        for draft in drafts:
            draft.write_bytes(json.encode(taken))
        for draft, target in drafts.items():
            install(draft, target)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def settings_in_force(config: Path | None, state_dir: Path) -> Settings:
    """Or a UserError, if there is any doubt about them. systemd/volume.sh calls this."""
    file = load_taken(state_dir).over(config, salvage_settings(config, catalogue.game_ids()))
    if file.mistakes:
        raise BadInputError(file.mistakes[0])
    return file.settings
