"""Copies the kernel's device trees for the Pi, and changes what the box needs changed."""

import shutil
from pathlib import Path

from image.host import run

GRAPHICS_POOL = "/reserved-memory/linux,cma"
# A Pi 3 needs about 60 MiB of it at 1080p, and the kernel's trees give 64.
GRAPHICS_POOL_BYTES = 128 << 20
PINS = "/soc/gpio@7e200000"
# With these, the pin driver keeps pins for itself: on the Zero 2 W, GPIO 4 to 11, which include
# the arrow buttons. A driver that allows one owner a pin would then refuse them to the box.
PIN_CLAIMS = ("pinctrl-0", "pinctrl-names")


def copy_trees(source: Path, folder: Path) -> None:
    for pattern in ("bcm2837-*.dtb", "bcm2711-*.dtb"):
        for tree in source.glob(pattern):
            adapt(shutil.copy(tree, folder))
    # Some firmware asks for the Zero 2 W's by this name.
    shutil.copy(folder / "bcm2837-rpi-zero-2-w.dtb", folder / "bcm2837-rpi-zero-2.dtb")


def adapt(tree: str | Path) -> None:
    # Not `cma=` in cmdline.txt, which would drop the Pi 4's limit on where the pool may lie.
    run("fdtput", "--type", "u", tree, GRAPHICS_POOL, "size", GRAPHICS_POOL_BYTES)
    for name in run("fdtget", "--properties", tree, PINS).stdout.split():
        if name in PIN_CLAIMS:
            run("fdtput", "--delete", tree, PINS, name)
