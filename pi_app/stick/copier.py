"""The Copier port: runs each job in a worker process, and passes its steps on to the box."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from pi_app.core.events import CopyStep, Plugged, Post, RestartNeeded, Taken
from pi_app.files.user_files import UserFiles, adopted, load_content, needs_restart, read_user_files
from pi_app.storage.changes import Unsaved
from pi_app.storage.folder import AWAITED_BACKUP

# -P, so that no module is loaded from the working folder, which may be the stick.
WORKER = (sys.executable, "-P", "-m", "pi_app.stick.worker")
# For the store to write what a backup should hold.
_FLUSH_SECONDS = 5.0


class Job(Struct, frozen=True):
    verb: str
    config: str
    state_dir: str
    # A file's name need not be text.
    paths: tuple[bytes, ...] = ()
    loose: bool = False
    unsaved: Unsaved | None = None


class _Running:
    def __init__(self) -> None:
        self.answers: SimpleQueue[str | None] = SimpleQueue()
        self.process: subprocess.Popen[bytes] | None = None
        self.stopped = False
        # It waits for an answer, or has ended.
        self.at_rest = threading.Event()
        self.ended = threading.Event()

    def stop(self) -> None:
        self.stopped = True
        self.answers.put(None)
        if self.process and self.process.returncode is None:
            # With the doctor's and the workbook reader's processes.
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)


class WorkerCopier:
    def __init__(
        self,
        config: Path | None,
        state_dir: Path,
        files: UserFiles,
        post: Post,
        unsaved: Callable[[float], Unsaved | None],
        restart: Callable[[], None],
    ) -> None:
        self._config, self._state_dir, self._post = config, state_dir, post
        self._unsaved, self._restart = unsaved, restart
        self._started_with = self.files = files
        self._job: _Running | None = None

    def begin(self, job: str, source: Plugged) -> None:
        self.stop()
        self._job = _Running()
        paths = tuple(map(os.fsencode, source.paths))
        order = Job(job, str(self._config or ""), str(self._state_dir), paths, source.loose)
        threading.Thread(target=self._attend, args=(self._job, order), daemon=True).start()

    def answer(self, choice: str) -> None:
        if self._job:
            self._job.at_rest.clear()
            self._job.answers.put(choice)

    def stop(self) -> None:
        if self._job:
            self._job.stop()

    def restart(self) -> None:
        self._restart()

    def settle(self, seconds: float) -> None:
        """Wait until the job asks or ends."""
        if self._job:
            (self._job.ended if self._job.stopped else self._job.at_rest).wait(seconds)

    def _attend(self, job: _Running, order: Job) -> None:
        if order.verb != "look":
            order = replace(order, unsaved=self._unsaved(_FLUSH_SECONDS))
        try:
            self._converse(job, order)
            fault = "" if job.process and job.process.returncode == 0 else "see the log"
        except (OSError, DecodeError) as error:
            fault = str(error)
        if order.verb == "take":
            # It may have been stopped a moment too late.
            self._look_for_changes()
        if fault and not job.stopped and order.verb != "look":
            self._post(CopyStep("stick-failed", "", fault))
        job.at_rest.set()
        job.ended.set()

    def _converse(self, job: _Running, order: Job) -> None:
        pipe = subprocess.PIPE
        with subprocess.Popen(WORKER, stdin=pipe, stdout=pipe, start_new_session=True) as worker:
            assert worker.stdin and worker.stdout
            job.process = worker
            tell = partial(os.write, worker.stdin.fileno())
            if job.stopped:
                job.stop()
            tell(json.encode(order) + b"\n")
            for line in worker.stdout:
                step = json.decode(line, type=CopyStep)
                if step.page == "stick-done" and order.verb == "take":
                    self._look_for_changes()
                if not job.stopped:
                    self._post(step)
                if len(step.choices) > 1:
                    job.at_rest.set()
                    tell(f"{job.answers.get() or ''}\n".encode())

    def _look_for_changes(self) -> None:
        files = read_user_files(self._config, forgiving=True, state_dir=self._state_dir)
        restores = os.path.exists(self._state_dir / AWAITED_BACKUP)  # noqa: PTH110 (never raises)
        if is_new := files.taken != self.files.taken:
            self.files = files
        if restores or (is_new and needs_restart(self._started_with.settings, files.settings)):
            self._post(RestartNeeded())
        elif is_new:
            self._post(Taken(load_content(files), partial(adopted, files=files)))
