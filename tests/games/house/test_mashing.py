import pytest

from tests.games.house.mash import HouseMasher
from tests.marks import quick_first


@pytest.mark.parametrize("seed", quick_first(4, range(20)))
def test_mashing_breaks_nothing(seed):
    masher = HouseMasher(seed)
    masher.run(500)
    assert ("house-mine", "running", "game") in masher.visited
