"""The installed program, away from the checkout, has all it needs."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]

BUILD = "wait 2\npress big\nwait 97\nchoose towers-3\nwait 2\n"
EVENING = (
    "press big\nwait 1\npress big\nchoose watndat\nchoose players-8\nchoose words\nchoose start\n"
    + "wait 2\nhold left 1\npress big\nwait 60\nwait 2\nchoose nobody\n" * 4
    + "wait 2\nchoose finish\nstate\nchoose home\nchoose wombat\nchoose players-4\nchoose start\n"
    + f"choose start\n{BUILD}choose skip\nchoose nobody\n{BUILD}state\nshot won.png\n"
)


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, PROJECT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not (PROJECT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{PROJECT.as_uri()}"


@pytest.mark.parametrize(
    "source", [wheel, pytest.param(git_url, marks=[pytest.mark.needs("git"), pytest.mark.slow])]
)
@pytest.mark.slow
def test_an_installed_box_plays_both_games(source, tmp_path):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, source(tmp_path)], check=True)

    def run(*command, **more):
        env = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True, **more)

    assets = Path(run(sys.executable, "-c", "from pi_app.paths import ASSETS; print(ASSETS)")[:-1])
    assert assets == site / "pi_app" / "assets"
    for folder in ("phrases", "sounds", "voice", "words"):
        assert any((assets / folder).iterdir())
    lines = run(sys.executable, site / "bin" / "tablemate", "simulate", "-", input=EVENING)
    states = [line["state"] for line in map(json.loads, lines.splitlines()) if "state" in line]
    assert [(s["game"], s["phase"]) for s in states] == [("watndat", "over"), ("wombat", "over")]
    assert (tmp_path / "won.png").stat().st_size > 10_000
