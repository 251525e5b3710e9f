"""Finds the games and their phrases. A game that is broken is set aside, and the others play."""

import traceback
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import pi_app.games
from pi_app.content import languages, phrase_files
from pi_app.content.game_check import check
from pi_app.content.words import built_in_words
from pi_app.core.speech import script
from pi_app.model.game import Family, Game
from pi_app.model.phrases import ENGLISH, Line, Phrase, Phrasebook, plain
from pi_app.model.records import HouseRules
from pi_app.paths import ASSETS

# Where phrases are, by what their keys begin with.
_Places = dict[str, Path]
_Found = Game[Any] | Family
_BOX = {"": ASSETS / "phrases"}
_BLIND = ("count", "seconds_left", "time_up", "open_your_eyes")


def _folders() -> tuple[Path, ...]:
    return _folders_in(
        tuple((root, Path(root).stat().st_mtime_ns) for root in pi_app.games.__path__)
    )


@lru_cache(1)
def _folders_in(roots: tuple[tuple[str, int], ...]) -> tuple[Path, ...]:
    found = {file.parent for root, _ in roots for file in Path(root).glob("[!_.]*/*.py")}
    return tuple(sorted(found, key=lambda folder: folder.name))


@cache
def _load(folders: tuple[Path, ...]) -> tuple[dict[str, _Found], _Places, dict[str, str]]:
    games: dict[str, _Found] = {}
    places, broken = dict(_BOX), {}
    for folder in folders:
        name = folder.name
        try:
            game = import_module(f"pi_app.games.{name}").GAME
            if game.id in games:
                raise ValueError(f"another game has the id {game.id!r}")
            name, place = game.id, {f"{game.id}.": folder}
            for fault in _parse(_read(place, ENGLISH)).faults:
                raise ValueError(fault.rstrip("."))
            book = _book(ENGLISH, {ENGLISH: _read(_BOX | place, ENGLISH)})
            # Without Babel's plurals, which would hold up the start.
            english = Phrasebook(ENGLISH, book.show, book.say)
            for each in game.ready_made if isinstance(game, Family) else [game]:
                check(each, english)
        except Exception as error:
            broken[name] = f"{_where(error, folder)}: {type(error).__name__}: {error}."
        else:
            games[game.id] = game
            places |= place
    return games, places, broken


def _where(error: Exception, folder: Path) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if str(folder) in f.filename]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(folder)


def games() -> dict[str, Game[Any]]:
    """Those with a tile of their own at home."""
    return {id_: it for id_, it in _load(_folders())[0].items() if not isinstance(it, Family)}


def family() -> Family | None:
    return next((it for it in _load(_folders())[0].values() if isinstance(it, Family)), None)


def more(described: Mapping[str, HouseRules] = {}) -> dict[str, Game[Any]]:
    """The ready-made house games, and these of the owner's, which are named by their files."""
    if not (house := family()):
        return {}
    own = (house.game(f"{house.id}-{name}", rules) for name, rules in described.items())
    return {game.id: game for game in (*house.ready_made, *own)}


def broken_games() -> dict[str, str]:
    """The cause, by the game's id or else its folder's name."""
    return _load(_folders())[2]


def game_ids() -> tuple[str, ...]:
    """Broken games' too, so that their settings are no mistake."""
    return (*games(), *broken_games())


def phrasebooks() -> Callable[[str], Phrasebook]:
    """Reads every language now, and parses each when it is first asked for."""
    codes, places = languages.NAMES, _load(_folders())[1]
    found = {prefix: phrase_files.read_each(folder, codes) for prefix, folder in places.items()}
    texts = {code: {prefix: each[code] for prefix, each in found.items()} for code in codes}
    return cache(lambda language: _book(language, texts))


def phrasebook(language: str) -> Phrasebook:
    return phrasebooks()(language)


def phrase_faults(language: str) -> list[str]:
    own, english = (_parse(_read(_load(_folders())[1], code)) for code in (language, ENGLISH))
    keys = {key for _, key in english.templates}
    odd = (at for at in own.templates if (at[0], plain(at[1], keys)) not in english.templates)
    return own.faults + [f"{language}: English has no [{part}] {key}." for part, key in odd]


def fixed_lines(language: str) -> list[Line]:
    """Every sentence that the box can say without names."""
    book, words = phrasebook(language), built_in_words(language).deck("all")
    lines = dict.fromkeys(script.lines(book, (games() | more()).values()))
    return [*lines, *(book.line(Phrase("word", text=word)) for word in words)]


def blind_lines(language: str) -> list[Line]:
    """Those that the screen cannot make up for."""
    keys = {key for game in (games() | more()).values() for key in game.spoken_blind}
    return [line for line in fixed_lines(language) if line.key in {*keys, *_BLIND}]


def shipped_lines(language: str) -> list[Line]:
    about = languages.languages()[language]
    lines = fixed_lines(language) if about.all_clips else blind_lines(language)
    return [line for line in lines if about.clips and line.language == language]


def _read(places: _Places, language: str) -> dict[str, phrase_files.Texts]:
    return {prefix: phrase_files.read(folder, language) for prefix, folder in places.items()}


def _parse(texts: dict[str, phrase_files.Texts]) -> phrase_files.Phrases:
    parts = [phrase_files.parse(*place) for place in texts.items()]
    templates = {at: text for part in parts for at, text in part.templates.items()}
    return phrase_files.Phrases(templates, [fault for part in parts for fault in part.faults])


def _book(language: str, texts: dict[str, dict[str, phrase_files.Texts]]) -> Phrasebook:
    own = _parse(texts[language]).templates
    borrowed = phrase_files.untranslated(own, _parse(texts[ENGLISH]).templates)
    show, say = (
        {key: texts for (part, key), texts in (own | borrowed).items() if part == wanted}
        for wanted in ("show", "say")
    )
    shown, said = ({key: texts[0] for key, texts in part.items()} for part in (show, say))
    english = _book(ENGLISH, texts) if borrowed else None
    return Phrasebook(
        language, shown, said, languages.plural_form, frozenset(borrowed), english, say
    )
