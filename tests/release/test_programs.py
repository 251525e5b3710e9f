"""Programs written against the release. If one fails, mend the product, not the program."""

import json
from pathlib import Path

from msgspec.structs import replace

import pi_app.games
from pi_app.app import Wishes, stock_shelf
from pi_app.cli import main
from pi_app.config.settings import Pins
from pi_app.core.box import Box, Build
from pi_app.core.controller import Controller, Queue
from pi_app.core.events import Touch
from pi_app.core.records import Setup
from pi_app.hardware.mock import MockPanel
from tests.release.table import MemoryStore, Table, at_home, wombat


def test_a_third_game_in_a_folder_of_its_own(tmp_path, monkeypatch, capfd):
    folders = [*pi_app.games.__path__, str(Path(__file__).parent)]
    monkeypatch.setattr(pi_app.games, "__path__", folders)
    monkeypatch.chdir(tmp_path)
    Path("settings.toml").write_text('names = ["Ada", "Bo"]\n[duel]\nseconds = 7\n')
    Path("script").write_text(
        (
            "choose en; wait 2; choose volume-8; wait 2; choose duel; choose players-2; "
            "choose start; wait 2; press big; wait 3; power-cut; state; press big; wait 6; "
            "choose seat-1; press back; wait 2; choose seat-2; wait 2; press big; wait 9; "
            "choose seat-2; wait 4; state; shot over.png; press menu; wait 2; choose rules"
        ).replace("; ", "\n")
    )
    assert main(["simulate", "script", "--config", "settings.toml", "--state-dir", "state"]) == 0
    lines = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    paused, over = (line["state"] for line in lines if "state" in line)
    assert (paused["game"], paused["paused"], paused["seconds_left"]) == ("duel", True, 4)
    assert over["phase"] == "over"
    assert "A hit for Bo." in [line.get("say") for line in lines]
    assert main(["history", "--json", "--state-dir", "state"]) == 0
    (game,) = json.loads(capfd.readouterr().out)
    assert (game["game"], game["scores"], game["winners"]) == ("duel", [0, 2], [2])


def test_a_simulator_with_a_store_of_its_own():
    table = Table("watndat", 4, names=("Ada", "Bo", "Cy", "Di"))
    table.guess()
    table.power_cut()
    table.expect(phase="ready", chips=[1, 1, 1, 0])
    table.press("back")
    table.expect(chips=[0, 0, 0, 0])
    table.menu("redo")
    table.menu("finish", "yes")
    table.expect(phase="over", winners=[1, 2, 3])
    table.pick("rematch")
    table.guess()
    table.menu("abandon", "yes")
    table.power_cut()
    table.pick("hall-of-fame")
    table.expect(game=None, page="hall-of-fame")


def test_a_store_of_its_own_from_first_power_on_and_through_wombat():
    at_home().expect(page="home")
    table = wombat(5, roles="on", easy="off")
    table.build(0)
    table.vote()
    table.power_cut()
    table.build(0)
    table.expect(phase="over", winner="bad")


class OwnSpeakerAndSignals:
    """Exactly the released methods, with the released parameters."""

    def __init__(self):
        self.calls = []

    def play(self, sound):
        self.calls.append(("play", sound))

    def ring(self, tune):
        self.calls.append(("ring", tune))

    def say(self, line):
        self.calls.append(("say", line.key))

    def hush(self):
        pass

    def prepare(self, lines):
        pass

    def set_volume(self, volume):
        self.calls.append(("volume", volume))

    def tend(self, now, deadline):
        return None

    def close(self):
        pass

    def lamp(self, mode):
        self.calls.append(("lamp", mode))

    def buzz(self, millis):
        self.calls.append(("buzz", bool(millis)))


def test_a_box_with_a_speaker_and_signals_of_its_own():
    queue, own, screens, now = Queue(), OwnSpeakerAndSignals(), [], 0
    store = MemoryStore().open(queue.put)
    saved = replace(store.saved, memory=replace(store.saved.memory, volume=7))
    box = Box(stock_shelf(Wishes()), saved, Build(game=Setup("watndat", 3)), own, own, store)
    controller = Controller(box, queue, lambda: now, own, own, screens.append, lambda: None)
    panel = MockPanel(Pins(), controller.post, lambda: now)
    try:
        controller.start()
        now = 2000
        for down in (True, False):
            panel.drive("big", down)
            controller.turn()
        while controller.due <= 62_000:
            now = max(now + 1, controller.due)
            controller.turn()
        now = 65_000
        controller.turn(Touch("seat-3", now))
    finally:
        panel.close()
    assert box.report()["chips"] == [1, 1, 2]
    assert screens[-1] == box.screen()
    assert set(own.calls) >= {
        *(("volume", 7), ("play", "start"), ("ring", "bell"), ("say", "watndat.time_up")),
        *(("lamp", "pulse"), ("lamp", "flash"), ("buzz", True)),
    }
