import json
import shutil
from functools import cache
from pathlib import Path

import pytest

import pi_app.games
from pi_app.commands.cli import main
from pi_app.content import catalogue


@pytest.fixture(autouse=True)
def one_more_folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "play/dice_duel", tmp_path / "games" / "dice_duel")
    monkeypatch.setattr(pi_app.games, "__path__", [*pi_app.games.__path__, str(tmp_path / "games")])
    monkeypatch.chdir(tmp_path)
    # The box looks for games once, so this test gets a cache of its own.
    monkeypatch.setattr(catalogue, "_catalogue", cache(catalogue._catalogue.__wrapped__))


def test_a_folder_is_enough_for_home_settings_pause_undo_power_cuts_and_history(capfd):
    Path("settings.toml").write_text('names = ["Ada", "Bo"]\n[duel]\nseconds = 7\n')
    turn = "wait 2; press big; wait 9; choose seat-2; "
    Path("script").write_text(
        (
            "press big; wait 1; press big; shot home.png; choose duel; choose players-2; "
            "choose start; wait 1; press big; wait 3; power-cut; state; shot paused.png; "
            "press big; wait 6; choose seat-1; press back; wait 2; choose seat-2; "
            f"{turn} state; shot over.png; press menu; wait 2; choose rules; shot rules.png"
        ).replace("; ", "\n")
    )
    assert main(["simulate", "script", "--config", "settings.toml", "--state-dir", "state"]) == 0
    lines = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    paused, over = (line["state"] for line in lines if "state" in line)
    assert (paused["game"], paused["paused"], paused["seconds_left"]) == ("duel", True, 4)
    assert over["phase"] == "over"
    assert "A hit for Bo." in [line.get("say") for line in lines]
    assert main(["history", "--state-dir", "state"]) == 0
    assert "Dice Duel" in capfd.readouterr().out
