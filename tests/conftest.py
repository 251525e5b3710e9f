import os
import shutil

import pytest

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def pytest_runtest_setup(item):
    wanted = [program for marker in item.iter_markers("needs") for program in marker.args]
    if missing := [program for program in wanted if not shutil.which(program)]:
        reason = f"not installed: {', '.join(missing)}"
        if os.environ.get("CI") == "true":
            pytest.fail(f"{reason}, and CI requires every test to run")
        pytest.skip(reason)
