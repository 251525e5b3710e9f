"""Checks the state folder, and whether this version can play what is in it."""

from pathlib import Path

from pi_app import catalogue
from pi_app.core import stored
from pi_app.core.phrases import ENGLISH, LANGUAGES
from pi_app.core.records import PutAway
from pi_app.core.scene import Wording
from pi_app.doctor.finding import Finding, note
from pi_app.errors import UserError
from pi_app.storage.check import check_storage
from pi_app.storage.reading import survey


def check_stored(state_dir: Path) -> str | Finding:
    summary = check_storage(state_dir)
    saved = survey(state_dir).contents.saved()
    language = saved.memory.language
    words = Wording(catalogue.phrasebook(language if language in LANGUAGES else ENGLISH))
    games = catalogue.games()
    unknown = stored.unknown_values(saved, words.book)
    if saved.progress and not stored.can_play(
        games, PutAway(saved.progress, tuple(saved.steps)), words
    ):
        unknown.append("the game on the table")
    if unknown:
        raise UserError(
            f"{state_dir} holds what this version does not know ({', '.join(unknown)}), which the "
            "box keeps and passes over: go back to the version that wrote it, or choose the "
            "setting again and start a new game."
        )
    aside = [g for g in saved.put_away.values() if g.steps and not stored.can_play(games, g, words)]
    return note(f"{summary}; {len(aside)} set aside for another version") if aside else summary
