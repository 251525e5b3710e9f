"""Flags are understood, and scripts give the states that the releases printed."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.release.pinned import HERE, MANUAL, SECOND, assert_holds, assert_plays

SCRIPTS = sorted([*HERE.glob("scripts/*.txt"), *SECOND.glob("scripts/*.txt")])
PLAY = "--config f --windowed --game wombat --players 5 --advanced --roles"


@pytest.mark.parametrize(
    "command",
    [
        f"run {PLAY} --boot --sticks s --card c",
        f"simulate - {PLAY} --game watndat --size 480x320 --seed 3",
        "doctor --config f",
        "history --json",
        "history --csv",
        "export d --config f --blank",
        "import d --config f",
        "voice de",
    ],
)
def test_every_flag_is_understood(box, command):
    """One unknown flag keeps the command from running, and must be the only complaint."""
    code, _ = box.attempt(*command.split(), "--unheard-of")
    assert code == 2
    assert "--unheard-of" in box.errors
    flags = [word for word in (*command.split(), "--state-dir") if word.startswith("--")]
    assert not [flag for flag in flags if flag in box.errors]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_gives_the_released_states(box, script):
    for folder in (HERE / "settings", MANUAL):
        shutil.copytree(folder, ".", dirs_exist_ok=True)
    assert_plays(box, script)


def test_the_manuals_script_prints_what_the_manual_shows(box):
    out = box.run("simulate", MANUAL / "script.txt", "--game", "wombat", "--players", "4")
    lines = [json.loads(line) for line in out.splitlines()]
    assert {"t": 96.0, "sound": "alarm"} in lines
    assert (96.0, "wombat.time_up") in [(line["t"], line.get("key")) for line in lines]
    state = {"game": "wombat", "phase": "first-vote", "good": 1}
    assert_holds(lines[-1], {"t": 98.0, "state": state})
    assert Path("towers.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("sums", "pattern"),
    [("format-1.sha256", "*/format-1/*/*"), ("0c88dfa.sha256", "release/0c88dfa/**/*")],
)
def test_the_frozen_files_are_unchanged(sums, pattern):
    found = {
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(HERE.parent)}"
        for path in HERE.parent.glob(pattern)
        if path.is_file()
    }
    assert found == set((HERE / sums).read_text().splitlines())
