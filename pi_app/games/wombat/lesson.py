"""The lesson is what a group needs to start; the reference holds every other rule."""

from functools import partial

from pi_app.api import Slide

from . import pictures
from .pictures import lesson, reference

LESSON: tuple[Slide, ...] = (
    Slide("wombat.lesson.teams", lesson.teams),
    Slide("wombat.lesson.setup", partial(pictures.reset, False)),
    Slide("wombat.lesson.towers", lesson.complete),
    Slide("wombat.lesson.build", pictures.eyes_closed),
    Slide("wombat.lesson.fair", lesson.can),
    Slide("wombat.lesson.score", lesson.scoring),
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
