"""Checks with USB sticks, for an installed box and a flashed one alike."""

import shlex

from image.host import require
from tests.appliance.machine import until
from tests.appliance.stick import Stick

LINKS = "/run/tablemate-sticks"
MOUNTED = "findmnt --list --noheadings --types vfat,exfat,fuseblk | grep /run/tablemate-mounts"
# Not in ASCII, nor in any one of FAT's code pages.
LIST = "Wörter 词.txt"


def as_the_service(machine, script):
    """On the stick, with the service's user and its view of the mounts."""
    enter = f"nsenter --mount --target {machine.service('MainPID')}"
    user = "setpriv --reuid tablemate --regid tablemate --clear-groups"
    return machine.attempt(f"{enter} {user} sh -ec {shlex.quote(f'cd {LINKS}/*/; {script}')}")


def offered(player, stick, *options):
    player.plug_in(stick, *options)
    player.checks(page="stick")


def pull_when_idle(player, stick):
    """The system must have let go of it by itself."""
    machine = player.machine
    until(lambda: machine.attempt(MOUNTED)[0], "the idle stick to be unmounted", 30)
    pull(player)
    require(stick.is_clean(), f"the {stick.kind} stick needs a repair")


def pull(player):
    player.pull_out()
    left = f"find {LINKS} /run/tablemate-mounts -mindepth 1 -maxdepth 1"
    until(lambda: not player.machine.attempt(left)[1], "the pulled stick to be cleared away", 60, 1)


def give(player, stick):
    player.choose("give")
    player.checks(page="stick-done")
    stick.was_given_to = True
    pull_when_idle(player, stick)


def mounts_safely(player, stick):
    """Writable for the service, with any name; and again after being pulled while in use."""
    machine = player.machine
    offered(player, stick)
    status, said = as_the_service(
        machine, f"echo Igel >'{LIST}'; sync '{LIST}' .; findmnt --noheadings -o OPTIONS -T ."
    )
    require(not status, f"the service cannot write to {stick.kind}: {said}")
    options = set(said.splitlines()[-1].split(","))
    require({"nosuid", "nodev", "noexec"} <= options, f"{stick.kind} is mounted with {options}")
    holder = f"cd {LINKS}/*/; echo half >open.txt; sync; sleep 20 >>open.txt 2>&1 &"
    machine.shell(holder)
    pull(player)
    offered(player, stick)
    status, said = as_the_service(machine, f"ls; touch again; cat '{LIST}'")
    require(not status and LIST in said and "Igel" in said, f"after an unclean pull: {said}")
    machine.shell("test -z \"$(dmesg | grep 'not properly unmounted')\"")


def stick_kinds(player):
    """FAT32, exFAT and NTFS are given to; one was in at boot, one is locked, one is unknown."""
    machine = player.machine
    fat = Stick(machine.folder)
    player.power_on(meanwhile=lambda: machine.plug_in(fat))
    player.simulate_stick(fat)
    player.checks(page="stick")
    give(player, fat)
    require("[pins]" in fat.read("tablemate/settings.toml"), "the settings were not given")

    others = Stick(machine.folder, "exfat", partitioned=False), Stick(machine.folder, "ntfs")
    for stick in others:
        offered(player, stick)
        give(player, stick)
    for stick in (fat, *others):
        mounts_safely(player, stick)
        machine.shell(f"test -s {LINKS}/*/tablemate/README.txt")
        pull(player)

    offered(player, fat, "readonly=on")
    status, said = as_the_service(machine, "cat tablemate/README.txt >/dev/null; touch new")
    require(status and "Read-only" in said, f"a locked stick: {said}")
    pull(player)

    machine.plug_in(Stick(machine.folder, "ext4"))
    until(lambda: machine.attempt(f"find {LINKS} -xtype l | grep .")[0] == 0, "a dead link", 60, 1)
    pull(player)
    require(machine.service("NRestarts") == "0", "the service crashed")
