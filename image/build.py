"""From a commit to the compressed image. Each stage is kept under build/image."""

from pathlib import Path

from image import debian, downloads, system
from image.card import write_card
from image.host import cached, remove, run

NAME = "tablemate.img.xz"
PACKAGE_OF = {
    "mmdebstrap": "mmdebstrap",
    "/usr/share/keyrings/debian-archive-keyring.gpg": "debian-archive-keyring",
    debian.BINFMT: "qemu-user-static",
    "fdtput": "device-tree-compiler",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "mcopy": "mtools",
    "sfdisk": "fdisk",
    "xz": "xz-utils",
}


def build_image(source: Path) -> Path:
    """Returns the file to flash. `licences.txt` is beside it."""
    base = debian.base(source)
    firmware, installed = system.firmware(base), system.installed(source, base)
    voice, copyrights = downloads.voice(source), downloads.copyright_files(base)

    def build(folder: Path) -> None:
        folder.mkdir()
        root, boot, card = folder / "root", folder / "boot", (folder / NAME).with_suffix("")
        system.fill_root(root, installed, voice)
        system.fill_boot(boot, firmware, source, root, copyrights)
        write_card(card, boot, root)
        run("xz", "-1", "--threads=0", card)
        (boot / "licences.txt").rename(folder / "licences.txt")
        remove(root)
        remove(boot)

    return cached("image/card", [installed, firmware, voice, copyrights, system.HERE], build) / NAME
