"""Follows docs/extending.md to the letter in a copy of the project, and then gets it wrong."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pi_app.api import Outcome
from pi_app.games.watn_dat import GAME
from tests.marks import quick_first
from tests.play.table import Table

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/extending.md").read_text("utf-8")
FILES = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", GUIDE, re.M | re.S))
DIFFS = dict(re.findall(r"^In `(\S+)`.*:\n\n```diff\n([^`]*)```", GUIDE, re.M))
RULES = "pi_app/games/rhymes/game.py"
ENGLISH = "pi_app/games/rhymes/text/phrases.en.toml"
TURN = "wait 2; press big; wait 12; choose seat-2; "


@pytest.fixture
def project(tmp_path):
    for folder in ("pi_app", "assets"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("voice"))

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")

    def run(*arguments, script=""):
        return subprocess.run(
            [sys.executable, *arguments],
            input=script.replace("; ", "\n"),
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
            timeout=60,
        )

    def play(options, script):
        done = run("-m", "pi_app", "simulate", "-", *options.split(), script=f"{script}state")
        assert done.returncode == 0, done.stderr
        *heard, last = map(json.loads, done.stdout.splitlines())
        return last["state"], [line.get("say") or line.get("sound") for line in heard]

    def spoil(name, old, new):
        assert old in FILES[name]
        write(name, FILES[name].replace(old, new))

    def doctor():
        done = run(
            "-c", "from pi_app.reports.doctor.stored import check_games; print(check_games())"
        )
        return done.stdout or done.stderr.splitlines()[-1]

    for name, text in FILES.items():
        write(name, text)
    play.write, play.spoil, play.doctor = write, spoil, doctor
    return play


@pytest.mark.slow
def test_the_guides_game_plays_through_a_pause_and_a_power_cut(project):
    paused = "press big; wait 2; power-cut; press big; wait 10; choose seat-2; "
    state, heard = project("--game rhymes --players 3", paused + TURN)
    assert (state["phase"], state["points"], state["notices"]) == ("over", [0, 2, 0], [])
    assert {"Player 2 has one point.", "Player 2 has 2 points.", "Time is up!"} <= set(heard)
    assert project.doctor().startswith("rhymes, watndat, wombat; in en, de (")


def test_the_guides_page_opens_from_the_menu_and_sets_the_volume(project):
    for name, diff in DIFFS.items():
        text = (ROOT / name).read_text("utf-8")
        for change in diff.strip("\n").split("\n@@\n"):
            lines = [line[1:] for line in change.split("\n")]
            assert text.count(lines[-1]) == 1
            text = text.replace(lines[-1], "\n".join(lines))
        project.write(name, text)
    script = "press menu; choose bedtime; choose asleep; choose settings; choose volume; "
    state, heard = project("--game watndat --players 4", script)
    assert state["highlight"] == "volume-3" and "Is anybody asleep?" in heard


def test_the_guides_language_plays_with_its_plurals_and_words_and_english_for_the_rest(project):
    project.write("settings.toml", 'language = "Polish"')
    fix = "press menu; choose fix-score; choose seat-1; choose plus; choose done; "
    state, heard = project(
        "--config settings.toml",
        "choose pl; choose volume-10; choose watndat; choose players-3; choose words; "
        "choose start; hold left 1; press big; wait 62; choose seat-3; wait 2; "
        f"press menu; choose finish; choose yes; {fix * 4}",
    )
    assert state["winners"] == [1]
    assert {"Koniec czasu!", "Ma 2 żetony.", "Ma 5 żetonów."} <= set(heard)
    assert "Player 3 got it!" in heard


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    quick_first(
        2,
        [
            (RULES, "GOAL = 2", "GOAL = = 2", "SyntaxError"),
            (RULES, "GOAL = 2", "GOAL = 2 / 0", "game.py, line 5: ZeroDivisionError"),
            (RULES, "def recap", "def summary", "recap"),
            (RULES, "range(2, 7)", "range(2, 70)", "players must be"),
            (RULES, "    moves = MOVES\n", "", "moves"),
            (RULES, 'id = "rhymes"', 'id = "settings"', "its id must be"),
            (RULES, "words.seat(n)", "words.chair(n)", "chair"),
            (RULES, '(WHO, "seat")', '(WHO, "seat-1")', "a verb has no number"),
            (ENGLISH, "title =", "name =", "lack title"),
            (ENGLISH, "{n} points", "{count} points", "say.points must be text"),
            (ENGLISH, "[say]", "[say", "phrases.en.toml"),
        ],
    ),
)
@pytest.mark.slow
def test_a_broken_game_is_set_aside_and_the_others_play(project, name, old, new, cause):
    project.spoil(name, old, new)
    state, _ = project("--game watndat --players 3", "")
    assert (state["phase"], len(state["notices"])) == ("ready", 1)
    assert cause in project.doctor()


def test_a_game_without_beat_or_unpause_still_runs_down_and_rings(project):
    project.spoil(RULES, '    (THINKING, "beat"): beat,\n', "")
    state, heard = project(
        "--game rhymes --players 2", "press big; wait 3; press back; press big; wait 8; "
    )
    assert (state["seconds_left"], heard[-2:]) == (0, ["alarm", "Time is up!"])


def test_a_missing_phrase_never_costs_the_alarm(project):
    project.spoil(RULES, 'Phrase("time_up")', 'Phrase("rhymes.stop")')
    project.write("settings.toml", 'language = "de"')
    _, heard = project("--game rhymes --players 2 --config settings.toml", TURN)
    assert heard[2:4] == ["alarm", "Die Zeit ist abgelaufen!"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    quick_first(
        1,
        [
            ("assets/languages/pl.toml", "name =", "nmae ="),
            ("assets/phrases/show.pl.toml", "{n}", "{numer}"),
            ("assets/phrases/show.pl.toml", "[show]", "[show"),
        ],
    ),
)
def test_a_broken_language_file_is_named_and_the_box_plays(project, name, old, new):
    project.spoil(name, old, new)
    state, _ = project("", "press left; press big; wait 1; press big; ")
    assert state["page"] == "home"
    assert name in project.doctor()


def test_a_beat_that_leaves_the_clock_alone_does_not_hang_the_box(monkeypatch):
    monkeypatch.setitem(GAME.moves, ("running", "beat"), lambda state, move: Outcome(state))
    table = Table("watndat")
    table.press("big")
    table.wait(61)
    assert table.times("alarm") == [60]


def test_the_doctor_names_a_misspelt_key(project):
    project.spoil("assets/phrases/show.pl.toml", "player =", "plaier =")
    assert "pl: English has no [show] plaier" in project.doctor()


def test_a_game_finished_in_a_pause_is_not_left_paused(project):
    finish = 'lambda state, _: Outcome(replace(state, phase="over", clock=None))'
    project.spoil(RULES, "MOVES = {", f'MOVES = {{(THINKING, "finish-game"): {finish},')
    script = "press big; wait 2; press menu; choose finish; choose yes; "
    assert "rematch" in project("--game rhymes --players 2", script)[0]["choices"]
