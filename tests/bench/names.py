"""How many presses five new names take, from the page `table` to the set-up page.

The names are drawn at random from the box's own list. The player has five buttons, goes the
shorter way round, spells until the name is suggested, and then picks it. For four steps or more
they hold the arrow, which counts as one press, and let go a step late every third time.
"""

import sys
from random import Random
from statistics import mean

from pi_app.content.words import first_names
from pi_app.model.names import folded
from pi_app.model.records import Memory
from tests.play.table import MemoryStore, Table

TARGET = 90
DRAWS = 100
_HOLD_FROM = 4


class Speller:
    def __init__(self, language, dice, holds):
        # The page is offered once the box knows somebody. They are not here tonight.
        store = MemoryStore()
        store.remember(Memory(welcomed=True, language=language, regulars=("Somebody Else",)))
        self.table = Table(store=store.open)
        self.table.pick("watndat", "table")
        self.presses = 0
        self._buttons = self.table.controller.box.buttons
        self._dice = dice
        self._holds = holds

    def enter(self, names):
        for name in names:
            self._choose("new-name")
            self._spell(name)
        self._choose("done")
        self.table.pick("start")
        self.table.expect(names=list(names))
        self.table.close()
        return self.presses

    def _spell(self, name):
        letters = list(folded(name))
        while name not in (offered := self.table["suggestions"]) and letters:
            self._choose(f"key-{letters.pop(0)}")
        self._choose(f"suggest-{offered.index(name) + 1}" if name in offered else "done")

    def _choose(self, choice):
        while steps := self._steps_to(choice):
            arrow = "right" if steps > 0 else "left"
            self.table.wait(0.3)
            self.table.down(arrow)
            if self._holds and abs(steps) >= _HOLD_FROM:
                self._keep_holding(abs(steps) - 1 + (self._dice.random() < 1 / 3))
            self.table.up(arrow)
            self.presses += 1
        self.table.wait(0.6)
        self.table.press("big")
        self.presses += 1

    def _keep_holding(self, steps):
        """Gives up after a second in which nothing moves."""
        for _ in range(steps):
            before = self._buttons.highlight
            if not any(self._moves_from(before) for _ in range(20)):
                return

    def _moves_from(self, choice):
        self.table.wait(0.05)
        return self._buttons.highlight != choice

    def _steps_to(self, choice):
        ring = self._buttons.choices
        ahead = (ring.index(choice) - ring.index(self._buttons.highlight)) % len(ring)
        return min(ahead, ahead - len(ring), key=abs)


def presses(language, commonest, holds, draws=DRAWS):
    names = first_names(language)[:commonest]
    return [
        Speller(language, Random(-seed), holds).enter(Random(seed).sample(names, 5))
        for seed in range(1, draws + 1)
    ]


def main():
    missed = False
    for language in ("en", "de"):
        for commonest, drawn in ((None, "all names"), (200, "the commonest 200")):
            for holds in (True, False):
                counts = presses(language, commonest, holds)
                missed |= holds and max(counts) > TARGET
                print(
                    f"{language}, {drawn}, {'arrows held' if holds else 'taps only'}: "
                    f"mean {mean(counts):.0f}, worst {max(counts)}, "
                    f"{sum(count <= TARGET for count in counts)} of {DRAWS} within {TARGET}",
                    flush=True,
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
