"""The real `tablemate run`, as a process: how it starts, stops, crashes and talks to systemd."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from pi_app.files.taken import settings_in_force
from pi_app.hardware.crashes import CrashLog
from pi_app.storage.reading import Contents, read
from tests.bench.speed_rig import box

GAME = ("--game", "watndat", "--players", "4")
HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
# A driver that exists and finds no server.
NO_SCREEN = {"SDL_VIDEODRIVER": "x11", "DISPLAY": ""}

# Makes a method misbehave from the moment SIGUSR1 arrives.
SPOIL = """
import os, signal, sys, threading, time
from pi_app.commands import cli

def spoil(*_):
    from pi_app.core.box import Box
    from pi_app.display.window import Window
    {}

signal.signal(signal.SIGUSR1, spoil)
sys.exit(cli.main(sys.argv[1:]))
"""


@pytest.fixture
def manager(tmp_path):
    """Stands in for systemd's socket."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path / "notify"))
        manager.settimeout(30)
        yield manager


@pytest.fixture
def start(tmp_path, manager):
    (tmp_path / "settings.toml").touch()

    @contextmanager
    def start(*options, spoil="pass", env=None):
        service = {"NOTIFY_SOCKET": manager.getsockname(), "WATCHDOG_USEC": "400000"}
        places = ["--config", "settings.toml", "--state-dir", "state"]
        inherited = {k: v for k, v in os.environ.items() if k != "PYGAME_HIDE_SUPPORT_PROMPT"}
        with subprocess.Popen(
            [sys.executable, "-c", SPOIL.format(spoil), "run", *places, *options],
            cwd=tmp_path,
            env=inherited | HEADLESS | service | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def until(program, condition):
    deadline = time.monotonic() + 30
    while not condition(report := program.report()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return report


def stored_state(folder):
    command = [sys.executable, "-m", "pi_app", "simulate", "-", "--state-dir", folder]
    output = subprocess.run(command, input="state", capture_output=True, text=True).stdout
    return json.loads(output.splitlines()[-1])["state"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.slow
def test_a_signal_stops_it_cleanly_with_the_clock_saved(tmp_path, number):
    with box(tmp_path / "state", *GAME, seconds=60) as program:
        program.press("big")
        until(program, lambda report: report["running"])
        program.process.send_signal(number)
        assert program.process.wait(20) == 0
    state = stored_state(tmp_path / "state")
    assert (state["phase"], state["paused"]) == ("running", True)
    assert not list((tmp_path / "state").glob("*crash*"))


def test_no_screen_and_no_pins_points_to_simulate(start):
    with start(env=NO_SCREEN) as process:
        out, err = process.communicate(timeout=30)
    assert (process.returncode, out, len(err.splitlines())) == (1, "", 1)
    assert "no screen" in err
    assert "tablemate simulate" in err


@pytest.mark.slow
def test_the_service_is_ready_without_a_screen_and_refuses_a_second(start, manager):
    with start("--boot", env=NO_SCREEN) as process:
        assert [manager.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        with start() as second:
            assert "already using" in second.communicate(timeout=30)[1]
        process.terminate()
        while manager.recv(99) != b"STOPPING=1":
            pass
        assert process.wait(20) == 0


@pytest.mark.slow
@pytest.mark.alone
@pytest.mark.parametrize("method", ["Box.advance", "Window.step"])
def test_the_watchdog_starves_when_either_loop_hangs(start, manager, method):
    with start(spoil=f"{method} = lambda *_: time.sleep(99)") as process:
        assert [manager.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
        process.send_signal(signal.SIGUSR1)
        manager.settimeout(0.6)
        with pytest.raises(TimeoutError):
            for _ in range(20):
                manager.recv(99)
        assert process.poll() is None


@pytest.mark.parametrize(
    ("spoil", "thread"),
    [
        ("Box.advance = lambda *_: 1 / 0", "controller"),
        ("Window.step = lambda *_: 1 / 0", "MainThread"),
        ("threading.Thread(target=lambda: 1 / 0, name='other').start()", "other"),
    ],
)
@pytest.mark.slow
def test_a_crash_in_any_thread_ends_it_and_is_kept(start, manager, tmp_path, spoil, thread):
    with start(spoil=spoil) as process:
        manager.recv(99)
        process.send_signal(signal.SIGUSR1)
        _, err = process.communicate(timeout=30)
    record = tmp_path / "state/last-crash.txt"
    assert process.returncode == 1
    assert str(record) in err
    assert f"thread {thread}" in record.read_text()
    assert "ZeroDivisionError" in record.read_text()


@pytest.mark.slow
def test_where_the_watchdog_found_it_is_kept_at_the_next_start(start, manager, tmp_path):
    with start(spoil="os.abort()") as process:
        manager.recv(99)
        process.send_signal(signal.SIGUSR1)
        assert process.wait(30) == -signal.SIGABRT
    with start():
        while manager.recv(99) != b"READY=1":
            pass
    assert "controller.py" in (tmp_path / "state/last-crash.txt").read_text()


def shut_down(program):
    program.press("menu")
    for choice in ("shut-down", "yes"):
        until(program, lambda report, choice=choice: choice in report["choices"])
        program.press("left")
        until(program, lambda report, choice=choice: choice == report["highlight"])
        if choice == "shut-down":
            program.press("big")
    program.set_pin("big", True)


@pytest.fixture
def systemctl(tmp_path):
    """The only program on the path, so that the real one is out of reach. It refuses."""
    script = tmp_path / "systemctl"
    script.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/asked\nexit 1\n')
    script.chmod(0o755)
    return {"PATH": str(tmp_path)}


@pytest.mark.slow
def test_shut_down_just_quits_on_a_laptop(tmp_path, systemctl):
    with box(tmp_path / "state", *GAME, env=systemctl) as program:
        shut_down(program)
        assert program.process.wait(20) == 0
    assert not (tmp_path / "asked").exists()


@pytest.mark.slow
def test_the_service_asks_for_power_off_and_says_so_if_refused(tmp_path, systemctl):
    with box(tmp_path / "state", *GAME, "--boot", env=systemctl) as program:
        shut_down(program)
        until(program, lambda report: "Could not switch off" in str(report["notices"]))
    assert "poweroff" in (tmp_path / "asked").read_text()


@pytest.mark.slow
@pytest.mark.alone
@pytest.mark.needs("faketime")
def test_the_date_jumping_by_years_leaves_a_round_alone(tmp_path):
    offset = tmp_path / "offset"

    def jump(years):
        (tmp_path / "draft").write_text(f"{years:+}y\n")
        (tmp_path / "draft").replace(offset)

    jump(0)
    fake = {
        "LD_PRELOAD": str(next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        # With this "fix" a wait for Python's lock spins, and a press is up to a second late.
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    }
    with box(tmp_path / "state", *GAME, seconds=5, env=fake) as program:
        began = time.monotonic()
        program.press("big")
        until(program, lambda report: report["running"])
        for years in (9, -20, 3, -8):
            jump(years)
            time.sleep(0.7)
            report = program.report()
            assert round((report["date"] - time.time()) / (365 * 86400)) == years
            assert report["running"] or time.monotonic() - began >= 5
        report = until(program, lambda report: report["ringing"])
        assert time.monotonic() - began >= 5
        assert "nobody" in report["choices"]


@pytest.mark.slow
def test_a_game_that_crashes_the_box_twice_is_set_aside(start, manager, tmp_path):
    for _ in range(2):
        with start(*GAME, spoil="1 / 0") as process:
            # The run before may have left messages behind.
            while manager.recv(99) != b"READY=1":
                pass
            process.send_signal(signal.SIGUSR1)
            assert process.wait(30) == 1
    with box(tmp_path / "state") as program:
        assert "hall-of-fame" in program.report()["choices"]
    saved, _ = read(tmp_path / "state", Contents.saved)
    assert [game.progress.setup.game for game in saved.put_away.values()] == ["watndat"]


@pytest.mark.slow
@pytest.mark.alone
def test_a_stick_is_noticed_and_new_pins_start_the_box_again(tmp_path):
    (tmp_path / "usb/tablemate").mkdir(parents=True)
    (tmp_path / "usb/tablemate/settings.toml").write_text("[pins]\nlamp = 26\n")
    (sticks := tmp_path / "sticks").mkdir()
    with box(tmp_path / "state", *GAME, "--sticks", sticks, "--boot") as program:
        (sticks / "sda1").symlink_to(tmp_path / "usb")
        until(program, lambda report: "take" in report["choices"])
        for button, then in (("right", "take"), ("big", "accept"), ("big", "ok")):
            time.sleep(0.6)
            program.press(button)
            until(program, lambda report, then=then: then in report["choices"])
        (sticks / "sda1").unlink()
        assert program.process.wait(20) == 0
    assert settings_in_force(None, tmp_path / "state").pins.lamp == 26


@pytest.mark.slow
def test_a_box_that_keeps_crashing_leaves_a_report_for_the_card(start, manager, tmp_path):
    (tmp_path / "state").mkdir()
    for _ in range(2):
        CrashLog(tmp_path / "state").keep(ZeroDivisionError("the fault"), "MainThread")
    with start("--boot", "--card", str(tmp_path)):
        assert manager.recv(99) == b"READY=1"
    assert "the fault" in (tmp_path / "state/report.txt").read_text()
