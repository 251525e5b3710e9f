"""`pi_app.api`, and the game and language of the manual of 0c88dfa. The interface may only grow."""

import inspect
import json
import os
import shutil
import subprocess
import sys
import tomllib
from inspect import Parameter
from pathlib import Path

import pytest

from pi_app import api
from tests.release.pinned import MANUAL, SECOND, assert_holds, read_json

ROOT = Path(__file__).parents[2]
API = read_json(SECOND / "api.json")
# The box no longer calls this. A game that defines it still plays.
del API["Game"]["methods"]["pictures"]
# No game could fill `medals`, because `Medal` was never in the interface.
API["Winners"] = {part: names.rpartition(" medals")[0] for part, names in API["Winners"].items()}
SOUNDS = "press move undo start half tick pulse stop score miss call point win verdict flip bed"


def notation(function):
    """The parameters, written as in api.json."""
    marks = {
        Parameter.VAR_POSITIONAL: "*",
        Parameter.VAR_KEYWORD: "**",
        Parameter.KEYWORD_ONLY: ":",
    }
    return [
        marks.get(it.kind, "") + it.name + ("" if it.default is it.empty else "=")
        for it in inspect.signature(function).parameters.values()
        if it.name != "self"
    ]


def broken_parameters(function, released):
    """Each keeps its place and its default, and new ones follow them and are optional."""
    today, released = notation(function), released.split()
    kept, added = today[: len(released)], today[len(released) :]
    kept += [""] * (len(released) - len(kept))
    changed = [old for old, new in zip(released, kept, strict=True) if new not in (old, f"{old}=")]
    return changed + [new for new in added if not (new.endswith("=") or new.startswith("*"))]


def test_every_name_takes_the_same_calls():
    assert not [name for name in API if not hasattr(api, name)]
    broken = {}
    for name, released in API.items():
        found = getattr(api, name)
        if "call" in released:
            broken[name] = broken_parameters(found, released["call"])
        for method, call in released.get("methods", {}).items():
            broken[f"{name}.{method}"] = broken_parameters(getattr(found, method), call)
    assert not {name: parameters for name, parameters in broken.items() if parameters}


def test_every_class_keeps_its_attributes_and_asks_for_no_more_methods():
    for name, released in API.items():
        found = getattr(api, name)
        if inspect.isclass(found):
            present = {*dir(found), *inspect.get_annotations(found)}
            assert set(released.get("attributes", "").split()) <= present, name
            required = set(getattr(found, "__abstractmethods__", ()))
            assert required <= set(released.get("abstract", "").split()), name


def test_the_constants_that_the_manual_spells_out():
    assert (api.OVER, api.SECOND) == ("over", 1000)
    assert {"all", "easy", "own"} <= set(api.DECKS)


def test_the_sounds_and_phrases_that_games_borrow_from_the_box():
    sounds = {path.stem for path in (ROOT / "assets/sounds").iterdir()}
    assert set(SOUNDS.split()) <= sounds
    files = [
        tomllib.loads(path.read_text("utf-8")) for path in ROOT.glob("assets/phrases/*.en.toml")
    ]
    for part, keys in read_json(SECOND / "phrases.json").items():
        assert set(keys.split()) <= {key for file in files for key in file.get(part, ())}


@pytest.fixture
def simulate(tmp_path):
    """In a copy of the project, to which the manual's files have been added."""
    for folder in ("pi_app", "assets"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("voice"))
    shutil.copytree(MANUAL / "extending", tmp_path, dirs_exist_ok=True)

    def simulate(options, steps):
        done = subprocess.run(
            [sys.executable, "-m", "pi_app", "simulate", "-", *options.split()],
            input=f"{steps}; state".replace("; ", "\nwait 2\n"),
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stderr) == (0, "")
        *heard, last = map(json.loads, done.stdout.splitlines())
        return last["state"], {line.get("say") for line in heard}

    return simulate


def test_the_manuals_game(simulate, tmp_path):
    (tmp_path / "settings.toml").write_text('names = ["Ada", "Bo"]\n[rhymes]\nseconds = 7')
    state, heard = simulate(
        "--game rhymes --players 3 --config settings.toml",
        "press big; power-cut; press big; wait 4; choose seat-1; press back; choose seat-2; "
        "press big; wait 6; choose seat-2",
    )
    assert_holds(state, {"phase": "over", "points": [0, 2, 0], "notices": []})
    assert {"Time is up!", "Going back.", "Bo has one point.", "Bo has 2 points."} <= heard


def test_the_manuals_language(simulate, tmp_path):
    (tmp_path / "settings.toml").write_text('language = "Polish"')
    fix = "; press menu; choose fix-score; choose seat-1; choose plus; choose done"
    state, heard = simulate(
        "--config settings.toml",
        "choose pl; choose volume-10; choose watndat; choose players-3; choose words; "
        "choose start; hold left 1; press big; wait 62; choose seat-3; "
        f"press menu; choose finish; choose yes{fix * 4}",
    )
    assert_holds(state, {"winners": [1], "notices": []})
    assert {"Koniec czasu!", "Ma 2 żetony.", "Ma 5 żetonów."} <= heard
    assert any(word in str(heard) for word in ("dom", "drabina", "żaglówka"))
