"""Finds the sound cards and notices when they come and go.

SDL goes on mixing into nothing when its card is unplugged, so the kernel's own list is watched.
"""

import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ASOUND = Path("/proc/asound")
DRM = Path("/sys/class/drm")
MODEL = Path("/proc/device-tree/model")
POLL_SECONDS = 1.0

_ENTRY = re.compile(r"^ *\d+ \[(\S+) *\]: (.*)$", re.MULTILINE)
_GAMEPADS = ("controller", "gamepad", "dualsense")
_HDMI_PORTS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}
_EDID_BLOCK = 128
_MODELS_WITHOUT_JACK = ("Raspberry Pi Zero", "Raspberry Pi 400", "Raspberry Pi Compute Module")


class SoundCard(NamedTuple):
    id: str
    description: str

    @property
    def name(self) -> str:
        return f"{self.description.partition(' - ')[2] or self.description} ({self.id})"

    @property
    def device(self) -> str:
        # Unlike hw:, this converts to what the card takes, which HDMI needs.
        return f"sysdefault:CARD={self.id}"

    @property
    def is_jack(self) -> bool:
        """The Pi's own socket, which opens and plays whether or not anything is plugged into it."""
        return self.matches("bcm2835 headphones")

    @property
    def is_hdmi(self) -> bool:
        return self.matches("hdmi")

    def is_called(self, name: str) -> bool:
        """Compares names without the ID, which two cards can swap from one boot to the next."""
        return self.name.rpartition(" (")[0] == name.rpartition(" (")[0]

    def matches(self, wanted: str) -> bool:
        return bool(wanted) and wanted.casefold() in f"{self.id} {self.description}".casefold()


class Hardware(NamedTuple):
    cards: tuple[SoundCard, ...]
    # Each HDMI port's status. Its card is always listed, but opens only while a screen is there.
    screens: tuple[str, ...]


def survey() -> Hardware:
    """What is plugged in now."""
    cards = tuple(SoundCard(*entry) for entry in _ENTRY.findall(_read(ASOUND / "cards")))
    return Hardware(cards, tuple(_read(path) for path in sorted(DRM.glob("*HDMI*/status"))))


def without_missing_jack(cards: tuple[SoundCard, ...], wanted: str) -> tuple[SoundCard, ...]:
    """The kernel lists a jack on boards that have none. An owner who has wired one names it."""
    if not _read(MODEL).startswith(_MODELS_WITHOUT_JACK):
        return cards
    return tuple(card for card in cards if not card.is_jack or card.matches(wanted))


def ranked(cards: tuple[SoundCard, ...], wanted: str, preferred: str) -> list[SoundCard]:
    """Sorts the cards, best first.

    The one chosen in the menu leads, then the one named in the settings, then the likeliest to be
    heard.
    """

    def rank(card: SoundCard) -> tuple[bool, ...]:
        usb = card.matches("usb")
        # False sorts first, so each line outweighs all below it.
        return (
            card.name != preferred,
            not card.is_called(preferred),
            not card.matches(wanted),
            has_no_speaker(card),
            card.is_jack,
            card.matches("headset"),
            not usb,
            card.is_hdmi,
            # A USB card with a microphone is likely a headset or a gamepad, whatever it is called.
            usb and any((ASOUND / card.id).glob("pcm*c")),
        )

    return sorted(cards, key=rank)


def has_no_speaker(card: SoundCard) -> bool:
    """A gamepad, or a screen that claims no audio. Both open and play like any other card."""
    if port := _HDMI_PORTS.get(card.id):
        return any(map(_claims_no_audio, DRM.glob(f"*{port}/edid")))
    return card.matches("usb") and any(map(card.matches, _GAMEPADS))


def _claims_no_audio(path: Path) -> bool:
    try:
        edid = path.read_bytes()
    except OSError:
        return False
    # A screen with sound has a CTA extension (tag 2) with "basic audio" set: byte 3, bit 6.
    extensions = range(_EDID_BLOCK, len(edid) - 3, _EDID_BLOCK)
    return bool(edid) and not any(edid[at] == 2 and edid[at + 3] & 0x40 for at in extensions)


def is_closed(card: SoundCard) -> bool:
    """True if nothing plays on this card, as after it was pulled and quickly plugged back in."""
    streams = [_read(path) for path in (ASOUND / card.id).glob("pcm*p/sub*/status")]
    return bool(streams) and all(stream.startswith("closed") for stream in streams)


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


class Watcher:
    """Calls `changed` from its own thread when the hardware changes or the card in use is lost."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.hardware = survey()
        self.in_use: SoundCard | None = None
        self.lost: SoundCard | None = None
        self._changed = changed
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="cards", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        while not self._closed.wait(POLL_SECONDS):
            before, card = self.hardware, self.in_use
            self.hardware = survey()
            if card and (card not in self.hardware.cards or is_closed(card)):
                self.lost = card
                self._changed()
            elif self.hardware != before:
                self._changed()
