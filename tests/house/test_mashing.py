import pytest

from tests.house.mash import HouseMasher


@pytest.mark.parametrize("seed", range(20))
def test_mashing_breaks_nothing(seed):
    masher = HouseMasher(seed)
    masher.run(500)
    assert ("house-mine", "running", "game") in masher.visited
