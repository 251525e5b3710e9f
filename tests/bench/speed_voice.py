"""Whether the host keeps up on a slow board, on a first evening in German."""

import os
import time
from contextlib import suppress
from pathlib import Path

from pi_app.audio.renderer import has_pico
from tests.bench.figures import Row, none
from tests.bench.speed_moments import held_back, throttled
from tests.bench.speed_rig import box, cpu_seconds
from tests.display.window.xvfb import x_server

NAMES = ("Jürgen", "Käthe", "Mia", "Oma", "Paul", "Sabine")
GAME = ("--game", "wombat", "--players", len(NAMES), "--roles")
# Each is chosen once, when it is next and on offer. Otherwise the big button goes on.
ANSWERS = ("towers-2", "count", "seat-1", "towers-3", "reveal")
LATEST_MS, LONGEST_SECONDS = 500, 600
# The kernel counts the time of ended processes in steps of this.
TICK = 1 / os.sysconf("SC_CLK_TCK")


def workers(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, listing.read_text().split())
    return found


def workers_seconds(pid):
    """Of the speech workers and their engines, running or ended."""
    ticks = 0
    for each, fields in ((pid, slice(13, 15)), *((it, slice(11, 15)) for it in workers(pid))):
        with suppress(OSError):
            stat = Path(f"/proc/{each}/stat").read_text().rpartition(")")[2]
            ticks += sum(map(int, stat.split()[fields]))
    return ticks * TICK


def with_what_is_left(process, server):
    """The worker has the lowest priority, so it gets what the box leaves of their share."""

    def used():
        return cpu_seconds(process) + cpu_seconds(server) + workers_seconds(process.pid)

    def send(number):
        for worker in workers(process.pid):
            with suppress(ProcessLookupError):
                os.killpg(worker, number)

    return held_back(send, used, TICK)


def play(program):
    """A table that hears the host out, and lets every clock run down, before it presses."""
    answers, give_up_at = list(ANSWERS), time.monotonic() + LONGEST_SECONDS
    while True:
        assert time.monotonic() < give_up_at, f"the game did not end: {program.report()}"
        time.sleep(1)
        (busy, lines), seen = program.ask("voice"), program.report()
        if busy or seen["ringing"]:
            continue
        if not answers and "rematch" in " ".join(seen["choices"]):
            return lines
        wanted = answers[0] if answers and answers[0] in seen["choices"] else seen["highlight"]
        program.press("big" if wanted == seen["highlight"] else "right")
        if answers and answers[0] == seen["highlight"]:
            answers.pop(0)


def voice(folder):
    assert has_pico(), "this part needs SVOX Pico: sudo apt install libttspico-utils"
    table = {"language": "de", "names": NAMES, "seconds": 15, "probe": "speed_voice_probe"}
    with (
        x_server(800, 480) as server,
        box(folder / "voice", *GAME, display=server.display, **table) as ours,
        throttled(ours.process, server),
        with_what_is_left(ours.process, server),
    ):
        lines = play(ours)
    late = [line["late"] for line in lines if line["late"] is not None]
    named = [line["named"] for line in lines if line.get("named") is not None]
    what = f"Lines dropped of {len(lines)}, in a first German game with a tenth of a core"
    yield none(what, len(lines) - len(late))
    yield Row(
        "… the latest", "ms", max(late), None, f"at most {LATEST_MS} ms", max(late) <= LATEST_MS
    )
    yield Row(
        f"… with their names, of {len(named)} that take one", "%", 100 * sum(named) / len(named)
    )
