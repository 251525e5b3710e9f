"""Installs the committed project on a blank Debian, boots it in QEMU, and plays on it."""

import sys

from image.host import BUILD
from tests.appliance import hardware, playing, runner, sticks, system, upkeep
from tests.appliance.boards import Pc

RUNS = BUILD / "appliance/runs"
PACKAGE_OF = {
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "debootstrap": "debootstrap",
    "mke2fs": "e2fsprogs",
}
# The longest first, so that they overlap with the rest.
CHECKS = (
    playing.power_cuts,
    upkeep.upgrade,
    playing.watndat,
    playing.wombat,
    sticks.stick_kinds,
    playing.watchdog,
    hardware.no_sound_card,
    hardware.moved_chip,
    hardware.late_screen,
    hardware.usb_controls,
    upkeep.commands,
    upkeep.trixie,
)


def prepare(source):
    kernel, disk = system.kernel(), system.installed(source)

    def perform(check):
        if check is upkeep.trixie:
            check(source)
        else:
            runner.on_machine(check, Pc(RUNS / check.__name__, kernel, disk), source)

    return perform


if __name__ == "__main__":
    sys.exit(runner.main(__doc__, CHECKS, PACKAGE_OF, prepare, RUNS))
