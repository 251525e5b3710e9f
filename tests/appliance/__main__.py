"""Installs the committed project on a blank Debian, boots it in QEMU, and plays on it."""

import argparse
import contextlib
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.appliance import hardware, playing, system, upkeep
from tests.appliance.host import BUILD, LOG, PROJECT, Failure, check_host, run
from tests.appliance.machine import Machine
from tests.appliance.player import Player

# The longest first, so that they overlap with the rest.
CHECKS = {
    check.__name__: check
    for check in (
        playing.power_cuts,
        upkeep.upgrade,
        playing.watndat,
        playing.wombat,
        playing.watchdog,
        hardware.no_sound_card,
        hardware.moved_chip,
        hardware.late_screen,
        hardware.usb_controls,
        upkeep.commands,
        upkeep.trixie,
    )
}


def on_a_machine(check, installed):
    machine = Machine(BUILD / "runs" / check.__name__, system.kernel(), installed / "disk.img")
    player = Player(machine, installed / "root")
    try:
        check(player)
    finally:
        (machine.folder / "script.txt").write_text("\n".join(player.script))
        if machine.agent:
            with contextlib.suppress(Failure, OSError):
                machine.attempt("journalctl --unit 'tablemate*' | grep -v underrun", 30)
        machine.pull_the_plug()


def passes(name, source, installed):
    began, check, problem = time.monotonic(), CHECKS[name], ""
    try:
        if check is upkeep.trixie:
            check(source)
        else:
            on_a_machine(check, installed)
    except Exception as error:
        problem = f"\n     {error if isinstance(error, Failure) else repr(error)}"
    seconds = time.monotonic() - began
    verdict = "FAIL" if problem else "ok"
    print(f"{verdict:<4} {name:<13} {seconds:4.0f} s  {check.__doc__}{problem}", flush=True)
    return not problem


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.appliance", description=__doc__)
    parser.add_argument("checks", nargs="*", help=f"any of {', '.join(CHECKS)}; all by default")
    parser.add_argument("--revision", default="HEAD", help="the commit to install")
    parser.add_argument("--jobs", type=int, default=2, help="machines at once (default: 2)")
    options = parser.parse_args()
    if unknown := set(options.checks) - set(CHECKS):
        parser.error(f"there is no check {unknown.pop()}: choose from {', '.join(CHECKS)}")
    check_host()
    # Emulation keeps the processors busy for many minutes.
    os.nice(10)
    LOG.unlink(missing_ok=True)
    try:
        commit = run("git", "-C", PROJECT, "rev-parse", options.revision).stdout.strip()
        source, installed = system.checkout(commit), system.installed(commit)
    except Failure as error:
        sys.exit(f"The system could not be built: {error}")

    names = options.checks or list(CHECKS)
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = sum(pool.map(lambda name: passes(name, source, installed), names))
    print(f"{passed} of {len(names)} checks passed at {commit[:8]}.")
    print(f"Pictures, sound and logs: {BUILD / 'runs'}")
    return int(passed < len(names))


if __name__ == "__main__":
    sys.exit(main())
