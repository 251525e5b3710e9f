"""The sockets for a screen, as the kernel lists them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DRM = Path("/sys/class/drm")


class Connector(NamedTuple):
    # As `video=` in cmdline.txt names it, such as HDMI-A-1.
    name: str
    status: str
    has_modes: bool

    @property
    def may_have_screen(self) -> bool:
        # The Pi's composite socket cannot sense a plug, and says "unknown" unless it is forced on.
        if self.name.startswith("Composite"):
            return self.status == "connected"
        return self.status != "disconnected"


def connectors() -> list[Connector]:
    """Leaves out the writeback connector, which draws into memory and not on a screen."""
    return [
        Connector(path.name.partition("-")[2], _read(path / "status"), bool(_read(path / "modes")))
        for path in sorted(DRM.glob("card*-*"))
        if "Writeback" not in path.name
    ]


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""
