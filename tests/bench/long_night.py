"""Twelve simulated hours of play, with flat memory, threads and open files."""

import sys
import tempfile
from pathlib import Path

from tests.play.long_night import Usage, night

# From the second quarter to the fourth; the first fills the caches.
ALLOWED = Usage(megabytes=2, python_blocks=5000, threads=0, open_files=0)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="tablemate-night-") as folder:
        quarters = list(night(Path(folder), 12, (1920, 1080)))
    print(f"{'after hours':<16}{3:>10}{6:>10}{9:>10}{12:>10}  allowed from 6 to 12")
    grown = False
    for name, allowed, *values in zip(Usage._fields, ALLOWED, *quarters, strict=True):
        grew = values[3] - values[1] > allowed
        grown |= grew
        figures = "".join(f"{value:10.6g}" for value in values)
        print(f"{name:<16}{figures}  +{allowed:<6}{'MISSED' if grew else 'ok'}")
    sys.exit(grown)
