"""The lesson is what a group needs to start; the reference holds every other rule."""

from collections.abc import Callable
from functools import partial

from pi_app.api import Slide, Setup

from . import pictures
from .pictures import lesson, reference
from .rulebook import ADVANCED_CARDS


def _with(option: str, value: str = "on") -> Callable[[Setup], bool]:
    return lambda setup: setup.options[option] == value


def _has_confused(setup: Setup) -> bool:
    return _with("advanced")(setup) and ADVANCED_CARDS[setup.players][1] > 0


def _role(name: str, when: Callable[[Setup], bool]) -> Slide:
    return Slide(f"wombat.rules.{name}", partial(reference.portrait, name), when)


LESSON: tuple[Slide, ...] = (
    Slide("wombat.lesson.teams", lesson.teams, _with("roles", "off")),
    Slide("wombat.lesson.teams_dealt", lesson.teams, _with("roles")),
    Slide("wombat.lesson.setup", partial(pictures.reset, False), _with("easy", "off")),
    Slide("wombat.lesson.setup_easy", partial(pictures.reset, True), _with("easy")),
    Slide("wombat.lesson.towers", lesson.complete),
    Slide("wombat.lesson.build", pictures.eyes_closed, timed=True),
    Slide("wombat.lesson.fair", lesson.can),
    Slide("wombat.lesson.special", reference.good_five, _with("advanced")),
    *(_role(name, _with("advanced")) for name in ("confident", "needy", "generous")),
    Slide("wombat.lesson.score", lesson.scoring),
    _role("confused", _has_confused),
    Slide("wombat.lesson.vote", pictures.pointing),
    Slide("wombat.lesson.win", lesson.winning),
    Slide("wombat.lesson.practice", lesson.practice),
)

REFERENCE: tuple[Slide, ...] = (
    Slide("wombat.rules.contents", reference.contents),
    Slide("wombat.rules.assembly", reference.assembly),
    Slide("wombat.rules.deal", reference.deal),
    Slide("wombat.rules.secret", reference.secret),
    Slide("wombat.rules.box_deals", reference.box_deals),
    Slide("wombat.rules.easy", partial(pictures.reset, True)),
    Slide("wombat.rules.clock", reference.start),
    Slide("wombat.rules.locked", reference.locked),
    Slide("wombat.rules.cannot", reference.cannot),
    Slide("wombat.rules.time_up", pictures.eyes_open),
    Slide("wombat.rules.first_vote", pictures.talking),
    Slide("wombat.rules.final_vote", reference.majority),
    Slide("wombat.rules.out", reference.voted_out),
    Slide("wombat.rules.bad_out", reference.bad_out),
    *(Slide(f"wombat.rules.{name}", partial(reference.portrait, name)) for name in pictures.ROLES),
    Slide("wombat.rules.advanced", reference.good_five),
    Slide("wombat.rules.advanced_deal", reference.advanced_deal),
    Slide("wombat.rules.sabotage", reference.sabotage),
    Slide("wombat.rules.mischief", reference.mischief),
    Slide("wombat.rules.suspicion", reference.suspicion),
    Slide("wombat.rules.mistakes", reference.mistakes),
)
