import pytest

from tests.bench.kills import Series


@pytest.mark.slow
@pytest.mark.alone
def test_a_start_after_a_kill_finds_the_last_saved_step(tmp_path):
    series = Series(tmp_path, seed=1).run(kills=5, longest_play=0.6)
    assert series.faults == []
    assert series.counts["saves"] > 0
    assert series.counts["checked"] >= 3


def test_the_series_notices_a_lost_step(tmp_path):
    series = Series(tmp_path, seed=1)
    series.judge([["found", "a", 0, 0], ["asked", "b", 0], ["asked", "c", 0], ["saved", 1]], 1)
    assert series.allowed == ["b", "c"]
    series.judge([["found", "a", 0, 0]], 2)
    assert series.faults
