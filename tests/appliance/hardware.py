"""Checks with hardware that is missing, moved or plugged in late."""

import time

import numpy

from image.host import require
from tests.appliance.machine import HEIGHT, WIDTH, until
from tests.appliance.player import EXACTLY, ROUGHLY, difference

SHORT_TURNS = "[watndat]\nseconds = 20"
AT_0_DB = r"amixer -c 0 | grep -E '\[-?0\...dB\] \[on\]'"
KEYS = {"big": "spc", "left": "left", "right": "right", "back": "backspace", "menu": "esc"}


def sees_a_warning(player):
    """Wait for a steady picture that is neither blank nor the untroubled one."""

    def warned():
        first = player.machine.look()
        time.sleep(1)
        seen = player.machine.look()
        steady = difference(first, seen) <= EXACTLY and seen.std() > 20
        return steady and difference(seen, player.expected()[1]) > 0.02 and [seen]

    player.keep(*until(warned, "a warning on the screen", 90), "warning")


def no_sound_card(player):
    """Boots and plays with no sound card; a USB speaker is then turned up, heard, and unplugged."""
    machine = player.machine
    player.power_on(sound=False)
    player.change_settings(SHORT_TURNS)
    player.start("watndat", 4)
    sees_a_warning(player)
    status, report = machine.attempt("tablemate doctor")
    require(status == 1 and "FAULT  sound" in report, f"doctor misses the sound card:\n{report}")
    player.press("big")
    player.waits_for_time_up(20)
    player.choose("nobody")

    machine.command("device_add", driver="usb-audio", id="speaker", audiodev="ear")
    player.checks(phase="ready")
    until(lambda: machine.attempt(AT_0_DB)[0] == 0, "the volume", 60, 3)
    player.press("big")
    player.waits_for_time_up(20, "bell")
    player.choose("nobody")
    player.checks(phase="ready")

    machine.shell("amixer -c 0 scontrols | cut -c22- | xargs -I{} amixer -c 0 sset {} 10% mute")
    player.change_settings(SHORT_TURNS)
    machine.shell(AT_0_DB)
    player.checks(phase="ready")
    machine.command("device_del", id="speaker")
    sees_a_warning(player)
    require(machine.service("NRestarts") == "0", "the service crashed")


def moved_chip(player):
    """The header is gpiochip3, behind three other chips; on lgpio, then on RPi.GPIO (rpi-lgpio)."""
    machine = player.machine
    player.power_on(kernel_options="decoys=3")
    machine.shell("readlink /run/header | grep gpiochip3")
    player.start("watndat", 4)
    player.score_a_turn()
    player.checks(phase="ready", lamp="on")

    player.change_settings('[pins]\nbackend = "rpi-gpio"')
    player.checks(phase="ready", lamp="on")
    player.press("big")
    player.sees_lamp("pulse")
    player.press("big", "left", "right", "right", "big", "back", "menu")
    player.checks(page="menu")
    # The same presses must not have come through lgpio's backend.
    machine.shell("systemctl stop tablemate; rm -r /opt/tablemate/current/lib/*/site-packages/RPi")
    machine.shell("systemctl start tablemate")
    until(lambda: "rpi-gpio" in machine.shell("journalctl -u tablemate"), "a complaint", 60)


def late_screen(player):
    """With no screen at boot buttons and sound work, and the picture comes; it can be rotated."""
    machine = player.machine
    player.power_on(kernel_options="video=Virtual-1:d")
    machine.shell("grep -x disconnected /sys/class/drm/card*-Virtual-1/status")
    player.sees_lamp("on")
    player.start("watndat", 4)
    player.press("big")
    player.waits_for_time_up(60, "bell")
    require(difference(machine.look(), player.expected()[1]) > ROUGHLY, "there is a picture")
    machine.shell("echo detect | tee /sys/class/drm/card*-Virtual-1/status")
    player.checks(phase="time-up")
    require(machine.service("NRestarts") == "0", "the service crashed")

    player.change_settings("[display]\nrotate = 90")
    player.quarter_turns = 1
    player.checks(phase="time-up")


def usb_controls(player):
    """A keyboard, a joystick and a tablet, each plugged in while the box runs."""
    machine = player.machine

    def send(*events):
        machine.command("input-send-event", events=[{"type": t, "data": d} for t, d in events])

    def plug(name, action):
        action()
        until(lambda: name in machine.shell("cat /proc/bus/input/devices"), name)
        machine.shell("udevadm settle; sleep 5")

    def type_key(button, seconds):
        for down in (True, False):
            send(("key", {"down": down, "key": {"type": "qcode", "data": KEYS[button]}}))
            time.sleep(seconds)

    def push_stick(button, seconds):
        machine.ask("press_stick", list(KEYS).index(button), seconds)

    player.power_on()
    player.checks(page="language")
    plug("USB Keyboard", lambda: machine.command("device_add", driver="usb-kbd"))
    player.finger = type_key
    player.start("watndat", 4)
    player.checks(phase="ready")
    machine.shell("! pgrep -t tty1 'agetty|login'")

    # An unknown encoder's first press opens the mapping, and `big` a second time ends it.
    plug("Arcade encoder", lambda: machine.ask("plug_stick"))
    for button in ("big", *KEYS, "big"):
        push_stick(button, 0.6)
    player.finger = push_stick
    # On still pages: the box ignores a joystick while frames are as slow as an emulated clock's.
    for button in ("menu", "right", "left", "big", "menu", "back"):
        player.sees()
        player.press(button)
    player.checks(page="game", phase="ready")
    machine.ask("unplug_stick")
    plug("Arcade encoder", lambda: machine.ask("plug_stick"))
    player.press("menu")
    player.checks(page="menu")

    # The choice is where the picture changes when the highlight moves on to it and past it.
    plug("USB Tablet", lambda: machine.command("device_add", driver="usb-tablet"))
    script, pictures = player.script, []
    target = player.state["choices"].index("settings")
    for steps in (target - 1, target, target + 1):
        player.script = script + ["press right", "wait 1"] * steps
        pictures.append(player.expected()[1])
    changed = [(picture != pictures[1]).any(axis=2) for picture in pictures[::2]]
    x, y = numpy.median(numpy.argwhere(changed[0] & changed[1]), axis=0)
    for axis, share in (("x", x / WIDTH), ("y", y / HEIGHT)):
        send(("abs", {"axis": axis, "value": int(share * 32767)}))
    for down in (True, False):
        time.sleep(0.5)
        send(("btn", {"down": down, "button": "left"}))
    player.script = [*script, "wait 2", "choose settings"]
    # The pointer may be in the picture.
    player.sees(within=0.002)
