"""Each cause of a fault, on a made-up /dev, /sys and /proc and on mock pins."""

from pathlib import Path

import pytest
from gpiozero import OutputDevice
from gpiozero.pins.mock import MockFactory, MockPWMPin

from pi_app.display import connectors
from pi_app.errors import UserError
from pi_app.files.settings import Display, Pins, Settings
from pi_app.hardware import pins
from pi_app.reports.doctor import files, parts, screen, user

HEALTHY = {
    "dev/dri/card1": "",
    "drm/card1-HDMI-A-1/status": "connected\n",
    "drm/card1-HDMI-A-1/modes": "1920x1080\n",
    "drm/card1-HDMI-A-2/status": "disconnected\n",
    "drm/card1-Composite-1/status": "unknown\n",
    "drm/card1-Composite-1/modes": "720x480i\n",
    "drm/card1-Writeback-1/status": "unknown\n",
    "proc/1/comm": "systemd\n",
}
UNPLUGGED = {"drm/card1-HDMI-A-1/status": "disconnected\n"}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setattr(pins, "on_a_pi", lambda: True)
    monkeypatch.setattr(user, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(connectors, "DRM", tmp_path / "drm")
    monkeypatch.setattr(screen, "OVERLAY", tmp_path / "overlay")
    monkeypatch.setattr(screen, "PROCESSES", tmp_path / "proc")
    monkeypatch.setattr(screen, "LIBRARIES", {})

    def build(changes=()):
        for name, text in (HEALTHY | dict(changes)).items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text)

    return build


@pytest.mark.parametrize(
    ("changes", "reason", "mend"),
    [
        ({"dev/dri/card1": None, "overlay": ""}, "", "dtoverlay=vc4-kms-v3d"),
        ({"dev/dri/card1": None}, "", "look for vc4 in the kernel's log"),
        (UNPLUGGED, "", "plug one in"),
        ({"drm/card1-HDMI-A-1/modes": ""}, "", "video=HDMI-A-1:"),
        ({"proc/812/comm": "labwc\n"}, "", "A desktop (labwc)"),
        ({}, "EGL not initialized", "libgl1-mesa-dri"),
        ({}, "kmsdrm not available", "does not open (kmsdrm not available)"),
    ],
)
def test_the_causes_of_no_screen(pi, changes, reason, mend):
    pi(changes)
    assert mend in screen.why_no_screen(reason)


def test_missing_graphics_libraries(pi, monkeypatch):
    pi()
    monkeypatch.setattr(screen, "LIBRARIES", {"libnone-such.so.1": "libegl1"})
    assert screen.why_no_screen("").endswith("sudo apt install libegl1")


def test_devices_that_this_user_may_not_open(pi, monkeypatch):
    pi({"dev/gpiochip0": "", "dev/snd/controlC0": ""})
    assert user.name() in user.check_permissions()
    monkeypatch.setattr(user.os, "access", lambda path, _: "snd" in Path(path).parts)
    assert "usermod -aG video " in screen.why_no_screen("")
    with pytest.raises(UserError, match="usermod -aG video,gpio "):
        user.check_permissions()
    monkeypatch.setenv("SDL_VIDEODRIVER", "wayland")
    with pytest.raises(UserError, match="usermod -aG gpio "):
        user.check_permissions()


def test_a_running_service_does_not_hide_a_missing_cable(pi, monkeypatch):
    monkeypatch.setattr(user, "SERVICE_USER", user.name())
    pi()
    assert screen.check_screen(Display(), running=True).verdict == "note"
    pi(UNPLUGGED)
    with pytest.raises(UserError, match="No screen is connected"):
        screen.check_screen(Display(), running=True)


def test_a_word_list_that_the_service_cannot_see(monkeypatch, tmp_path):
    monkeypatch.setattr(user, "SERVICE_USER", user.name())
    with pytest.raises(UserError, match="move it to /etc/tablemate"):
        files.check_words(Settings(word_lists=(Path("/home/anna/words.txt"),)), tmp_path)


class ShortedPin(MockPWMPin):
    def _get_state(self):
        return 0


@pytest.fixture
def board(pi, monkeypatch):
    with MockFactory(pin_class=MockPWMPin) as factory:
        monkeypatch.setattr(pins, "open_factory", lambda _: factory)
        yield factory
        factory.reset()


def test_healthy_pins_are_listed(board):
    assert parts.check_pins(Pins({"big": 17}), running=False) == "lgpio: big on 17, lamp on 12"


def test_a_taken_pin_and_a_stuck_button(board):
    board.pin(13, pin_class=ShortedPin)
    taken = OutputDevice(5, pin_factory=board)
    with pytest.raises(UserError, match=r"GPIO5 \(left\).*Held down: GPIO13 \(back\)\."), taken:
        parts.check_pins(Pins(), running=False)


def test_pins_held_by_the_running_box_are_no_fault(board):
    with OutputDevice(17, pin_factory=board):
        assert parts.check_pins(Pins(), running=True).verdict == "note"
