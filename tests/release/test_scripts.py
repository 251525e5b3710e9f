"""Scripts give the states that the release printed, and the folders that it left open whole."""

import hashlib
import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from pi_app.cli import main

HERE = Path(__file__).parent
FOLDERS = sorted(path.stem for path in HERE.glob("format-1/*.txt"))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(HERE / "settings", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def released_part(today, released):
    """Today's value without the keys that were added since."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: released_part(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(released_part, today, released))
    return today


def play(script, capfd, *more):
    lines = script.read_text("utf-8").splitlines()
    code = main(["simulate", str(script), *lines[0].removeprefix("#").split(), *more])
    out, err = capfd.readouterr()
    states = [line["state"] for line in map(json.loads, out.splitlines()) if "state" in line]
    pinned = [(n, line) for n, line in enumerate(lines, 1) if line.startswith("state")]
    for state, (number, line) in zip(states, pinned, strict=code == 0):
        released = json.loads(line.partition("#")[2])
        where = f"{script.name}, line {number}"
        assert set(released.pop("choices", ())) <= set(state["choices"]), where
        assert released_part(state, released) == released, where
    assert code == 0, err


def export(capfd):
    assert main(["history", "--json", "--state-dir", "state"]) == 0
    out, err = capfd.readouterr()
    assert not err
    games = json.loads(out)
    return [game | {"date": datetime.fromisoformat(game["date"]).timestamp()} for game in games]


def stored(name, part):
    return json.loads((HERE / "format-1" / f"{name}.json").read_text("utf-8"))[part]


@pytest.mark.parametrize("script", sorted(HERE.glob("scripts/*.txt")), ids=lambda path: path.stem)
def test_a_script_gives_the_released_states(script, capfd):
    play(script, capfd)


def test_the_format_1_folders_are_as_the_release_left_them():
    files = sorted(HERE.parent.glob("*/format-1/*/*"))
    sums = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(HERE.parent)}"
        for path in files
    ]
    assert sums == (HERE / "format-1.sha256").read_text().splitlines()


@pytest.mark.parametrize("lost", [None, "tablemate.db", "tablemate.journal"])
@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_opens_whole_even_from_one_copy(name, lost, capfd):
    shutil.copytree(HERE / "format-1" / name, "state")
    if lost:
        Path("state", lost).unlink()
    else:
        history = stored(name, "history")
        assert released_part(export(capfd), history) == history
    play(HERE / "format-1" / f"{name}.txt", capfd, "--state-dir", "state")
    history = stored(name, "history after the script")
    assert released_part(export(capfd), history) == history
