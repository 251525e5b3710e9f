import pytest

from tests.marks import quick_first
from tests.play.mash import Masher


@pytest.mark.parametrize("seed", quick_first(3, range(10)))
def test_mashing_finds_no_crash_dead_end_or_wrong_score(seed):
    masher = Masher(seed)
    masher.run(1250)
    assert len(masher.visited) > 8
