"""Presses made while the window is busy: dated no later than they were made, or ignored."""

import pygame
import pytest

from pi_app.core.events import Touch
from pi_app.display.window import POLL, sdl
from pi_app.model.countdown import Countdown
from pi_app.model.views import Choice, Screen, Timer
from tests.display.window.test_input import Encoder, tap
from tests.play.table import Table

RUNNING = Screen(stage=Timer(Countdown.start(90, 1000), "ring"))
NEXT = Screen(choices=(Choice("corner", "Nobody"),))


@pytest.fixture(params=["key", "touch", "encoder"])
def push(request, desk):
    """Presses and lets go, without giving the window a chance to read it."""
    desk.open()
    if request.param == "key":
        kinds = pygame.KEYDOWN, pygame.KEYUP
        fields = {"key": pygame.K_SPACE, "scancode": pygame.KSCAN_SPACE, "mod": 0}
    elif request.param == "touch":
        kinds = pygame.FINGERDOWN, pygame.FINGERUP
        fields = {"x": 0, "y": 0, "touch_id": 7, "finger_id": 0}
    else:
        kinds = pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP
        fields = {"instance_id": Encoder(desk).id, "button": 0}
    return lambda: [pygame.event.post(pygame.Event(kind, fields)) for kind in kinds]


def slow_frame(desk, screen, millis, meanwhile):
    """Returns when the frame began."""
    began, flip = desk.time, sdl.flip

    def stall(*_):
        sdl.flip = flip
        meanwhile()
        desk.time += millis

    sdl.flip = stall
    desk.window.show(screen)
    desk.window.step()
    desk.wait(200)
    return began


def presses(desk):
    return [event.at for event in desk.events if isinstance(event, Touch) or event.down]


def test_a_press_during_a_slow_frame_is_dated_to_before_it(desk, push):
    began = slow_frame(desk, RUNNING, 200, push)
    assert presses(desk) == [began]


@pytest.mark.parametrize(("screen", "millis"), [(RUNNING, 300), (NEXT, 300), (Screen(), 3000)])
def test_a_press_during_a_stall_is_ignored_and_the_next_one_counts(desk, push, screen, millis):
    slow_frame(desk, screen, millis, push)
    assert desk.events == []
    now = desk.time
    push()
    desk.wait(100)
    (at,) = presses(desk)
    assert now - POLL <= at <= now


def test_a_slow_frame_of_the_same_question_loses_no_press(desk, push):
    slow_frame(desk, Screen(detail="moved"), 600, push)
    assert len(presses(desk)) == 1


def test_a_press_is_ignored_when_the_whole_process_has_overslept(desk, push):
    desk.window.show(RUNNING)
    desk.wait(100)
    push()
    desk.time += 2000
    desk.wait(100)
    assert desk.events == []


def test_a_release_during_a_stall_still_ends_its_press(desk):
    space = {"key": pygame.K_SPACE, "scancode": pygame.KSCAN_SPACE, "mod": 0}
    desk.open().send(pygame.KEYDOWN, **space)
    slow_frame(desk, NEXT, 3000, lambda: pygame.event.post(pygame.Event(pygame.KEYUP, space)))
    tap(desk, "SPACE")
    assert desk.take() == [("big", True), ("big", False)] * 2


def test_a_touch_does_not_hit_a_choice_that_was_only_being_painted(desk):
    finger = pygame.Event(pygame.FINGERDOWN, x=0, y=0, touch_id=7, finger_id=0)
    slow_frame(desk.open(), NEXT, 30, lambda: pygame.event.post(finger))
    assert desk.events == []


def test_a_touch_from_before_the_deadline_neither_answers_nor_cuts_the_alarm():
    table = Table("watndat")
    table.press("big")
    table.wait(60.2)
    table.post(Touch("nobody", 59_990))
    table.expect(phase="time-up", lamp="flash")
