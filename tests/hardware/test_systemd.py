"""Notifying and powering off, against a socket and a systemctl made by the test."""

import os
import socket

import pytest

from pi_app.core.events import Trouble
from pi_app.hardware import systemd


@pytest.mark.parametrize("abstract", [False, True])
def test_messages_reach_the_socket(tmp_path, monkeypatch, abstract):
    name = f"@tablemate-test-{os.getpid()}" if abstract else str(tmp_path / "notify")
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("\0" + name[1:] if abstract else name)
        manager.settimeout(5)
        notifier = systemd.Notifier()
        notifier.ready()
        notifier.alive()
        notifier.stopping()
        assert [manager.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]
    assert notifier.watchdog_seconds == 7.5
    assert "NOTIFY_SOCKET" not in os.environ


def test_a_missing_socket_is_only_logged(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    systemd.Notifier().ready()
    assert "READY=1" in caplog.text


def test_outside_a_service_there_is_no_watchdog(monkeypatch, caplog):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    notifier = systemd.Notifier()
    notifier.ready()
    assert (notifier.watchdog_seconds, caplog.text) == (None, "")


@pytest.fixture
def power_off(tmp_path, monkeypatch):
    """Runs with only this script on the path, so the real systemctl is out of reach."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def run(script):
        if script:
            (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / "systemctl").chmod(0o755)
        events = []
        systemd.power_off(events.append).join()
        return events

    return run


def test_power_off_asks_systemctl(power_off, tmp_path):
    assert power_off(f'echo "$@" > {tmp_path}/asked') == []
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


def test_a_refusal_is_shown(power_off):
    events = power_off("echo Access denied >&2; echo more >&2; exit 1")
    assert events == [Trouble("power_off", detail="Access denied")]


def test_a_missing_systemctl_is_shown(power_off):
    assert [event.problem for event in power_off(None)] == ["power_off"]
