"""Checks that the dependencies, extras included, resolve for a 64-bit Pi.

Run as `python -m tests.appliance.resolve`. It uses uv, because pip would evaluate the
dependencies' markers for this computer instead of the Pi.
"""

import subprocess
import sys
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"
# Each release's Python and C library.
SYSTEMS = {
    "bookworm": ("3.11", "aarch64-manylinux_2_36"),
    "trixie": ("3.13", "aarch64-manylinux_2_40"),
}


def resolve(python, platform):
    """Only ready-made wheels count, but for RPi.GPIO, which has never had any."""
    options = f"""--all-extras --python-version {python} --python-platform {platform}
        --only-binary :all: --no-binary rpi-gpio --no-header --no-annotate --quiet"""
    command = [sys.executable, "-m", "uv", "pip", "compile", PYPROJECT, *options.split()]
    return subprocess.run(command, capture_output=True, text=True)


def main():
    failed = False
    for name, (python, platform) in SYSTEMS.items():
        done = resolve(python, platform)
        failed |= done.returncode != 0
        verdict = "FAILED" if done.returncode else "ok"
        print(f"{verdict}: {name}, Python {python}, {platform}")
        print(" ", done.stderr if done.returncode else " ".join(done.stdout.split()))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
