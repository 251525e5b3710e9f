from itertools import pairwise

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from pi_app.display.layout import lay_out
from pi_app.model.views import MOMENT, Moment
from tests.display import rules
from tests.display.moment_samples import moments
from tests.display.rules import SIZES, ink, painted, pixels, texts
from tests.display.samples import LONG_NOTICE, NO_SOUND
from tests.display.test_painter import frames
from tests.marks import quick_first

SHOWS = moments(False)
SMALL = (480, 320)


def letters(text):
    return "".join(text.split()).replace("-", "")


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("crowded", [False, True])
@pytest.mark.slow
def test_the_first_frame_says_it_all_legibly(crowded, size):
    for name, screen in moments(crowded).items():
        if screen.moment.name != "win":
            screen = replace(screen, notices=(NO_SOUND,) * crowded)
            painter, surface = painted(screen, size)
            shown = letters("".join(text.text for text in texts(painter)))
            assert letters(screen.moment.headline + screen.moment.large) in shown, name
            assert [*rules._unreadable(painter, surface)] == [], name


@pytest.mark.parametrize(("width", "height"), quick_first(2, SIZES))
@pytest.mark.parametrize("crowded", [False, True])
@pytest.mark.slow
def test_nothing_flies_over_text_in_any_frame(crowded, width, height):
    for name, screen in moments(crowded).items():
        for now, _, painter, _ in frames(screen, (width, height)):
            assert [*rules.flown_over(painter)] == [], (name, now)


def test_the_rule_notices_confetti_over_text(monkeypatch):
    monkeypatch.setattr("pi_app.display.moments.text_areas", lambda marks: [])
    assert any([*rules.flown_over(painter)] for _, _, painter, _ in frames(SHOWS["win"], SMALL))


@pytest.mark.parametrize("size", [SMALL, (320, 480), (800, 480), (1920, 1080)], ids=str)
def test_a_missed_word_is_large_however_long(size):
    for crowded, share in ((False, 6), (True, 16)):
        painter, _ = painted(moments(crowded)["miss"], size)
        assert max(ink(t)[1].height for t in texts(painter, "moment")) >= min(size) / share


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_all_else_keeps_its_place(size):
    for name, screen in moments(True).items():
        screen = replace(screen, notices=(NO_SOUND,), detail="Psst!")
        during, after = (lay_out(s, size, 0) for s in (screen, replace(screen, moment=None)))
        assert during.targets == after.targets, name
        assert during.piles.items() <= after.piles.items(), name


@pytest.mark.parametrize("name", SHOWS)
def test_a_frame_depends_only_on_the_time_and_the_show_comes_to_rest(name):
    times, light = [], []
    for now, frame, _, surface in frames(SHOWS[name], SMALL):
        times += [now] * bool(frame.dirty)
        light.append(rules.luminance(pygame.transform.average_color(surface)))
        if now % 175 == 0:
            assert pixels(surface) == pixels(painted(SHOWS[name], SMALL, now)[1]), now
    assert now == MOMENT
    assert len(times) > 35 * MOMENT / 1000
    # WCAG counts a change of 0.1 as a flash.
    assert max(abs(b - a) for a, b in pairwise(light)) < 0.01
    assert np.ptp(light) < 0.1


def test_time_counts_from_the_moments_own_start():
    screen = SHOWS["guess"]
    later = replace(screen, moment=replace(screen.moment, since=70_001))
    assert pixels(painted(later, SMALL, 70_901)[1]) == pixels(painted(screen, SMALL, 900)[1])


def test_chips_reach_the_piles_of_those_who_won_them_and_no_others():
    screen, reached = SHOWS["guess"], set()
    for _, _, painter, _ in frames(screen):
        moving = [pygame.Rect(mark.area) for mark in painter.marks[len(painter._canvas.marks) :]]
        for seat, pile in painter._canvas.piles.items():
            reached |= {seat for box in moving if box.collidepoint(pile.center)}
    assert reached == {seat.number for seat in screen.moment.seats}


def test_confetti_leaves_the_screen_as_it_was():
    plain = pixels(painted(replace(SHOWS["win"], moment=None))[1])
    assert pixels(painted(SHOWS["win"], now=MOMENT // 2)[1]) != plain
    assert pixels(painted(SHOWS["win"], now=MOMENT)[1]) == plain


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (160, 120), (320, 240), (2560, 400)], ids=str)
def test_any_moment_is_painted_on_any_screen(size):
    screens = [*moments(True).values()]
    odd = Moment("another-games"), replace(SHOWS["guess"].moment, chips=(0,))
    screens += [replace(SHOWS["guess-last"], stage=None, moment=moment) for moment in odd]
    screens += [replace(SHOWS["guess"], moment=moment) for moment in odd]
    for screen in screens:
        for now in (0, 900, 1500, 2400):
            painter, _ = painted(replace(screen, notices=(LONG_NOTICE,)), size, now)
            assert painter.marks[0].area == (0, 0, *size)
