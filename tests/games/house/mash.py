"""The masher on house games, with a scorekeeper of its own."""

import random

from pi_app.commands.simulate.simulator import Simulator
from pi_app.files.settings import Pins, Settings
from pi_app.files.user_files import UserFiles
from pi_app.model.decks import OwnGame
from pi_app.model.records import HouseRules, Setup
from tests.play.mash import Masher
from tests.play.table import MemoryStore, Table

KINDS = ("count", "guess", "bomb", "tally")
GOT, PASS, FOUL = 3, -1, -5


class HouseMasher(Masher):
    def __init__(self, seed):
        super().__init__(seed)
        dice, self.kind = random.Random(seed), KINDS[seed % 4]
        seconds = dice.choice([(15, 15), (5, 20), *[(0, 0)] * (self.kind in ("guess", "tally"))])
        end = dice.choice([("", 0), ("rounds", 1), ("turns", 3), ("target", 6)])
        words = dice.choice([(), ("Cat", "Dog")])
        points = GOT, PASS, FOUL
        self.rules = HouseRules(
            "Mine",
            self.kind,
            dice.random() < 0.5,
            (2, 8),
            seconds,
            *points,
            *end,
            seed % 3 == 0,
            words,
        )
        menu = {"language": dice.choice(["en", "de"])}
        settings = Settings(menu, pins=Pins(one_button=seed % 5 == 4))
        self.table = table = Table.__new__(Table)
        table.heard, files = (
            [],
            UserFiles(settings, own_games=(OwnGame("mine", self.rules, (self.rules.words,)),)),
        )
        setup = Setup("house-mine", dice.randint(2, 4))
        Simulator.__init__(table, files, MemoryStore().open, table.heard.append, setup, seed)
        self.state, self.scores_seen = table.state(), set()

    def check(self, act, button=None):
        before = self.state
        act()
        after = self.state = self.table.state()
        keys = {line["key"] for line in self.table.listen() if "key" in line}
        self.visited.add((after["game"], after["phase"], after["page"]))
        assert after["highlight"] in (None, *after["choices"])
        went_back = "redone" in keys or any("undo" in key for key in keys)
        assert not (went_back and after["lamp"] in ("pulse", "flash"))
        if not before["game"] == after["game"] == "house-mine":
            return
        old, new = before["scores"], after["scores"]
        self.scores_seen.add(tuple(old))
        if after["phase"] == "over":
            best = min(new) if self.rules.fewest_wins else max(new)
            level = [side for side, n in enumerate(new, 1) if n == best]
            assert after["winners"] == ([] if set(new) == {0} else level)
        if went_back or "restored" in keys:
            assert tuple(new) in self.scores_seen
        elif new != old and before["page"] == "game" and before["phase"] != "over":
            changes = {s: b - a for s, (a, b) in enumerate(zip(old, new, strict=True), 1) if a != b}
            assert changes in self.possible(before, button)

    def possible(self, before, button):
        """A hold completes in a wait, where no button is known."""
        side, highlight = before["turn_of"], before["highlight"] or ""
        if before["phase"] == "running":
            assert self.kind == "count"
            return [
                {side: {"big": GOT, "right": PASS, "left": FOUL, None: PASS - GOT}[button]},
                *[{side: GOT}] * (button is None),
            ]
        if self.kind in ("guess", "bomb"):
            return [{int(button if button and button.isdigit() else highlight[-1]): GOT}]
        return [
            {
                side: (1 if self.kind == "count" else GOT)
                * {"plus": 1, "minus": -1, "plus-5": 5}[highlight]
            }
        ]
