"""When the window paints, which way up, and what it does without a screen."""

import os
import random
import threading

import pygame
import pytest

from pi_app.core.events import Plugged
from pi_app.display import connectors, window
from pi_app.display.window import output, sdl
from pi_app.display.window.output import Output, modest_mode
from pi_app.files.settings import Display
from pi_app.model.countdown import Countdown
from pi_app.model.views import Screen, Timer
from tests.display.window.rig import BLUE, RED

CORNERS = {0: (0, 0), 90: (1, 0), 180: (1, 1), 270: (0, 1)}


def test_an_idle_window_never_redraws(desk):
    desk.open()
    desk.flips.clear()
    desk.painter.painted.clear()
    desk.wait(60_000)
    assert (desk.flips, desk.painter.painted) == ([], [])


def test_an_idle_window_asks_for_input_at_least_every_20_ms(desk):
    assert 0 < desk.open().window.step() <= 20


def test_only_the_newest_screen_is_painted(desk):
    desk.open().painter.painted.clear()
    for title in "abc":
        desk.window.show(Screen(title))
    desk.wait(100)
    assert desk.painter.painted == [Screen("c")]


def test_the_window_is_behind_until_the_newest_screen_has_been_flipped(desk, monkeypatch):
    desk.open().painter.every = 50
    during = []
    monkeypatch.setattr(sdl, "flip", lambda *_: during.append(desk.window.is_behind()))
    assert not desk.window.is_behind()
    desk.window.show(Screen("next"))
    assert desk.window.is_behind()
    desk.wait(100)
    assert (during, desk.window.is_behind()) == ([True, False], False)


def test_a_window_with_no_display_is_never_behind(desk, unplugged):
    desk.open(patient=True).window.show(Screen("next"))
    assert not desk.window.is_behind()


def test_the_painter_is_called_as_often_as_it_asks(desk):
    desk.open().painter.every = 50
    desk.painter.painted.clear()
    desk.window.show(Screen("moving"))
    desk.wait(1000)
    assert len(desk.painter.painted) == 20


def test_show_wakes_a_sleeping_loop(desk, monkeypatch):
    desk.open()
    monkeypatch.setattr(window, "POLL", 3_600_000)
    rescued = threading.Event()
    rescue = threading.Timer(10, lambda: (rescued.set(), desk.window.show(Screen("news"))))
    rescue.start()
    threading.Timer(0.05, desk.window.show, [Screen("news")]).start()
    painted = desk.painter.painted

    def keep_going():
        desk.window.step()
        return painted[-1] != Screen("news")

    desk.window.run(keep_going)
    rescue.cancel()
    assert not rescued.is_set()


def test_an_uncovered_window_is_painted_afresh(desk):
    before = desk.open().painter.forgotten, len(desk.flips)
    desk.send(pygame.WINDOWEXPOSED)
    desk.wait(1)
    assert (desk.painter.forgotten, len(desk.flips)) == (before[0] + 1, before[1] + 1)


@pytest.mark.parametrize(("rotate", "size"), [(0, (700, 500)), (90, (500, 700))])
def test_the_picture_follows_the_windows_size(desk, rotate, size):
    desk.open(rotate=rotate).sdl_window.size = (700, 500)
    desk.wait(100)
    assert desk.painter.size == size


@pytest.mark.parametrize("rotate", CORNERS)
@pytest.mark.parametrize(("size", "zoom"), [((801, 480), 1), ((2560, 1440), 1), ((3840, 2160), 2)])
def test_the_picture_is_turned_clockwise_and_4k_is_painted_as_1080p(desk, rotate, size, zoom):
    desk.open(rotate=rotate).sdl_window.size = size
    desk.wait(100)
    assert sorted(desk.painter.size) == sorted(side // zoom for side in size)
    surface = desk.sdl_window.get_surface()
    for x, y in CORNERS.values():
        colour = surface.get_at((x * (size[0] - 1), y * (size[1] - 1)))[:3]
        assert colour == (RED if (x, y) == CORNERS[rotate] else BLUE)
    assert sum(rect.w * rect.h for rect in desk.flips[-1]) == size[0] * size[1]


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_a_changed_part_lands_pixel_for_pixel_where_the_whole_would(desk, rotate):
    output = Output(Display(fullscreen=False, rotate=rotate))
    canvas, part = output.canvas(), pygame.Rect(37, 11, 101, 53)
    noise = random.Random(rotate).randbytes(3 * part.w * part.h)
    canvas.blit(pygame.image.frombytes(noise, part.size, "RGB"), part)
    output.present([part])
    shown, whole = desk.sdl_window.get_surface(), pygame.transform.rotate(canvas, -rotate)
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(whole, "RGB")
    output.close()
    pygame.display.quit()


@pytest.mark.parametrize(
    ("native", "offered", "chosen"),
    [
        ((3840, 2160), [(3840, 2160), (2560, 1440), (1920, 1080), (1280, 720)], (1920, 1080)),
        ((4096, 2160), [(1920, 1080), (1280, 1024)], (1920, 1080)),
        ((2560, 1440), [(1920, 1080)], (1920, 1080)),
        ((3840, 2160), [(1024, 768), (640, 360)], (3840, 2160)),
        ((1920, 1200), [(1680, 1050)], (1920, 1200)),
        ((800, 480), [], (800, 480)),
    ],
)
def test_a_4k_television_is_asked_for_1080p(native, offered, chosen):
    assert modest_mode(native, offered) == chosen


def test_the_console_is_asked_for_vsync_and_a_4k_television_for_60_hertz(desk, monkeypatch):
    asked = []

    def note(handle, pointer):
        mode = pointer._obj
        asked.append((bool(handle), mode.w, mode.h, mode.refresh_rate))

    os.environ.pop("SDL_RENDER_VSYNC", None)
    os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "kmsdrm")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
    monkeypatch.setattr(pygame.display, "list_modes", lambda: [(1920, 1080)])
    monkeypatch.setattr(sdl.library, "SDL_SetWindowDisplayMode", note)
    desk.open()
    assert (asked, os.environ["SDL_RENDER_VSYNC"]) == ([(True, 1920, 1080, 60)], "1")


def test_the_console_is_asked_for_no_depth_buffer_before_its_window_opens(desk, monkeypatch):
    asked, before_window, open_window = {}, {}, pygame.Window

    def note(*arguments, **options):
        before_window.update(asked)
        return open_window(*arguments, **options)

    os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "kmsdrm")
    monkeypatch.setattr(pygame.display, "gl_set_attribute", asked.__setitem__)
    monkeypatch.setattr(pygame, "Window", note)
    desk.open()
    assert before_window == {pygame.GL_DEPTH_SIZE: 0}


@pytest.fixture
def unplugged(desk, monkeypatch):
    """SDL finds no screen until `plug_in()`, and falls back on an invisible one."""
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    return lambda: monkeypatch.setattr(pygame.display, "get_driver", lambda: "dummy")


def test_an_invisible_screen_is_refused(desk, unplugged):
    with pytest.raises(window.NoScreenError, match="no connected screen"):
        desk.open()


def test_a_patient_window_shows_the_picture_when_a_screen_comes(desk, unplugged, caplog):
    desk.open(patient=True).wait(10_000)
    assert not desk.window.has_screen
    assert caplog.text.count("No screen") == 1
    unplugged()
    desk.wait(window.RETRY + 100)
    assert len(desk.flips) == 2
    assert os.environ["SDL_VIDEODRIVER"] == "dummy"


@pytest.mark.parametrize(
    "timed",
    [Screen(stage=Timer(Countdown.start(90, 1000), "ring")), Screen(flashing_since=1000)],
)
def test_no_screen_is_opened_while_a_clock_runs_or_the_alarm_rings(desk, unplugged, timed):
    desk.open(patient=True).window.show(timed)
    unplugged()
    desk.wait(60_000)
    assert not desk.window.has_screen
    desk.window.show(Screen(stage=Timer(Countdown(90_000, 30_000), "ring")))
    desk.wait(100)
    assert desk.window.has_screen


def test_each_new_output_is_announced_once_after_its_second_frame(desk, unplugged, monkeypatch):
    def fail(*_):
        raise pygame.error("gone")

    announced_after = []
    desk.open(patient=True)
    desk.window.when_picture_appears(lambda: announced_after.append(len(desk.flips)))
    unplugged()
    desk.wait(window.RETRY + 100)
    desk.window.show(Screen("third frame"))
    desk.wait(100)
    assert announced_after == [2]
    with monkeypatch.context() as patch:
        patch.setattr(sdl, "flip", fail)
        desk.window.show(Screen("lost"))
        desk.wait(100)
    desk.wait(window.RETRY + 100)
    assert announced_after == [2, 5]


def test_a_screen_that_fails_is_opened_again(desk, monkeypatch):
    def fail(*_):
        raise pygame.error("gone")

    desk.open()
    with monkeypatch.context() as patch:
        patch.setattr(sdl, "flip", fail)
        desk.window.show(Screen("next"))
        desk.wait(100)
    assert not desk.window.has_screen
    desk.flips.clear()
    desk.wait(window.RETRY + 100)
    assert desk.flips


@pytest.mark.parametrize("socket", ["HDMI-A-1", "Composite-1"])
def test_the_kernel_is_asked_whether_a_screen_is_plugged_in(tmp_path, monkeypatch, socket):
    monkeypatch.setattr(connectors, "DRM", tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    statuses = {"HDMI-A-1": "disconnected", "Composite-1": "unknown", "Writeback-1": "connected"}
    for name, status in statuses.items():
        (tmp_path / f"card1-{name}").mkdir()
        (tmp_path / f"card1-{name}/status").write_text(f"{status}\n")
    assert output.nothing_plugged_in()
    (tmp_path / f"card1-{socket}/status").write_text("connected\n")
    assert not output.nothing_plugged_in()


@pytest.mark.parametrize("may_quit", [True, False])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (pygame.QUIT, {}),
        (pygame.KEYDOWN, {"key": pygame.K_q, "scancode": pygame.KSCAN_Q, "mod": pygame.KMOD_LCTRL}),
    ],
)
def test_only_the_appliance_cannot_be_quit(desk, may_quit, kind, fields):
    desk.open(may_quit=may_quit).send(kind, **fields)
    rounds = [False, True, True]
    desk.window.run(rounds.pop)
    assert bool(rounds) == may_quit


def test_dropped_files_are_taken_and_a_dropped_folder_may_be_given_to(desk, tmp_path):
    desk.open().events.clear()
    desk.send(pygame.DROPFILE, file=str(tmp_path))
    pygame.event.post(pygame.Event(pygame.DROPFILE, file="a.txt"))
    desk.send(pygame.DROPFILE, file="b.txt")
    assert desk.events == [
        Plugged((str(tmp_path),), ("give", "take"), loose=True),
        Plugged(("a.txt", "b.txt"), ("take",), loose=True),
    ]
