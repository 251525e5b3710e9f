"""Checks of the installer and the commands that look after a box."""

import os
import shutil

from image.host import BUILD, inside, require
from tests.appliance import system
from tests.appliance.hardware import sees_a_warning
from tests.appliance.machine import until
from tests.appliance.playing import history
from tests.appliance.system import CLONE

# Ahead of the running box, whose mere idling is hard work under emulation.
INSTALL = f"runuser -l pi -c 'cd {CLONE}; sudo nice -n -15 systemd/install.sh %s'"
INSTALL_SECONDS = 1500
NOT_THE_SERVICES = "find /var/lib/tablemate ! -user tablemate"
RELEASES = "ls -d /opt/tablemate/release-*"


def finish_a_game(player):
    player.start("watndat", 4)
    player.score_a_turn()
    player.press("menu")
    player.choose("finish", "yes", "home")


def commands(player):
    """doctor, history, export and import; broken settings; French speech."""
    machine = player.machine
    player.power_on()
    finish_a_game(player)
    player.checks(page="home")
    status, said = machine.attempt("tablemate run")
    require(status and "Traceback" not in said, f"a second box was not refused plainly: {said}")
    for _ in ("running", "stopped"):
        for command in ("sudo tablemate doctor", "tablemate doctor", "sudo tablemate history"):
            machine.shell(f"runuser -l pi -c '{command}'")
        require(len(history(machine)) == 1, "the history does not have the game")
        require(not machine.shell(NOT_THE_SERVICES), "a command left files of its own")
        machine.shell("systemctl stop tablemate")

    # The user's home folder is closed to the service, and the service's to the user.
    edit = "echo Igel >box/tablemate/words/ours.txt; echo Anna >>box/tablemate/names.txt"
    there_and_back = f"set -e; sudo tablemate export box; {edit}; yes | tablemate import box"
    said = machine.shell(f"runuser -l pi -c '{there_and_back}; tablemate doctor'")
    require("Igel" in said and "Anna" in said, f"the edits were not imported:\n{said}")
    machine.shell("rm /var/lib/tablemate/taken*.json")
    require(not machine.shell(NOT_THE_SERVICES), "a command left files of its own")

    machine.shell("printf '[watndat]\\nseconds = soon\\n' >/etc/tablemate/settings.toml")
    status, report = machine.attempt("tablemate doctor")
    require(status == 1 and "line 2" in report, f"doctor misses the mistake:\n{report}")
    machine.shell("systemctl start tablemate")
    player.script.append("power-cut")
    sees_a_warning(player)
    player.start("watndat", 4)
    player.checks(phase="ready")

    # French has few shipped clips, so the speech worker must run inside the hardened service.
    machine.shell("rm -rf /var/lib/tablemate/speech")
    player.change_settings('language = "fr"')
    rendered = "find /var/lib/tablemate -path '*/speech/*' -type f -size +0"
    until(lambda: machine.shell(rendered), "French speech", every=10)


def upgrade(player):
    """On the running box: a failed upgrade, a good one with --one-button, and uninstall."""
    machine = player.machine
    player.power_on()
    player.change_settings("[watndat]\nseconds = 45")
    finish_a_game(player)
    player.start("watndat", 4)
    player.score_a_turn()
    player.checks(phase="ready")
    games, release = history(machine), machine.shell(RELEASES)
    # Compiling every module takes minutes under emulation.
    machine.shell("printf '[install]\\ncompile = no\\n' >>/etc/pip.conf")

    # The worst case: all goes well until the new service is started.
    unit = f"{CLONE}/systemd/tablemate.service"
    machine.shell(f"sed -i.good 's/ run --boot/ run --no-such-option/' {unit}")
    status, said = machine.attempt(INSTALL % "", INSTALL_SECONDS)
    require(status and "service did not start" in said, f"the upgrade did not fail:\n{said}")
    require(machine.shell(RELEASES) == release, "the old release is not the only one")
    player.script.append("power-cut")
    player.checks(phase="ready")

    machine.shell(f"mv {unit}.good {unit}")
    said = machine.shell(INSTALL % "--one-button", INSTALL_SECONDS)
    require("Too little memory for Piper" in said, f"Piper on 512 MB:\n{said}")
    require(release not in machine.shell(RELEASES), "the old release is still there")
    settings = machine.shell("cat /etc/tablemate/settings.toml")
    require("seconds = 45" in settings and "one_button = true" in settings, settings)
    require(history(machine) == games, "the upgrade changed the history")
    chips = player.state["chips"]
    machine.pull_the_plug()
    player.power_on()
    # The simulation cannot change its buttons in mid-script, so it plays the same turn afresh.
    player.script = one_button_script(player, settings)
    player.checks(phase="ready", chips=chips)
    player.press("big", "big", "big")
    player.press("big", seconds=2)
    player.checks(phase="ready")

    machine.shell(INSTALL % "--uninstall")
    machine.shell("! pgrep -u tablemate && systemctl is-active getty@tty1")
    left = "find /etc /opt /usr/local /var/lib -iname '*tablemate*' -prune | grep -v service.d"
    kept = sorted(machine.shell(left).split())
    require(kept == ["/etc/tablemate", "/var/lib/tablemate"], f"uninstall left {kept}")
    machine.shell(INSTALL % "--uninstall --purge")
    machine.shell(f"! id tablemate && ! {left}")


def one_button_script(player, settings):
    player.restarted_with(settings)
    choices = ("en", "volume", "watndat", "players-4", "start")
    script = [step for _ in choices for step in ("hold big 2", "wait 3")]
    turn = ["press big", "wait 3"] * 3 + ["hold big 2", "wait 3"]
    return [*script, *turn, "power-cut"]


def trixie(source):
    """The installer on trixie, in a chroot: a desktop, lgpio both ways, Piper, a broken upgrade."""
    root = BUILD / "appliance/trixie"
    system.with_project("trixie", source, root)
    # So that a voice can be fetched wherever the host can.
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", root / "etc/ssl/host.crt")
    network = {k: v for k, v in os.environ.items() if k.lower().endswith(("_proxy", "_endpoint"))}
    network["SSL_CERT_FILE"] = "/etc/ssl/host.crt"
    python = "cd /tmp; /opt/tablemate/current/bin/python -c"

    def install(options="", check=True):
        return inside(root, f"{CLONE}/systemd/install.sh {options}", network, check=check)

    desktop = root / "etc/systemd/system/display-manager.service"
    desktop.symlink_to("/usr/lib/systemd/system/lightdm.service")
    done = install(check=False)
    require(done.returncode and "multi-user.target" in done.stdout, "no advice about the desktop")
    require(not (root / "opt/tablemate").exists(), "it began to install beside a desktop")
    desktop.unlink()

    require("Building lgpio from source" in install().stdout, "lgpio was not built")
    require(inside(root, "command -v gcc swig", check=False).returncode, "the compiler stayed")
    inside(root, f"{python} 'import sys, piper; assert sys.version_info[:2] == (3, 13)'")
    require(not inside(root, NOT_THE_SERVICES).stdout, "the voices are not the service's")
    inside(root, "systemctl is-enabled tablemate; systemd-analyze verify tablemate.service")

    # Debian has no python3-lgpio, so make the package that Raspberry Pi OS has from that build.
    inside(
        root,
        """cd /opt/tablemate/current/lib/*/site-packages
        install -D -t /tmp/deb/usr/lib/python3/dist-packages lgpio.py _lgpio.*
        cd /tmp; mkdir deb/DEBIAN
        printf '%s\\n' 'Package: python3-lgpio' 'Version: 0.2.2' 'Architecture: all' \\
            'Maintainer: none' 'Description: stand-in' >deb/DEBIAN/control
        dpkg-deb --build deb lgpio.deb; dpkg -i lgpio.deb""",
    )
    require("system's python3-lgpio" in install("--no-piper").stdout, "apt's lgpio was not used")

    release = inside(root, RELEASES).stdout
    inside(root, f"echo 'raise SystemExit(1)' >{CLONE}/pi_app/core/box.py")
    require(install("--no-piper", check=False).returncode, "a broken version was installed")
    require(inside(root, RELEASES).stdout == release, "the old release is not the only one")
    inside(root, "echo 'wait 1' | tablemate simulate -")
