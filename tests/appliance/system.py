"""Builds the guest's system. The slow, unchanging parts are kept under build/appliance."""

import hashlib
import shutil
import sys
import tomllib

from tests.appliance.host import (
    BUILD,
    GUEST_FILES,
    PROJECT,
    apt_network_settings,
    copy_tree,
    inside,
    mirror,
    remove,
    run,
)

PYTHON_OF = {"bookworm": "3.11", "trixie": "3.13"}
# What Raspberry Pi OS Lite has before the installer runs, as far as it matters here.
LITE = "systemd systemd-sysv udev dbus kmod sudo python3 iproute2 procps ca-certificates"
# Where the guest's user has put the project.
CLONE = "/home/pi/tablemate"


def cached(name, recipe, build):
    """The folder `name`, built again only when its recipe has changed."""
    folder, stamp = BUILD / name, BUILD / f"{name}.done"
    digest = hashlib.sha256(recipe.encode()).hexdigest()
    if not (folder.exists() and stamp.exists() and stamp.read_text() == digest):
        print(f"building {name}", flush=True)
        stamp.unlink(missing_ok=True)
        remove(folder)
        build(folder)
        stamp.write_text(digest)
    return folder


def blank(suite):
    """A minimal Debian with one ordinary user, and nothing of the product's."""

    def build(root):
        run("debootstrap", "--variant=minbase", suite, root, mirror("Debian"))
        (root / "etc/apt/sources.list").write_text(
            f"deb {mirror('Debian')} {suite} main\n"
            f"deb {mirror('Debian-Security')} {suite}-security main\n"
        )
        (root / "etc/apt/apt.conf.d/90host").write_text(apt_network_settings())
        (root / "etc/dpkg/dpkg.cfg.d/quick").write_text("force-unsafe-io\n")
        shutil.copy("/etc/hosts", root / "etc/hosts")
        inside(
            root,
            f"""apt-get update
            apt-get install -y --no-install-recommends {LITE}
            apt-get clean
            useradd --create-home --shell /bin/bash pi
            echo 'pi ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/pi
            echo localhost >/etc/hostname""",
        )

    return cached(f"blank-{suite}", LITE, build)


def kernel():
    script = (GUEST_FILES / "build-kernel.sh").read_text()

    def build(folder):
        scratch = BUILD / "kernel-builder"
        copy_tree(blank("bookworm"), scratch)
        inside(scratch, "apt-get update\n" + script)
        (scratch / "out").rename(folder)
        remove(scratch)

    return cached("kernel", script, build)


def checkout(commit):
    """The project as committed, so that half-written files play no part."""

    def build(folder):
        archive = BUILD / "source.tar"
        run("git", "-C", PROJECT, "archive", "--output", archive, commit)
        shutil.unpack_archive(archive, folder)

    return cached("source", commit, build)


def wheels(suite, source):
    """Everything pip will ask for, since the guest has no network. Piper only on trixie."""
    project = tomllib.loads((source / "pyproject.toml").read_text())
    wanted = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    if suite == "trixie":
        wanted += [*project["project"]["optional-dependencies"]["piper"], "setuptools", "wheel"]
    else:
        wanted += ["lgpio>=0.2.2.0"]

    def build(folder):
        download = (sys.executable, "-m", "pip", "download", "--dest", folder)
        binary = (*download, "--python-version", PYTHON_OF[suite], "--only-binary", ":all:")
        run(*binary, *wanted)
        run(*binary, "--no-deps", "rpi-lgpio")
        if suite == "trixie":
            # All that the index has for 3.13: an empty old wheel, and the source.
            run(*binary, "lgpio")
            run(*download, "--no-binary", "lgpio", "lgpio>=0.2.2.0")

    return cached(f"wheels-{suite}", " ".join(wanted), build)


def with_project(suite, source, root):
    """Makes `root` a copy of the blank system, with the project in its user's home folder."""
    copy_tree(blank(suite), root)
    copy_tree(source, root / CLONE.lstrip("/"))
    copy_tree(wheels(suite, source), root / "opt/wheelhouse")
    (root / "etc/pip.conf").write_text("[global]\nno-index = yes\nfind-links = /opt/wheelhouse\n")
    inside(root, "chown -R pi: /home/pi; chmod 700 /home/pi")


def installed(commit):
    """The real installer's work on a blank bookworm: as a folder, `root`, and as `disk.img`."""

    def build(folder):
        folder.mkdir()
        root = folder / "root"
        with_project("bookworm", checkout(commit), root)
        inside(root, f"cd {CLONE}; systemd/install.sh --no-piper")

        copy_tree(kernel() / "modules", root / "usr/lib/modules")
        copy_tree(GUEST_FILES, root / "opt/rig")
        inside(
            root,
            """systemctl enable /opt/rig/board.service /opt/rig/agent.service
            systemctl mask serial-getty@ttyS0.service e2scrub_reap.service timers.target
            systemd-machine-id-setup; journalctl --update-catalog; rm -r /var/log/journal
            install -D -t /etc/systemd/system/tablemate.service.d /opt/rig/board.conf
            echo '/dev/vda / ext4 noatime 0 0' >/etc/fstab
            rm /etc/dpkg/dpkg.cfg.d/quick""",
        )
        run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk.img", "4G")

    rig = "".join(path.read_text() for path in sorted(GUEST_FILES.glob("*.*")))
    return cached("installed", commit + rig, build)
