"""`report.txt`: the doctor's findings and the last crash."""

from contextlib import suppress
from pathlib import Path

from pi_app.disk import write_whole
from pi_app.hardware.crashes import CRASH_FILE
from pi_app.reports.doctor.report import write_report

REPORT = "report.txt"


def report(config: Path | None, state_dir: Path) -> bytes:
    lines: list[str] = []
    write_report(config, state_dir, lines.append)
    with suppress(OSError):
        lines += ["\nThe last crash:\n", (state_dir / CRASH_FILE).read_text("utf-8", "replace")]
    return "\n".join([*lines, ""]).encode("utf-8-sig", "replace")


def leave_report(config: Path | None, state_dir: Path) -> None:
    """Writes it to the state folder, from where the system copies it to the boot partition."""
    path, data = state_dir / REPORT, report(config, state_dir)
    with suppress(OSError):
        if not path.exists() or path.read_bytes() != data:
            write_whole(path, data)
