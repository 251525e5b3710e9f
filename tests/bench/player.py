"""A seeded player for the real program."""

import random
import time


class Player:
    """Plays whatever the screen offers, and wanders through the menus now and then."""

    # These end the run, or trap a player who only taps, or make every clock long.
    AVOIDED = ("shut-down", "test", "encoder", "seconds", "watndat-seconds", "wombat-seconds")
    FAVOURED = ("watndat", "wombat", "start", "home", "continue", "count")
    # After this many presses a game is given up for the other one.
    PATIENCE = 100

    def __init__(self, program, seed):
        self._program, self._dice = program, random.Random(seed)
        self._seen = program.report()
        self._since_home = 0
        self.presses = []

    def press(self, button):
        self._seen = self._program.press(button)
        self._since_home += 1
        if "sound_ms" in self._seen:
            self.presses.append(self._seen)

    def move(self):
        seen = self._seen = self._program.report()
        choices = [choice for choice in seen["choices"] if choice not in self.AVOIDED]
        if "hall-of-fame" in choices:
            self._since_home = 0
        bored = self._since_home > self.PATIENCE
        way_out = [choice for choice in ("home", "abandon", "yes") if choice in choices]
        luck = self._dice.random()
        if seen["running"]:
            time.sleep(0.3)
            if luck < 0.3:
                self.press("big")
        elif bored and way_out:
            self._choose(way_out[0])
        elif bored or luck < 0.04:
            self.press("menu")
        elif luck < 0.1 or len(choices) > 12:
            self.press("back")
        elif choices:
            likely = (*self.FAVOURED, seen["highlight"], "resume" if "rules" in choices else None)
            weights = [15 if choice in likely else 1 for choice in choices]
            self._choose(self._dice.choices(choices, weights)[0])
        else:
            self.press("big")

    def _choose(self, choice):
        for _ in range(len(self._seen["choices"]) + 1):
            if self._seen["highlight"] == choice:
                self.press("big")
                return
            self.press("right")
