"""Five minutes of random presses in mid-game, 200 times: can the game be had back?"""

import sys

from tests.play.child import Family, HouseFamily, game_comes_back

RUNS = 200

if __name__ == "__main__":
    any_lost = False
    for games, family in (("rulebook games", Family), ("house games", HouseFamily)):
        lost = [seed for seed in range(RUNS) if not game_comes_back(seed, family)]
        print(f"{RUNS - len(lost)} of {RUNS} {games} came back; lost: {lost}")
        any_lost |= bool(lost)
    sys.exit(any_lost)
