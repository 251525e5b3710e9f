"""The image's files: the installer's work on Debian, made read-only, and what the Pi boots from."""

import shutil
from pathlib import Path

from image import debian, device_trees, downloads, licences, splash
from image.debian import PYTHON, in_arm
from image.host import BUILD, OWN_MOUNTS, cached, copy_tree, remove, run, tablemate

HERE = Path(__file__).resolve().parent
SHARED = "usr/local/share/tablemate"
OFFLINE_PIP = {
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": "/tmp/wheels",
    # Compiling is left to the host's own processor.
    "PIP_COMPILE": "0",
}


def compile_python(root: Path) -> None:
    """A read-only root cannot keep what Python compiles, so it would do so at every start."""
    script = f"""mkdir -p "$0/mnt"; mount --bind "$1/opt" "$0/mnt"
        chroot "$0" /usr/bin/python{PYTHON} -m compileall -qf -s /mnt -p /opt -x /tests/ \\
            --invalidation-mode unchecked-hash /mnt"""
    run(*OWN_MOUNTS, "sh", "-ec", script, debian.native_python(), root)


def installed(source: Path, base: Path) -> Path:
    wheels = downloads.wheels(source), downloads.lgpio_wheel(base)

    def build(root: Path) -> None:
        copy_tree(base, root)
        copy_tree(source, root / "tmp/tablemate")
        for folder in wheels:
            shutil.copytree(folder, root / "tmp/wheels", dirs_exist_ok=True)
        in_arm(root, "/tmp/tablemate/systemd/install.sh", OFFLINE_PIP, offline=True)
        # The installer goes on without Piper, but the image must not.
        in_arm(root, "/opt/tablemate/current/bin/pip show piper-tts")
        compile_python(root)

    return cached("image/installed", [source, base, *wheels], build)


def firmware(base: Path) -> Path:
    """The Pi's firmware, and the kernel with its initrd and device trees."""

    def build(folder: Path) -> None:
        scratch = BUILD / "image/initrd-builder"
        copy_tree(base, scratch)
        shutil.copytree(HERE / "initramfs", scratch / "etc/initramfs-tools", dirs_exist_ok=True)
        (kernel,) = scratch.glob("boot/vmlinuz-*")
        version = kernel.name.removeprefix("vmlinuz-")
        shutil.copytree(scratch / "usr/lib/raspi-firmware", folder)
        in_arm(scratch, f"mkinitramfs -o /initrd.new {version}")
        shutil.copy(scratch / "initrd.new", folder / "initrd.img")
        shutil.copy(kernel, folder / "vmlinuz")
        device_trees.copy_trees(scratch / f"usr/lib/linux-image-{version}/broadcom", folder)
        remove(scratch)

    return cached("image/firmware", [base, HERE / "initramfs", HERE / "device_trees.py"], build)


def fill_root(root: Path, installed: Path, voice: Path) -> None:
    copy_tree(installed, root)
    # Whatever the checkout's owner and modes, these are root's and anyone may read them.
    run(
        *("sh", "-ec", 'tar -cC "$0" --exclude=__pycache__ --mode=u=rwX,go=rX . | tar -xoC "$1"'),
        *(HERE / "root", root),
    )
    splash.write_pictures(root / SHARED / "splash")
    shutil.copytree(voice, root / SHARED / "voices")
    in_arm(root, (HERE / "seal.sh").read_text())


def fill_boot(boot: Path, firmware: Path, source: Path, root: Path, copyrights: Path) -> None:
    copy_tree(firmware, boot)
    shutil.copytree(HERE / "boot", boot, dirs_exist_ok=True)
    (boot / "licences.txt").write_text(licences.listing(root, copyrights), "utf-8")
    # Named, so that the host's own settings and games stay out.
    nothing = ("--config", source / "systemd/settings.toml", "--state-dir", boot.parent / "none")
    tablemate(source, "export", boot, "--blank", *nothing)
