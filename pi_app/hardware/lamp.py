"""How bright the big button's lamp is at each moment."""

import math

from gpiozero import PWMLED

from pi_app.core.ports import LampMode
from pi_app.model.countdown import Millis

# Two flashes a second: more than three can bring on a seizure.
FLASH: Millis = 250
PULSE_PERIOD: Millis = 3000
PULSE_STEP: Millis = 100
PULSE_FLOOR = 0.05
PWM_HERTZ = 100
# RPi.GPIO's PWM thread writes one last low after it has been told to stop.
PWM_RUN_OUT: Millis = 30


def brightness(mode: LampMode, elapsed: Millis) -> tuple[float, Millis | None]:
    """The level from 0 to 1, and how long it lasts if not for ever."""
    if mode == "flash":
        return float(elapsed // FLASH % 2 == 0), FLASH - elapsed % FLASH
    if mode == "pulse":
        wave = (1 + math.cos(math.tau * elapsed / PULSE_PERIOD)) / 2
        # Squared, because the eye tells dim levels apart better than bright ones.
        return PULSE_FLOOR + (1 - PULSE_FLOOR) * wave**2, PULSE_STEP
    return float(mode == "on"), None


def light(led: PWMLED, mode: LampMode, elapsed: Millis) -> Millis | None:
    """Set the lamp, and return how soon to do so again."""
    level, lasts = brightness(mode, elapsed)
    # Software PWM wakes the processor 200 times a second, so it runs only for the pulse.
    frequency = PWM_HERTZ if mode == "pulse" else None
    pin = led.pin
    if pin.frequency != frequency:
        pin.frequency = frequency
        lasts = PWM_RUN_OUT
    pin.state = level if frequency else int(level)
    return lasts
