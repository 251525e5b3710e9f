"""The settings as the box uses them. settings_table.py says how the file spells them."""

from pathlib import Path
from typing import Literal

from msgspec import Struct, field

# A value as TOML and JSON can hold it.
Plain = str | int | bool | list[str]
Rotation = Literal[0, 90, 180, 270]


class Pins(Struct, frozen=True):
    """BCM numbers."""

    # A button that is not wired is left out.
    buttons: dict[str, int] = field(
        default_factory=lambda: {"big": 17, "left": 5, "right": 6, "back": 13, "menu": 16}
    )
    lamp: int | None = 12
    buzzer: int | None = None
    backend: Literal["lgpio", "rpi-gpio"] = "lgpio"
    # The number of a /dev/gpiochip. If None, the chip is found by its label.
    chip: int | None = None
    # Tap to move the highlight, hold to confirm.
    one_button: bool = False


class Display(Struct, frozen=True):
    fullscreen: bool = True
    rotate: Rotation = 0
    # Follows `rotate` unless given, since an overlay may have turned the touch panel already.
    touch_rotate: Rotation | None = None
    # 0 never dims.
    dim_minutes: int = 12


class Audio(Struct, frozen=True):
    # Part of a sound card's name.
    device: str = ""
    buffer: int = 1024
    # A folder of Piper voices, searched before the state folder's own.
    voices: Path | None = None
    # Percent. The sound card's own playback controls are set to it at each start.
    hardware_level: int = 100


class Settings(Struct, frozen=True):
    # The file's values for settings that the menu has too. `adopt` copies them into `Memory`.
    menu: dict[str, Plain] = {}
    names: tuple[str, ...] | None = None
    # By game, from `[watndat] seconds` and its like.
    seconds: dict[str, int] = {}
    # Files, or folders of them.
    word_lists: tuple[Path, ...] = ()
    pins: Pins = field(default_factory=Pins)
    display: Display = Display()
    audio: Audio = Audio()
    # Files that describe a game each, or folders of them.
    house_games: tuple[Path, ...] = ()
