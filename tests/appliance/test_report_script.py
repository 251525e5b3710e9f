"""systemd/report.sh, on a made-up /proc, /sys and card, with stand-ins for root's commands."""

import os
import subprocess

import pytest

from image.host import PROJECT

FILES = {
    "proc/device-tree/model": "Raspberry Pi 3 Model B Rev 1.2\0",
    "proc/meminfo": "MemTotal: 900 kB\nSwapFree: 0 kB\nCmaFree: 412 kB\n",
    "proc/asound/cards": " 0 [vc4hdmi ]: vc4-hdmi - vc4-hdmi\n",
    "sys/class/drm/card0-HDMI-A-1/status": "connected\n",
    "sys/class/drm/card0-HDMI-A-1/modes": "1920x1080\n1280x720\n",
}
COMMANDS = {
    "setpriv": 'shift 5; exec "$@"',
    "dmesg": "echo 'vc4-drm: failed to allocate'",
    # SDL's errors come first, and so many lines follow that they fall out of the log's end.
    "journalctl": """echo 'No screen (SDL: kmsdrm not available)'
        echo 'ERROR: eglSwapBuffers failed'; seq -f 'a line that differs: %g' 5000
        seq -f '[%12.6f] underrun' 900""",
    "findmnt": "true",
    "mount": 'echo "$2" >>mounts',
}
FINDINGS = "var/lib/tablemate/report.txt"
REPORT = "boot/firmware/tablemate/report.txt"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


@pytest.fixture
def report(tmp_path):
    def run(files, **commands):
        write(tmp_path, files)
        for name, script in (COMMANDS | commands).items():
            write(tmp_path, {f"bin/{name}": f"#!/bin/sh\n{script}\n"})
            (tmp_path / "bin" / name).chmod(0o755)
        changes = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "TABLEMATE_ROOT": str(tmp_path)}
        command = ["sh", PROJECT / "systemd/report.sh"]
        subprocess.run(command, cwd=tmp_path, env=os.environ | changes, check=True)
        return (tmp_path / REPORT).read_text("utf-8")

    return run


def test_a_box_whose_program_never_ran_still_reports(report, tmp_path):
    lines = report(FILES).splitlines()
    for line in (
        "Raspberry Pi 3 Model B Rev 1.2",
        "CmaFree: 412 kB",
        "card0-HDMI-A-1: connected 1920x1080",
        " 0 [vc4hdmi ]: vc4-hdmi - vc4-hdmi",
        "No screen (SDL: kmsdrm not available)",
        "ERROR: eglSwapBuffers failed",
        "a line that differs: 5000",
        "[    1.000000] underrun",
        "vc4-drm: failed to allocate",
    ):
        assert line in lines
    assert len(lines) < 400 and "[    2.000000] underrun" not in lines
    assert (tmp_path / "mounts").read_text() == "remount,rw\nremount,ro\n"


def test_the_doctors_findings_come_first(report):
    findings = "\ufeffFAULT  screen       Kein Bild für Dörte\n"
    text = report(FILES | {FINDINGS: findings})
    assert text.startswith(findings) and "CmaFree" in text


def test_a_part_that_cannot_be_read_does_not_cost_the_rest(report):
    text = report({}, journalctl="echo 'No journal files' >&2; exit 1")
    assert "No journal files" in text and "vc4-drm" in text


def test_findings_that_come_while_it_writes_are_not_missed(report):
    late = f"mkdir -p var/lib/tablemate; echo 'FAULT  screen' >{FINDINGS}"
    assert report(FILES, dmesg=late).startswith("FAULT  screen")


def test_the_card_is_read_only_again_after_a_failed_write(report, tmp_path):
    with pytest.raises(subprocess.CalledProcessError):
        report(FILES, sync="exit 1")
    assert (tmp_path / "mounts").read_text() == "remount,rw\nremount,ro\n"
