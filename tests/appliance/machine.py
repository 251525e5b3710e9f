"""The virtual machine, and what a person at the table could do to it, see and hear."""

import json
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import numpy
import pygame

from image.host import Failure, remove, require

WIDTH, HEIGHT = 800, 480
RATE = 48000
WAV_HEADER = 44
# Emulation on a busy host is slow, and no check here is about speed.
PATIENCE = 300
# Kernel work that costs much under emulation and has no bearing on the box.
EMULATION = (
    "mitigations=off nokaslr norandmaps init_on_alloc=0 cryptomgr.notests audit=0 "
    "lsm=capability nowatchdog "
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
    """A board gives the hardware, and puts `vmlinuz`, `initrd` and its disk in the folder."""

    kernel_options = ""
    # Runs a command as whoever looks after the box.
    owner = "sh -c"

    def __init__(self, folder):
        self.folder = folder
        self.qemu = self.monitor = self.agent = None
        self.boots = self.sticks = 0
        remove(folder)
        folder.mkdir(parents=True)

    def hardware(self, sound):
        """QEMU's command, with the character devices `agent` and `console` connected."""
        raise NotImplementedError

    def power_on(self, sound=True, kernel_options="", meanwhile=None):
        """Returns when the agent answers. `meanwhile` is called as the boot begins."""
        self.boots += 1
        append = f"{self.kernel_options} {EMULATION} {kernel_options}"
        append += f" systemd.default_timeout_start_sec={PATIENCE}"
        # One thread, or each of the Pi's parked cores would keep one of the host's busy.
        # A socket's path must be short, and the project's may not be.
        with tempfile.TemporaryDirectory() as sockets:
            command = f"""{self.hardware(sound)} -nodefaults -no-reboot -display none -nic none
                -accel tcg,thread=single -kernel vmlinuz -initrd initrd
                -qmp unix:{sockets}/monitor,server=on,wait=off
                -chardev socket,id=agent,path={sockets}/agent,server=on,wait=off
                -chardev file,id=console,path=console-{self.boots}.log"""
            words = [*command.split(), "-append", " ".join(append.split())]
            self.qemu = subprocess.Popen(words, cwd=self.folder, stdin=subprocess.DEVNULL)
            self.monitor = Channel(Path(sockets, "monitor"))
            self.agent = Channel(Path(sockets, "agent"))
        self.monitor.receive()
        self.command("qmp_capabilities")
        if meanwhile:
            meanwhile()
        self.agent.receive()

    def plug_in(self, stick, *options):
        """The options are those of QEMU's -drive."""
        self.sticks += 1
        name, file = f"stick{self.sticks}", stick.path.relative_to(self.folder)
        drive = ",".join((f"if=none,id={name},format=raw,file={file}", *options))
        self.command("human-monitor-command", **{"command-line": f"drive_add 0 {drive}"})
        self.command("device_add", driver="usb-storage", id=name, drive=name, removable=True)

    def pull_out(self):
        self.command("device_del", id=f"stick{self.sticks}")

    def pull_the_plug(self):
        """Whatever the guest has not yet written to its disk is lost."""
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()
        for channel in filter(None, (self.monitor, self.agent)):
            channel.close()
        self.qemu = self.monitor = self.agent = None

    def waits_for_power_off(self):
        while (message := self.monitor.receive()).get("event") != "SHUTDOWN":
            pass
        self.pull_the_plug()
        reason = message["data"]["reason"]
        require(reason == "guest-shutdown", f"the machine stopped by {reason}")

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
