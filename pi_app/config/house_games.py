"""Reads the files in which owners describe games of their own, and writes such a file."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct

from pi_app.config import reader, values, word_lists
from pi_app.config.entries import LONGEST_TEXT, MistakeError, listed, shown
from pi_app.config.plain import spelled
from pi_app.config.text import failure, read_text, refuse_special
from pi_app.core.events import SEAT_BUTTONS
from pi_app.core.names import tidy
from pi_app.core.records import HouseRules
from pi_app.core.words import each_once
from pi_app.errors import BadInputError

KINDS = ("count", "guess", "bomb", "tally")
MOST_GAMES = 50
_LONGEST_NAME = 40
_HOUR = 3600
_WINS = ("most", "fewest")
# The reader speaks of headings, where these files have braces.
_REWORDED = {
    r" above the first heading(?=, only)": "",
    r"stands above .* under \[(\w+)\]; move it there": r"belongs inside \1 = { … }",
    r"under \[(\w+)\]": r"in \1",
    r"use a \[heading\].*": "write what is in { } with commas, as in { got = 1, pass = 0 }.",
}
_FUSE = (20, 60)
# Notepad adds `.txt`.
ENDING = re.compile(r"(?i)\.toml(\.txt)?$")

# Gives the words of a list that a game names, or raises BadInputError.
WordsOf = Callable[[Path], tuple[str, ...]]


class HouseGames(Struct, frozen=True):
    # By `short_name`.
    games: dict[str, HouseRules] = {}
    # A sentence for each file that was left out, and for each word that may have been lost.
    mistakes: tuple[str, ...] = ()


def short_name(path: Path) -> str:
    """What a script or a command line can spell: my-game for My Game.toml."""
    stem = tidy(ENDING.sub("", path.name)).lower()
    return "-".join(re.findall(r"\w+", stem))[: word_lists.LONGEST_NAME] or "game"


def _span(one: Callable[[object], int], allowed: str, value: object) -> tuple[int, int]:
    items = value if isinstance(value, list) else re.split(r"(?<=\d) ?(?:-|–|to|bis) ?", str(value))
    try:
        if len(items) in (1, 2) and one(items[0]) <= one(items[-1]):
            return one(items[0]), one(items[-1])
    except MistakeError:
        pass
    given = f"[{', '.join(map(shown, items[:3]))}]" if isinstance(value, list) else shown(value)
    raise MistakeError(f"is {given}, but must be {allowed}.")


def _sides(fewest: int, value: object) -> tuple[int, int]:
    most = len(SEAT_BUTTONS)
    allowed = f"a number from {fewest} to {most}, or the fewest and the most, as in [2, 4]"
    return _span(partial(values.whole, fewest, most), allowed, value)


def _seconds(value: object) -> tuple[int, int]:
    allowed = f"5 to {_HOUR}, 0 for no clock, or the shortest and the longest, as in [20, 90]"
    no_clock = str(value).strip() == "0"
    return (0, 0) if no_clock else _span(partial(values.seconds, most=_HOUR), allowed, value)


def _wins(value: object) -> str:
    return "fewest" if str(value).lower() in ("least", "lowest") else values.word(_WINS, value)


def _only_in_braces(example: str, value: object) -> None:
    raise MistakeError(f"is {shown(value)}, but must be written as {{ {example} }}.")


def _target(value: object) -> int:
    if target := values.whole(-9999, 9999, value):
        return target
    raise MistakeError("is 0, where everybody starts, but must be a score to reach, such as 10.")


def _readers(folder: Path) -> reader.Readers:
    how_many = partial(values.whole, 1, 999)
    return {
        "": {
            "name": partial(values.text, _LONGEST_NAME),
            "kind": partial(values.word, KINDS),
            "teams": partial(_sides, 2),
            "players": partial(_sides, 1),
            "seconds": _seconds,
            "wins": _wins,
            "words": partial(values.paths, folder),
            "public": values.switch,
            "rules": partial(values.text, LONGEST_TEXT),
            "points": partial(_only_in_braces, "got = 1, pass = 0, foul = -1"),
            "end": partial(_only_in_braces, "rounds = 3 }, { turns = 10 } or { target = 20"),
        },
        "points": dict.fromkeys(("got", "pass", "foul"), partial(values.whole, -99, 99)),
        "end": {"rounds": how_many, "turns": how_many, "target": _target},
    }


def read_game(path: Path, words_of: WordsOf) -> HouseRules | None:
    """None for a file of comments alone. Raises BadInputError with the first mistake."""
    refuse_special(path, "game file")
    text = read_text(path, reader.LIMIT_BYTES, "game file")
    found, mistakes = reader.read_keys(text, _readers(path.parent))
    if "#" in text and not mistakes and not any(found.values()):
        return None
    for mistake in chain(mistakes, map(MistakeError, _clashes(found))):
        said = str(mistake)
        for old, new in _REWORDED.items():
            said = re.sub(old, new, said)
        raise BadInputError(f"{path}{f', line {mistake.line}' if mistake.line else ''}: {said}")
    top, points, is_bomb = found[""], found["points"], found[""]["kind"] == "bomb"
    try:
        words = each_once(chain.from_iterable(map(words_of, top.get("words", ()))))
    except BadInputError as error:
        raise BadInputError(f"{path}: words must name files with words in them: {error}") from None
    usual = HouseRules("", "")
    return HouseRules(
        top["name"],
        top["kind"],
        "teams" in top,
        top.get("teams") or top.get("players", usual.sides),
        top.get("seconds", _FUSE if is_bomb else usual.seconds),
        points.get("got", usual.got),
        points.get("pass", usual.passed),
        points.get("foul", usual.foul),
        next(iter(found["end"]), ""),
        next(iter(found["end"].values()), 0),
        top.get("wins", "fewest" if is_bomb else "most") == "fewest",
        words,
        top.get("rules", ""),
        top.get("public", usual.public),
    )


def _clashes(found: reader.Found) -> Iterator[str]:
    top, end, got = found[""], found["end"], found["points"].get("got", 1)
    if "name" not in top:
        yield 'name is missing; write a line such as name = "Charades".'
    if "kind" not in top:
        yield f"kind is missing, and must be {listed(map(spelled, KINDS), 'or')}."
    if "teams" in top and "players" in top:
        yield "teams and players are both set; keep one."
    if len(end) > 1:
        yield f"end has {listed(end, 'and')}, but takes one of rounds, turns or target."
    if "target" in end and top.get("kind") in ("guess", "bomb") and end["target"] * got <= 0:
        yield f"target is {end['target']}, but must be a score that got = {got} can reach."
    if top.get("seconds") == (0, 0) and top.get("kind") in ("count", "bomb"):
        yield f"seconds is 0, but the kind {top['kind']} needs a clock of 5 to {_HOUR} seconds."
    if top.get("public") is False and top.get("kind") != "guess":
        yield 'public is false, but only the kind "guess" can hide its words.'


def words_on_disk(mistakes: list[str]) -> WordsOf:
    """Reads each list once, and all of them within one limit."""
    left = word_lists.TOTAL_BYTES

    @cache
    def words_of(path: Path) -> tuple[str, ...]:
        nonlocal left
        if left < 0:
            raise BadInputError(f"all lists together are past {word_lists.TOTAL_BYTES:,} bytes.")
        lists = word_lists.salvage_word_lists([path])
        if lists.refusals or not lists.words:
            raise BadInputError(next(iter(lists.refusals), f"{path} holds no words."))
        mistakes.extend(str(remark) for remark in lists.remarks if remark.doubtful)
        left -= sum(map(len, lists.words))
        return lists.words

    return words_of


def salvage_games(paths: Iterable[Path]) -> HouseGames:
    """Those that are right. Neither raises nor waits."""
    games: dict[str, HouseRules] = {}
    mistakes: list[str] = []
    words_of = words_on_disk(mistakes)
    for path in dict.fromkeys(chain.from_iterable(_files(it, mistakes) for it in paths)):
        try:
            if rules := read_game(path, words_of):
                add_game(games, path, rules)
        except Exception as error:
            mistakes.append(failure(error, path, "game file"))
    return HouseGames(games, tuple(mistakes))


def add_game(games: dict[str, HouseRules], path: Path, rules: HouseRules) -> None:
    if short_name(path) in games:
        raise BadInputError(f"{path}: another game's file has the same name; rename one.")
    if len(games) >= MOST_GAMES:
        raise BadInputError(f"{path}: the box holds at most {MOST_GAMES} games of your own.")
    games[short_name(path)] = rules


def _files(path: Path, mistakes: list[str]) -> list[Path]:
    try:
        if not path.is_dir():
            return [path]
        there = sorted(islice(path.iterdir(), word_lists.MOST_FILES + 1))
        if len(there) <= word_lists.MOST_FILES:
            return [it for it in there if ENDING.search(it.name) and not it.name.startswith(".")]
        mistakes.append(f"{path} holds more than {word_lists.MOST_FILES:,} files; move some away.")
    except OSError as error:
        mistakes.append(f"The folder of games {path} cannot be read: {error.strerror}.")
    return []


def as_file(rules: HouseRules, word_list: str) -> str:
    """`word_list` is where its words will be."""
    shortest, longest = rules.seconds
    lines = {
        "name": spelled(rules.name),
        "kind": spelled(rules.kind),
        "teams" if rules.in_teams else "players": list(rules.sides),
        "seconds": str(longest if shortest == longest else [shortest, longest]),
        "points": f"{{ got = {rules.got}, pass = {rules.passed}, foul = {rules.foul} }}",
        "end": rules.end and f"{{ {rules.end} = {rules.goal} }}",
        "wins": spelled("fewest" if rules.fewest_wins else "most"),
        "words": rules.words and spelled([word_list]),
        "public": rules.public and "true",
        "rules": rules.lesson and spelled(rules.lesson),
    }
    return "".join(f"{key} = {value}\n" for key, value in lines.items() if value)
