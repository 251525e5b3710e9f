"""Does one job in a child process. It sends the box each step, and receives each answer."""

import os
from pathlib import Path

from msgspec import Struct

from pi_app.child import Parent
from pi_app.core.events import NOTHING_TO_TAKE, CopyStep
from pi_app.errors import UserError
from pi_app.stick.folder import FOLDER, inside
from pi_app.stick.give import give
from pi_app.stick.take import take
from pi_app.stick.talk import BoxData, Talk
from pi_app.storage.changes import Unsaved

# The box may be playing again while a job runs, and gets the processor first.
NICENESS = 10


class Job(Struct, frozen=True):
    # "give", "take", or "look", which only finds out whether there is anything to take.
    verb: str
    config: Path | None
    state_dir: Path
    paths: list[Path]
    # The paths are files or folders that were dropped on the window, and not a stick's partitions.
    loose: bool
    unsaved: Unsaved | None


def work(box: Parent) -> None:
    job, talk = box.receive(), Talk(box.send, box.receive)
    try:
        last = _perform(job, talk)
    except (UserError, OSError) as error:
        last = talk.step("stick-failed", talk.words(f"failed.{job.verb}"), talk.why(error))
    if last:
        box.send(last)


def _perform(job: Job, talk: Talk) -> CopyStep | None:
    if job.verb == "look":
        has_files = any(
            _rank(it)[0] or (job.loose and it.name.casefold() == FOLDER) for it in job.paths
        )
        return None if has_files else CopyStep(NOTHING_TO_TAKE, "")
    box = BoxData.read(job.config, job.state_dir, job.unsaved)
    talk.speak(box.memory.language)
    # Of a stick's partitions, the one with our folder is used, or else the largest.
    paths = job.paths if job.loose else [max(job.paths, key=_rank)]
    if job.verb == "give":
        return give(paths[0], box, talk, loose=job.loose)
    return take(paths, box, talk, loose=job.loose)


def _rank(partition: Path) -> tuple[bool, int]:
    """Whether it has our folder, and its size."""
    try:
        disk = os.statvfs(partition)
        return inside(partition, FOLDER).exists(), disk.f_blocks * disk.f_frsize
    except OSError:
        return False, -1
