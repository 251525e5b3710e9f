"""The words and first names that ship with the box."""

from pathlib import Path

from pi_app.model.decks import Decks
from pi_app.model.names import MAX_NAME
from pi_app.model.phrases import ENGLISH
from pi_app.paths import ASSETS


def built_in_words(language: str) -> Decks:
    """A language with one level uses it for all decks, and one with none uses English."""
    easy, harder = (_lines(ASSETS / f"words/{language}-{it}.txt") for it in ("easy", "harder"))
    if not (easy or harder) and language != ENGLISH:
        return built_in_words(ENGLISH)
    return Decks(easy=easy or harder, harder=harder if easy else ())


def first_names(language: str) -> tuple[str, ...]:
    """Commonest first. A language without a list has the English one."""
    names = _lines(ASSETS / f"names/{language}.txt") or _lines(ASSETS / f"names/{ENGLISH}.txt")
    return tuple(name[:MAX_NAME] for name in names)


def _lines(path: Path) -> tuple[str, ...]:
    try:
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeError):
        return ()
    return tuple(line.strip() for line in text.splitlines() if line.strip())
