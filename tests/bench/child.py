"""Five minutes of random presses in mid-game, 200 times: can the game be had back?"""

import sys

from tests.play.child import game_comes_back

RUNS = 200

if __name__ == "__main__":
    lost = [seed for seed in range(RUNS) if not game_comes_back(seed)]
    print(f"{RUNS - len(lost)} of {RUNS} games came back; lost: {lost}")
    sys.exit(bool(lost))
