import io
import json
import os
import shutil
import subprocess
import sys
import tomllib
from datetime import datetime
from pathlib import Path

import pytest

from pi_app.commands.cli import main

ROOT = Path(__file__).parents[2]


class Commands:
    """The public commands, on the state folder `state`. These tests use nothing else of the box."""

    def __init__(self, capfd, monkeypatch):
        self._capfd, self._monkeypatch = capfd, monkeypatch
        self.said, self.errors = [], ""

    def attempt(self, *arguments, typed=""):
        """The exit code and the output."""
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        code = main([*map(str, arguments), "--state-dir", "state"])
        out, self.errors = self._capfd.readouterr()
        return code, out

    def run(self, *arguments, typed=""):
        code, out = self.attempt(*arguments, typed=typed)
        assert code == 0, self.errors or out
        return out

    def open(self, folder, without=""):
        """Puts a copy of a stored folder in place. SQLite's side files go with the database."""
        shutil.rmtree("state", ignore_errors=True)
        shutil.copytree(folder, "state", ignore=shutil.ignore_patterns(without and f"{without}*"))

    def play(self, steps, *options):
        """The states that the steps print. They are parted by semicolons, and 2 s lie between."""
        script = "".join(f"wait 2\n{step.strip()}\n" for step in steps.split(";"))
        out = self.run("simulate", "-", *options, typed=script)
        lines = [json.loads(line) for line in out.splitlines()]
        self.said = [line["say"] for line in lines if "say" in line]
        return [line["state"] for line in lines if "state" in line]

    def history(self):
        games = json.loads(self.run("history", "--json"))
        assert not self.errors
        return [game | {"date": datetime.fromisoformat(game["date"]).timestamp()} for game in games]

    def take(self, source):
        self.run("import", source, typed="y\n" * 20)

    def give(self, *options):
        """The folder that `export` writes on an empty stick."""
        shutil.rmtree("stick", ignore_errors=True)
        self.run("export", "stick", "--blank", *options)
        return Path("stick/tablemate")

    def settings(self, *options):
        """Those that are not at their default, and the regulars as `names`."""
        stick = self.give(*options)
        lines = (stick / "names.txt").read_text("utf-8-sig").splitlines()
        names = [line for line in lines if line and not line.startswith("#")]
        return tomllib.loads((stick / "settings.toml").read_text("utf-8-sig")) | {"names": names}

    def doctor(self):
        """The report. It is a process of its own, since the checks open the screen and sound."""
        silent = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", "pi_app", "doctor", "--state-dir", "state"]
        done = subprocess.run(command, env=os.environ | silent, capture_output=True, text=True)
        return done.stdout


@pytest.fixture
def box(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "no-settings"))
    return Commands(capfd, monkeypatch)
