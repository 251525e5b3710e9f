"""Where the frozen files are, and how today's values are compared with them."""

import json
from datetime import datetime
from pathlib import Path

HERE = Path(__file__).parent
SECOND = HERE / "0c88dfa"
MANUAL = SECOND / "manual"
# These did not count for the evening then, and do now.
HOUSE_GAMES = ("charades", "rivers", "town-and-country")
EITHER_COPY = ["", "tablemate.db", "tablemate.journal"]


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def exported(name):
    """The games that 0c88dfa exported from its folder of this name."""
    games = read_json(SECOND / "exports" / f"{name}.json")
    return [game | {"date": datetime.fromisoformat(game["date"]).timestamp()} for game in games]


def _released_part(today, released):
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: _released_part(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(_released_part, today, released))
    return today


def assert_holds(today, released, where=""):
    """They are equal, but for keys that were added since."""
    part = _released_part(today, released)
    assert part == released, f"{where}\n  today: {part}\nreleased: {released}"


def assert_plays(box, script):
    """The script's first line has its options, and each `state` what the release printed."""
    lines = script.read_text("utf-8").splitlines()
    code, out = box.attempt("simulate", script, *lines[0].removeprefix("#").split())
    states = [line["state"] for line in map(json.loads, out.splitlines()) if "state" in line]
    pinned = [(n, line) for n, line in enumerate(lines, 1) if line.startswith("state")]
    for state, (number, line) in zip(states, pinned, strict=code == 0):
        released = json.loads(line.partition("#")[2])
        where = f"{script.name}, line {number}"
        gone = set(released.pop("choices", ())) - set(state["choices"])
        assert not gone, f"{where}: {gone} is not offered"
        if script.stem in HOUSE_GAMES:
            released.pop("champions", None)
        assert_holds(state, released, where)
    assert code == 0, box.errors
