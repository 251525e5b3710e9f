"""Folders that version 1.0 left behind. Never make them anew: a new format gets new ones.

Each holds a finished game of both kinds, and an unfinished one of the kind it is named after.
"""

import json
import shutil
from pathlib import Path

import pytest

from pi_app.commands import cli
from pi_app.storage.folder import DATABASE, JOURNAL

NAMES = ["Ann", "Zoë", "美咲", "=1+1"]


@pytest.fixture(params=["whole", DATABASE, JOURNAL])
def tablemate(request, folder, capsys):
    """Either copy alone must do."""

    def run(kind, *arguments):
        if not folder.exists():
            shutil.copytree(Path(__file__).with_name("format-1") / kind, folder)
            (folder / request.param).unlink(missing_ok=True)
        assert cli.main([*map(str, arguments), "--state-dir", str(folder)]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def play(tablemate, tmp_path, request):
    def play(kind, *steps):
        """The state at the start and after each step."""
        script, settings = tmp_path / "script", tmp_path / "settings.toml"
        script.write_text("state\n" + "".join(f"{step}\nwait 2\nstate\n" for step in steps))
        settings.write_text(f"names = {json.dumps(NAMES)}")
        lines = map(
            json.loads, tablemate(kind, "simulate", script, "--config", settings).splitlines()
        )
        states = [line["state"] for line in lines if "state" in line]
        recovered = any("set aside" in notice for notice in states[0]["notices"])
        assert recovered == (request.node.callspec.params["tablemate"] != "whole")
        assert states[0]["names"][:4] == NAMES
        return states

    return play


def test_the_finished_games_are_all_there(tablemate):
    watndat, wombat = json.loads(tablemate("wombat", "history", "--json"))
    assert watndat["players"] == wombat["players"] == NAMES
    assert [turn["millis"] for turn in watndat["turns"]] == [7000, 12000]
    assert (watndat["scores"], watndat["winners"]) == ([2, 1, 2, 1], [1, 3])
    assert (wombat["teams"], wombat["team"]) == ({"good": 3, "bad": 0}, "good")
    assert "美咲  7.0 s" in tablemate("wombat", "history")


def test_wat_n_dat_plays_on(play, tablemate):
    steps = ("press big", "press big", "choose seat-1", "press menu", "choose finish", "choose yes")
    first, *_, last = play("watndat", *steps)
    assert (first["phase"], first["paused"], first["seconds_left"]) == ("running", True, 40)
    assert first["chips"] == [1, 1, 0, 1, 0]
    assert (last["phase"], last["winners"]) == ("over", [1, 4])
    games = json.loads(tablemate("watndat", "history", "--json"))
    assert [game["number"] for game in games] == [1, 2, 3]


def test_wat_n_dat_can_be_undone_to_its_start(play):
    last = play("watndat", *["press back"] * 6)[-1]
    assert (last["phase"], last["pair"], last["chips"]) == ("ready", [1, 2], [0] * 5)


def test_wombat_plays_on(play):
    first, *_, last = play("wombat", "press big", "wait 70", "choose towers-0")
    assert (first["paused"], first["seconds_left"]) == (True, 60)
    assert (first["bad"], first["still_in"]) == (1, [1, 3, 4])
    assert (last["phase"], last["winner"]) == ("over", "bad")


def test_wombat_can_be_undone_to_its_start(play):
    last = play("wombat", *["hold back 1"] * 10)[-1]
    assert (last["phase"], last["bad"], last["still_in"]) == ("deal", 0, [1, 2, 3, 4])
