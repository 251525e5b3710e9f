"""A million random steps, or as many as the first argument says."""

import sys
from multiprocessing import Pool

from tests.games.house.mash import HouseMasher
from tests.play.mash import Masher

STEPS_A_SEED = 5000


def mash(seed):
    masher = Masher(seed) if seed % 3 else HouseMasher(seed // 3)
    try:
        masher.run(STEPS_A_SEED)
    except Exception as error:
        error.add_note(f"seed {seed}, at {masher.state}")
        raise
    return masher.visited


if __name__ == "__main__":
    seeds = int(sys.argv[1] if sys.argv[1:] else 1_000_000) // STEPS_A_SEED
    with Pool() as pool:
        visited = set().union(*pool.imap_unordered(mash, range(seeds)))
    print(
        f"{seeds * STEPS_A_SEED:,} random steps on {seeds} seeds reached {len(visited)} "
        "combinations of phase and page, with no crash, dead end or wrong score."
    )
