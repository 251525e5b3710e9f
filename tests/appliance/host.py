"""What the build needs from the host: its programs, its package mirrors, and a chroot."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
GUEST_FILES = Path(__file__).resolve().parent / "guest"
BUILD = PROJECT / "build" / "appliance"
LOG = BUILD / "build.log"

PACKAGE_OF = {
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "debootstrap": "debootstrap",
    "mke2fs": "e2fsprogs",
    "unshare": "util-linux",
    "git": "git",
}

# In a mount namespace of its own, so that nothing stays mounted however the run ends.
ENTER = """
mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && mount -t tmpfs tmpfs "$0/run" &&
exec chroot "$0" "$@"
"""
CLEAN_ENVIRONMENT = {
    "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
}


class Failure(Exception):
    """A step or a check went wrong, and the message says how."""


def require(condition, message):
    if not condition:
        raise Failure(message)


def check_host():
    if os.geteuid() != 0 or os.uname().machine != "x86_64" or not shutil.which("apt-get"):
        sys.exit("The appliance test builds a Debian system, so it needs root on x86_64 Debian.")
    missing = [package for program, package in PACKAGE_OF.items() if not shutil.which(program)]
    if missing:
        sys.exit(f"The appliance test needs: apt-get install {' '.join(missing)}")


def run(*command, check=True, **options):
    """Run a command, keep its output in the log, and return the finished process."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    LOG.parent.mkdir(parents=True, exist_ok=True)
    with LOG.open("a") as log:
        log.write(f"$ {' '.join(words)}\n{done.stdout}\n")
    require(not check or done.returncode == 0, f"{words[-1]} failed:\n{done.stdout[-3000:]}")
    return done


def inside(root, script, env=None, **options):
    """Run a shell script in the system under `root`."""
    command = ["unshare", "--mount", "sh", "-c", ENTER, root, "sh", "-ec", script]
    return run(*command, env=CLEAN_ENVIRONMENT | (env or {}), **options)


def mirror(label):
    """The address of the archive that the host's apt knows as "Debian" or "Debian-Security"."""
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Label: {label}").stdout
    require(found.strip(), f"apt has no {label} archive. Add one and run `apt-get update`.")
    return found.split()[0]


def apt_network_settings():
    """The host's proxy and validity settings, without which its mirror may not work."""
    wanted = ("Acquire::http", "Acquire::Check-")
    lines = run("apt-config", "dump").stdout.splitlines(keepends=True)
    return "".join(line for line in lines if line.startswith(wanted))


def remove(folder):
    if folder.exists():
        shutil.rmtree(folder)


def copy_tree(source, target):
    remove(target)
    run("cp", "-a", "--reflink=auto", source, target)
