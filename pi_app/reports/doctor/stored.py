"""Checks the games and languages, and whether they can play what is in the state folder."""

from pathlib import Path

from pi_app.content import catalogue
from pi_app.content.languages import BROKEN, languages
from pi_app.core.evening import stored
from pi_app.errors import UserError
from pi_app.files.user_files import UserFiles, load_content
from pi_app.model.phrases import ENGLISH
from pi_app.model.records import EarlierGame
from pi_app.model.scene import Wording
from pi_app.reports.doctor.finding import Finding, note
from pi_app.storage.check import check_storage
from pi_app.storage.reading import survey


def check_stored(state_dir: Path) -> str | Finding:
    summary = check_storage(state_dir)
    saved = survey(state_dir).contents.saved()
    language = saved.memory.language
    wording = Wording(catalogue.phrasebook(language if language in languages() else ENGLISH))
    content = load_content(UserFiles())
    unknown = stored.unknown_values(saved, wording.book)
    on_table = saved.progress and EarlierGame(saved.progress, tuple(saved.steps))
    if on_table and not stored.can_play(content, on_table, wording):
        unknown.append("the game on the table")
    if unknown:
        raise UserError(
            f"{state_dir} holds what this version does not know ({', '.join(unknown)}), which the "
            "box keeps and passes over: go back to the version that wrote it, or choose the "
            "setting again and start a new game."
        )
    earlier = (it for it in saved.put_away.values() if it.steps)
    aside = [it for it in earlier if not stored.can_play(content, it, wording)]
    return note(f"{summary}; {len(aside)} set aside for another version") if aside else summary


def check_games() -> str:
    faults = [f"{game} is set aside: {why}" for game, why in catalogue.broken_games().items()]
    faults += [
        *BROKEN.values(),
        *(f for code in languages() for f in catalogue.phrase_faults(code)),
    ]
    if faults:
        raise UserError("\n".join(faults))
    lacking = {code: len(catalogue.phrasebook(code).borrowed) for code in languages()}
    spoken = (f"{code} ({n} phrases in English)" if n else code for code, n in lacking.items())
    return f"{', '.join(catalogue.games())}; in {', '.join(spoken)}"
