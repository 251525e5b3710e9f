"""systemd/stick.sh, with stand-ins for the programs that know the hardware."""

import os
import subprocess

import pytest

from image.host import PROJECT

STAND_INS = {
    "udevadm": """case "$*" in *FS_TYPE*) echo "$FS" ;; *FS_VERSION*) echo FAT32 ;;
        *) echo "$PART" ;; esac""",
    "od": 'echo " ${FLAGS:-0}"',
    **dict.fromkeys(("fsck.vfat", "fsck.exfat"), 'touch "$TABLEMATE_RUN/mended"; exit 1'),
    "lsblk": 'case "$*" in *PKNAME*) echo sda ;; *) printf "%s\\n" "$MOUNTS" ;; esac',
    "findmnt": '[ "$IN_FSTAB" ]',
    "id": "echo 990",
    "systemd-mount": """echo "$@" >"$TABLEMATE_RUN/asked"
        for folder; do :; done; [ ! "$DAMAGED" ] && chmod 755 "$folder\"""",
    "systemd-escape": "echo unit",
    "systemctl": "true",
}


class Box:
    def __init__(self, folder):
        self.folder, self.block = folder, folder / "class/block/sda1"
        self.block.mkdir(parents=True)
        (self.block / "ro").write_text("0\n")
        for name, script in STAND_INS.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)

    def run(self, verb, **facts):
        """Returns the links that the program would find."""
        env = {"PATH": f"{self.folder}:{os.environ['PATH']}", "INVOCATION_ID": "7", "FS": "vfat"}
        env |= dict.fromkeys(("TABLEMATE_RUN", "TABLEMATE_SYS"), str(self.folder))
        command = ["sh", PROJECT / "systemd/stick.sh", verb, "sda1"]
        subprocess.run(command, env=env | facts, check=True)
        return list(self.folder.glob("tablemate-sticks/*"))

    @property
    def options(self):
        asked = (self.folder / "asked").read_text()
        return set(asked.partition("--options=")[2].split()[0].split(","))


@pytest.fixture
def box(tmp_path):
    return Box(tmp_path)


@pytest.mark.parametrize("kind", ["vfat", "exfat", "ntfs"])
def test_a_stick_is_the_services_and_runs_nothing(box, kind):
    (link,) = box.run("plug", FS=kind, MOUNTS="/media/other")
    assert link.is_symlink() and link.is_dir()
    assert {"nosuid", "nodev", "noexec", "uid=990"} <= box.options and "ro" not in box.options
    assert box.run("pull") == []
    assert not list(box.folder.glob("tablemate-mounts/*"))


def test_a_stick_can_be_unmounted_while_a_file_is_open_on_it(box):
    box.run("plug")
    assert "--property=LazyUnmount=yes" in (box.folder / "asked").read_text().split()


def test_a_locked_stick_is_mounted_read_only(box):
    (box.block / "ro").write_text("1\n")
    box.run("plug", FLAGS="1")
    assert "ro" in box.options and not (box.folder / "mended").exists()


@pytest.mark.parametrize(
    ("kind", "flags", "mended"),
    [("vfat", "0", False), ("vfat", "1", True), ("exfat", "1", False), ("exfat", "2", True)],
)
def test_only_a_stick_that_was_pulled_in_use_is_mended(box, kind, flags, mended):
    (link,) = box.run("plug", FS=kind, FLAGS=flags)
    assert link.is_dir() and (box.folder / "mended").exists() == mended


@pytest.mark.parametrize("facts", [{"FS": "ext4"}, {"FS": ""}, {"DAMAGED": "yes"}])
def test_a_stick_that_cannot_be_read_leaves_a_dead_link(box, facts):
    (link,) = box.run("plug", **facts)
    assert link.is_symlink() and not link.exists()
    assert box.run("pull") == []


@pytest.mark.parametrize(
    "facts",
    [
        {"PART": "0xef"},
        {"PART": "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"},
        {"MOUNTS": "\n/boot/firmware"},
        {"MOUNTS": "\n\n/"},
        {"MOUNTS": r"/srv\x0a/"},
        {"IN_FSTAB": "yes"},
    ],
)
def test_the_systems_own_partitions_are_left_alone(box, facts):
    assert box.run("plug", **facts) == []


def test_a_disk_is_left_to_its_partitions(box):
    (box.block / "part").mkdir()
    (box.block / "part/partition").touch()
    assert box.run("plug") == []
