"""What rules ask to be heard."""

from msgspec import Struct

from pi_app.core.phrases import Phrase, Priority
from pi_app.core.ports import Sound, Tune


class Play(Struct, frozen=True):
    sound: Sound


class Say(Struct, frozen=True):
    phrase: Phrase
    priority: Priority = "talk"
    # It opens or closes eyes, so it is said in English sooner than not at all.
    vital: bool = False
    # Left out when the setting `talk` is `brief`.
    chatty: bool = False
    # Left out unless it can be over within so many milliseconds.
    within: int | None = None


class CallOut(Struct, frozen=True):
    """A cue about the running clock that purists can turn off."""

    cue: Play | Say


class Ring(Struct, frozen=True):
    """Time is up: burst and phrase repeat until somebody presses a button."""

    tune: Tune
    phrase: Phrase
    # Hands are still groping about, so the buttons stay locked a little longer.
    eyes_closed: bool = False


Cue = Play | Say | CallOut | Ring


def say(key: str, a: int = 0, b: int = 0, n: int = 0, m: int = 0) -> Say:
    return Say(Phrase(key, a, b, n, m))


def remark(key: str, a: int = 0, b: int = 0, n: int = 0, within: int | None = None) -> Say:
    return Say(Phrase(key, a, b, n), chatty=True, within=within)


def count(number: int) -> Say:
    return Say(Phrase("count", n=number), "count")


def shout(key: str) -> Say:
    return Say(Phrase(key), "urgent", vital=True)
