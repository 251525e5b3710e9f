"""Turns phrase keys into the players' language.

A template may use {a} and {b} for seats, {n} and {m} for numbers, and {text}. A key ending in
`_one` replaces its plain twin when {n} is 1. Players' text is only ever a value, never a template.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

ENGLISH = "en"
LANGUAGES = {"en": "English", "de": "Deutsch"}

# talk: waits its turn. count: cuts in at once, and is dropped rather than late.
# urgent: cuts in, follows an alarm burst, and is as loud as the alarm.
Priority = Literal["talk", "count", "urgent"]


class Phrase(Struct, frozen=True, omit_defaults=True):
    key: str
    a: int = 0
    b: int = 0
    n: int = 0
    m: int = 0
    text: str = ""


class Line(Struct, frozen=True):
    """One thing to say, in one voice."""

    key: str
    text: str
    language: str
    priority: Priority = "talk"
    # The same with seat numbers for names, for when `text` is not rendered in time.
    numbered: str | None = None
    # Set on lines that open or close eyes, which are never dropped: a shipped clip has this text.
    english: str | None = None


class Phrasebook(Struct, frozen=True):
    language: str
    show: Mapping[str, str]
    say: Mapping[str, str]

    def text(self, phrase: Phrase, names: Sequence[str] = ()) -> str:
        return self._fill(self.show, phrase, names)

    def line(self, phrase: Phrase, names: Sequence[str] = (), priority: Priority = "talk") -> Line:
        numbered = self._fill(self.say, phrase, ())
        text = numbered
        if phrase.a and any(names):
            text = self._fill(self.say, phrase, [_sayable(name) for name in names])
        return Line(
            phrase.key, text, self.language, priority, None if text == numbered else numbered
        )

    def seat_name(self, seat: int, names: Sequence[str] = ()) -> str:
        named = names[seat - 1] if 0 < seat <= len(names) else ""
        return named or self.show["player"].format(n=seat)

    def _fill(self, templates: Mapping[str, str], phrase: Phrase, names: Sequence[str]) -> str:
        template = (phrase.n == 1 and templates.get(phrase.key + "_one")) or templates[phrase.key]
        return template.format(
            a=phrase.a and self.seat_name(phrase.a, names),
            b=phrase.b and self.seat_name(phrase.b, names),
            n=phrase.n,
            m=phrase.m,
            text=phrase.text,
        )


def _sayable(name: str) -> str:
    """A name of only signs or emoji gives a voice nothing to say, so the number stands in."""
    return name if any(char.isalnum() for char in name) else ""
