"""All of `make bench`. Exits non-zero if any target is missed."""

import os
import subprocess
import sys
import time

from tests.bench import speed


def part(name, *arguments, **options):
    return subprocess.Popen([sys.executable, "-m", f"tests.bench.{name}", *arguments], **options)


def main():
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    began = time.monotonic()
    failed = [part("speed", *speed.TIMED).wait(), part("store").wait()]
    # Nothing is timed for memory, and the sound's boxes run side by side anyway.
    with part("speed", "memory", stdout=subprocess.PIPE, text=True) as memory:
        failed.append(part("sound").wait())
        print(memory.stdout.read(), end="")
    failed.append(memory.returncode)
    verdict = "A target was missed, or a part failed" if any(failed) else "Every target was met"
    print(f"{verdict}, in {(time.monotonic() - began) / 60:.1f} minutes.", file=sys.stderr)
    return int(any(failed))


if __name__ == "__main__":
    sys.exit(main())
