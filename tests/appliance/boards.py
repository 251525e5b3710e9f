"""The three machines: a PC for the installer, and two ARM boards for the SD card image."""

import os
import re
import shutil

from image.card import partitions
from image.host import copy_tree, run
from tests.appliance.machine import HEIGHT, RATE, WIDTH, Machine, until
from tests.appliance.system import GUEST_FILES

PLUGS = f"""-device qemu-xhci -device virtio-rng
    -device virtio-serial -device virtserialport,chardev=agent,name=agent
    -audiodev wav,id=ear,path=heard.wav,out.frequency={RATE} -serial chardev:console"""
SPEAKER = "-device intel-hda -device hda-output,audiodev=ear,use-timer=off"


class Pc(Machine):
    """Starts from its own copy of the installed disk, which lasts from one boot to the next."""

    owner = "runuser -l pi -c"
    kernel_options = "console=ttyS0 quiet rw no_timer_check tsc=reliable"

    def __init__(self, folder, kernel, disk):
        super().__init__(folder)
        for name in ("vmlinuz", "initrd"):
            (folder / name).symlink_to(kernel / name)
        run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", disk, folder / "disk.qcow2")

    def hardware(self, sound):
        return f"""qemu-system-x86_64 -machine q35 -cpu Nehalem -m 512
            -drive file=disk.qcow2,if=virtio -device virtio-vga,xres={WIDTH},yres={HEIGHT}
            {PLUGS} {SPEAKER if sound else ""}"""


class Card(Machine):
    """Boots a copy of the image. QEMU runs no firmware, so that part is done here."""

    console = board_script = ""
    service_settings = ()

    def __init__(self, folder, image, modules):
        super().__init__(folder)
        self.image, self.card = image, folder / "card.img"
        self.flash()
        self.boot, self.root, self.games = partitions(self.card)
        self.on_boot_partition("mcopy", "::config.txt", "::cmdline.txt", folder)
        config = (folder / "config.txt").read_text()
        for name, line in (("vmlinuz", "kernel="), ("initrd", "initramfs ")):
            found = re.search(rf"(?m)^{line}(\S+)", config)[1]
            self.on_boot_partition("mcopy", f"::{found}", folder / name)
        self._add_rig(modules)
        # The last console named is the system's, so the image's own choice stands.
        self.kernel_options = f"console={self.console} {(folder / 'cmdline.txt').read_text()}"
        # Emulated, Mesa takes longer to start than the watchdog allows.
        self.kernel_options += " systemd.service_watchdogs=0"

    def flash(self):
        run("cp", "--sparse=always", self.image, self.card)
        # QEMU's cards come in powers of two.
        os.truncate(self.card, 1 << self.card.stat().st_size.bit_length())

    def on_boot_partition(self, tool, *arguments, **options):
        return run(tool, "-i", f"{self.card}@@{self.boot[0]}", *arguments, **options)

    def _add_rig(self, modules):
        """The test's own files ride behind the initrd, and from there into /run."""
        extra = self.folder / "extra"
        (extra / "conf").mkdir(parents=True)
        (extra / "conf/param.conf").write_text("[ -d /run/rig ] || cp -a /extra/. /run/\n")
        rig, units = extra / "extra/rig", extra / "extra/systemd/system"
        units.mkdir(parents=True)
        copy_tree(modules, rig)
        for path in GUEST_FILES.glob("*.*"):
            (rig / path.name).write_text(path.read_text().replace("/opt/rig", "/run/rig"))
        (rig / self.board_script).rename(rig / "board.sh")
        for unit, target in (("board.service", "sysinit"), ("agent.service", "multi-user")):
            shutil.copy(rig / unit, units)
            (units / f"{target}.target.wants").mkdir()
            (units / f"{target}.target.wants" / unit).symlink_to(f"../{unit}")
        (units / "tablemate.service.d").mkdir()
        for name in self.service_settings:
            shutil.copy(rig / name, units / "tablemate.service.d")
        pack = "truncate -s %4 ../initrd; find . -mindepth 1 | cpio -o -H newc >>../initrd"
        run("sh", "-ec", pack, cwd=extra)


class Virt(Card):
    """QEMU's own ARM board: quicker than its Pi, and with a sound card that keeps time."""

    console, board_script, service_settings = "ttyAMA0", "board.sh", ("board.conf",)
    megabytes = 512

    def hardware(self, sound):
        return f"""qemu-system-aarch64 -machine virt -cpu cortex-a53 -m {self.megabytes}
            -drive file=card.img,format=raw,if=virtio
            -device virtio-gpu-pci,xres={WIDTH},yres={HEIGHT} {PLUGS} {SPEAKER if sound else ""}"""

    def slow_the_card(self):
        """Until the next boot, so that a power cut can be aimed at a write."""
        free = dict.fromkeys(("bps", "bps_rd", "iops", "iops_rd", "iops_wr"), 0)
        self.command("block_set_io_throttle", device="virtio0", bps_wr=8192, **free)


class Pi(Card):
    """A Pi 3 A+, which has the Zero 2 W's processor and its 512 MB."""

    console, board_script = "ttyS1", "pi.sh"
    # Where QEMU keeps the picture, as the Pi's firmware would.
    SCREEN = 0x1C100000

    def __init__(self, folder, image, modules):
        super().__init__(folder, image, modules)
        # QEMU has no power domains, and the kernel dies on asking for them.
        self.kernel_options += " initcall_blacklist=bcm2835_pm_driver_init"
        # Emulated cores take turns of 0.1 s, which is long enough to lose a press.
        self.kernel_options += " maxcpus=1"
        tree = folder / "board.dtb"
        self.on_boot_partition("mcopy", "::bcm2837-rpi-3-a-plus.dtb", tree)
        # The agent needs its serial port.
        run("fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth")
        for kind, *setting in (
            ("x", "/system", "linux,revision", "9020e0"),
            ("s", "/framebuffer", "compatible", "rig-framebuffer"),
            ("s", "/framebuffer", "format", "x8r8g8b8"),
            ("u", "/framebuffer", "reg", self.SCREEN, 4 * WIDTH * HEIGHT),
            ("u", "/framebuffer", "width", WIDTH),
            ("u", "/framebuffer", "height", HEIGHT),
            ("u", "/framebuffer", "stride", 4 * WIDTH),
        ):
            run("fdtput", "--auto-path", "--type", kind, tree, *setting)

    def waits_for_power_off(self):
        """The switch belongs to the driver that was left out, so the kernel can only try."""
        console = self.folder / f"console-{self.boots}.log"
        until(lambda: b"reboot: Power off" in console.read_bytes(), "the kernel to power off")
        self.pull_the_plug()

    def hardware(self, sound):
        screen = (f"xres={WIDTH}", f"yres={HEIGHT}", "bpp=32", "pixo=0")
        return f"""qemu-system-aarch64 -machine raspi3ap -dtb board.dtb
            -drive file=card.img,format=raw,if=sd -serial chardev:agent -serial chardev:console
            {" ".join(f"-global bcm2835-fb.{setting}" for setting in screen)}"""
