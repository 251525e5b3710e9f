"""The words and first names that ship with the box."""

from contextlib import suppress

from pi_app.model.decks import Words
from pi_app.model.names import MAX_NAME
from pi_app.model.phrases import ENGLISH
from pi_app.paths import ASSETS


def built_in_words(language: str) -> Words:
    """A language with one level uses it for all decks, and one with none uses English."""
    easy, harder = _level(language, "easy"), _level(language, "harder")
    if not (easy or harder) and language != "en":
        return built_in_words("en")
    return Words(easy=easy or harder, harder=harder if easy else ())


def _level(language: str, level: str) -> tuple[str, ...]:
    try:
        text = (ASSETS / "words" / f"{language}-{level}.txt").read_text("utf-8-sig")
    except (OSError, UnicodeError):
        return ()
    return tuple(word for line in text.splitlines() if (word := line.strip()))


def first_names(language: str) -> tuple[str, ...]:
    """Commonest first. A language without a list has the English one."""
    for code in (language, ENGLISH):
        with suppress(OSError, UnicodeError):
            lines = (ASSETS / "names" / f"{code}.txt").read_text("utf-8-sig").splitlines()
            return tuple(name for line in lines if (name := line.strip()[:MAX_NAME]))
    return ()
