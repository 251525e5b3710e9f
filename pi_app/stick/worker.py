"""One job in a process of its own. Each step is a line of JSON out, and each answer a line in."""

import os
import sys
from pathlib import Path

from msgspec import json

from pi_app.core.events import NOTHING_TO_TAKE, CopyStep
from pi_app.errors import UserError
from pi_app.stick.copier import Job
from pi_app.stick.folder import FOLDER, inside
from pi_app.stick.give import give
from pi_app.stick.report import leave_report
from pi_app.stick.take import take
from pi_app.stick.talk import BoxData, Talk

# Behind the box, which may be playing again by now.
_NICENESS = 10


def _show(step: CopyStep) -> None:
    sys.stdout.buffer.write(json.encode(step) + b"\n")
    sys.stdout.buffer.flush()


def _listen() -> str:
    """A box that has gone answers nothing, and then nothing is taken."""
    return sys.stdin.readline().strip() or sys.exit()


def _rank(path: Path) -> tuple[bool, int]:
    """Of a stick's partitions, the one with our folder, or else the largest."""
    try:
        disk = os.statvfs(path)
        return inside(path, FOLDER).exists(), disk.f_blocks * disk.f_frsize
    except OSError:
        return False, -1


def _perform(job: Job, talk: Talk) -> CopyStep | None:
    config, state_dir = Path(job.config) if job.config else None, Path(job.state_dir)
    if job.verb == "report":
        leave_report(config, state_dir)
        return None
    paths = [Path(os.fsdecode(path)) for path in job.paths]
    if job.verb == "look":
        has_files = any(
            _rank(it)[0] or (job.loose and it.name.casefold() == FOLDER) for it in paths
        )
        return None if has_files else CopyStep(NOTHING_TO_TAKE, "")
    box = BoxData.read(config, state_dir, job.unsaved)
    talk.speak(box.memory.language)
    paths = paths if job.loose else [max(paths, key=_rank)]
    if job.verb == "give":
        return give(paths[0], box, talk, loose=job.loose)
    return take(paths, box, talk, loose=job.loose)


def main() -> None:
    os.nice(_NICENESS)
    job, talk = json.decode(sys.stdin.readline(), type=Job), Talk(_show, _listen)
    try:
        last = _perform(job, talk)
    except (UserError, OSError) as error:
        last = talk.step("stick-failed", talk.words(f"failed.{job.verb}"), talk.why(error))
    if last:
        _show(last)


if __name__ == "__main__":
    main()
