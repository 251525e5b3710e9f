"""The virtual machine, and what a person at the table could do to it, see and hear."""

import json
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import numpy
import pygame

from tests.appliance.host import Failure, remove, require, run

WIDTH, HEIGHT = 800, 480
RATE = 48000
WAV_HEADER = 44
# Emulation on a busy host is slow, and no check here is about speed.
PATIENCE = 300
# Kernel work that costs much under emulation and has no bearing on the box.
EMULATION = (
    "no_timer_check mitigations=off nokaslr norandmaps init_on_alloc=0 cryptomgr.notests audit=0 "
    "lsm=capability nowatchdog tsc=reliable "
    # With fine timers, lgpio's 2,000 wake-ups a second take most of the emulated processor.
    "highres=off"
)


def until(condition, what, seconds=PATIENCE, every=0.5):
    """Wait for `condition` to return something, and return that."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        require(time.monotonic() < end, f"waited {seconds} s in vain for {what}")
        time.sleep(every)
    return value


def load_picture(path):
    return pygame.surfarray.array3d(pygame.image.load(path)).astype(numpy.int16)


class Channel:
    """JSON lines over one of QEMU's Unix sockets."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        until(lambda: self.socket.connect_ex(str(path)) == 0, "QEMU to start", 60, 0.1)
        self.lines = self.socket.makefile()

    def send(self, message):
        self.socket.sendall(json.dumps(message).encode() + b"\n")

    def receive(self, seconds=PATIENCE):
        self.socket.settimeout(seconds)
        try:
            line = self.lines.readline()
        except OSError as error:
            raise Failure(f"the machine did not answer: {error}") from None
        require(line, "the machine has gone")
        return json.loads(line)

    def close(self):
        self.lines.close()
        self.socket.close()


class Machine:
    """Starts from its own copy of the installed disk, which lasts from one boot to the next."""

    def __init__(self, folder, kernel, disk):
        self.folder, self.kernel = folder, kernel
        self.qemu = self.monitor = self.agent = None
        self.boots = 0
        remove(folder)
        folder.mkdir(parents=True)
        run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", disk, folder / "disk.qcow2")

    def power_on(self, sound=True, kernel_options=""):
        self.boots += 1
        append = f"console=ttyS0 quiet rw {EMULATION} {kernel_options}"
        append += f" systemd.default_timeout_start_sec={PATIENCE}"
        # A socket's path must be short, and the project's may not be.
        with tempfile.TemporaryDirectory() as sockets:
            command = f"""qemu-system-x86_64 -nodefaults -no-reboot -display none -nic none
                -machine q35 -accel tcg -cpu Nehalem -m 512
                -kernel {{kernel}}/vmlinuz -initrd {{kernel}}/initrd -append {{append}}
                -drive file=disk.qcow2,if=virtio -serial file:console-{self.boots}.log
                -device virtio-vga,xres={WIDTH},yres={HEIGHT} -device qemu-xhci -device virtio-rng
                -audiodev wav,id=ear,path=heard.wav,out.frequency={RATE}
                {"-device intel-hda -device hda-output,audiodev=ear,use-timer=off" if sound else ""}
                -qmp unix:{sockets}/monitor,server=on,wait=off
                -chardev socket,id=agent,path={sockets}/agent,server=on,wait=off
                -device virtio-serial -device virtserialport,chardev=agent,name=agent"""
            words = [word.format(kernel=self.kernel, append=append) for word in command.split()]
            self.qemu = subprocess.Popen(words, cwd=self.folder, stdin=subprocess.DEVNULL)
            self.monitor = Channel(Path(sockets, "monitor"))
            self.agent = Channel(Path(sockets, "agent"))
        self.monitor.receive()
        self.command("qmp_capabilities")
        self.agent.receive()

    def pull_the_plug(self):
        """Whatever the guest has not yet written to its disk is lost."""
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()
        for channel in filter(None, (self.monitor, self.agent)):
            channel.close()
        self.qemu = self.monitor = self.agent = None

    def why_it_stopped(self):
        """Wait for the guest to stop, and return QEMU's reason."""
        while (message := self.monitor.receive()).get("event") != "SHUTDOWN":
            pass
        self.pull_the_plug()
        return message["data"]["reason"]

    def command(self, name, **arguments):
        self.monitor.send({"execute": name, "arguments": arguments})
        while "event" in (answer := self.monitor.receive()):
            pass
        require("error" not in answer, f"QEMU refused {name}: {answer}")

    def ask(self, *request, seconds=PATIENCE):
        self.agent.send(request)
        answer = self.agent.receive(seconds)
        require("error" not in answer, f"{request} failed in the guest: {answer}")
        return answer["value"]

    def attempt(self, script, seconds=PATIENCE):
        """Exit status and output of a script, run as root."""
        status, output = self.ask("shell", script, seconds=seconds)
        with (self.folder / "commands.log").open("a") as log:
            log.write(f"# {script}\n{output}[exit {status}]\n")
        return status, output

    def shell(self, script, seconds=PATIENCE):
        status, output = self.attempt(script, seconds)
        require(status == 0, f"`{script}` exited with {status}:\n{output[-2000:]}")
        return output.strip()

    def service(self, name):
        return self.shell(f"systemctl show --value --property {name} tablemate.service")

    def look(self):
        path = self.folder / "screen.ppm"
        self.command("screendump", filename=str(path))
        return load_picture(path)

    def recorded(self):
        """How many stereo frames the speaker has played since power-on."""
        path = self.folder / "heard.wav"
        return max(0, path.stat().st_size - WAV_HEADER) // 4 if path.exists() else 0

    def heard(self, since):
        """The left channel from frame `since` on, between -1 and 1."""
        count = 2 * (self.recorded() - since)
        if count <= 0:
            return numpy.zeros(0)
        samples = numpy.fromfile(
            self.folder / "heard.wav", "<i2", count, "", WAV_HEADER + 4 * since
        )
        return samples[::2] / 32768
