import sys

import pytest

from tests.bench.long_night import ALLOWED
from tests.play.long_night import night


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="counts open files in /proc")
def test_game_after_game_leaves_no_thread_file_or_memory_behind(tmp_path):
    quarters = list(night(tmp_path, 1, (480, 320)))
    # The first half fills the caches.
    assert quarters[-1].python_blocks - quarters[1].python_blocks <= ALLOWED.python_blocks
    assert quarters[-1].threads <= quarters[0].threads
    assert quarters[-1].open_files <= quarters[0].open_files
