"""Checks sound, speech and pins.

Each check imports what it needs, so that a broken pygame or gpiozero fails that check alone.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from pi_app.content.languages import languages
from pi_app.errors import UserError
from pi_app.files.settings import Audio, Pins, Settings
from pi_app.model.phrases import ENGLISH
from pi_app.model.records import Memory
from pi_app.reports.doctor.finding import Finding, note
from pi_app.storage.reading import survey

# A pull-up resistor needs this long to raise the voltage on a long wire.
SETTLE_SECONDS = 0.02


def check_sound(audio: Audio, running: bool, state_dir: Path) -> str | Finding:
    from pi_app.audio import cards, check

    # With no card at all there is nothing for a running box to hold, and the fault is real.
    no_card = os.environ.get("SDL_AUDIODRIVER") == "alsa" and not cards.survey().cards
    if running and not no_card:
        return note("not opened while Tablemate is running")
    name = check.sound_card(audio, remembered(state_dir).output)
    if (driver := os.environ.get("SDL_AUDIODRIVER")) in ("dummy", "disk"):
        return note(f"SDL_AUDIODRIVER is {driver}, which is silent; unset it for sound")
    return name


def check_speech(settings: Settings, state_dir: Path) -> str:
    from pi_app.audio import check

    language = str(settings.menu.get("language") or remembered(state_dir).language)
    language = language if language in languages() else ENGLISH
    return f"{check.speech_engine(settings.audio, state_dir, language)} ({language})"


def remembered(state_dir: Path) -> Memory:
    # The storage check reports whatever is wrong with the store.
    with suppress(Exception):
        return survey(state_dir).contents.saved().memory
    return Memory()


def check_pins(pins: Pins, running: bool) -> str | Finding:
    from gpiozero import InputDevice

    from pi_app.hardware import pins as board
    from pi_app.hardware.panel import Panel

    if not board.on_a_pi():
        return "this is not a Raspberry Pi, so the keyboard serves as the buttons"
    # Opening the chip claims no pin, so this much can be checked beside a running box.
    factory = board.open_factory(pins)
    if running:
        factory.close()
        return note(f"{pins.backend} opens; the pins are not tried while Tablemate is running")
    pressed = []
    for button, number in pins.buttons.items():
        # The panel, below, names a pin that will not open.
        with suppress(Exception), InputDevice(number, pull_up=True, pin_factory=factory) as switch:
            time.sleep(SETTLE_SECONDS)
            if switch.is_active:
                pressed.append(f"GPIO{number} ({button})")
    panel = Panel(pins, factory, lambda _: None, lambda: int(time.monotonic() * 1000))
    panel.close()
    faults = []
    if panel.faults:
        faults.append(
            f"{'; '.join(panel.faults.values())}. Choose another pin under [pins], or end the "
            "program or overlay that has it (`gpioinfo` names it)."
        )
    if pressed:
        faults.append(
            f"Held down: {', '.join(pressed)}. Let go, or move the wire from the switch's NC "
            "contact to NO, and look for a short to ground."
        )
    if faults:
        raise UserError(" ".join(faults))
    wiring = {**pins.buttons, "lamp": pins.lamp, "buzzer": pins.buzzer}
    wired = ", ".join(f"{name} on {n}" for name, n in wiring.items() if n is not None)
    return f"{pins.backend}: {wired or 'nothing wired'}"
