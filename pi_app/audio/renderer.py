"""Runs the speech worker, and outlives it when it hangs, dies or cannot start."""

import importlib.util
import json
import logging
import os
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from pi_app.audio.clips import Clip, Words, as_clip

log = logging.getLogger(__name__)

WORKER: Sequence[str] = (sys.executable, "-m", "pi_app.audio.worker")
# A voice is a Piper model's path, or this.
ESPEAK = "pyttsx3"
# Loading a model on a small Pi takes a good part of the longer one.
ESPEAK_SECONDS, PIPER_SECONDS = 15.0, 90.0
# A new worker, last in line for a cold SD card and a busy processor, gets this much on top.
START_SECONDS = 60.0
TRIES = 2
# A voice that failed every try is left alone for this long.
BENCHED_SECONDS = 55.0


def voice_folders(own: Path | None, state_dir: Path) -> list[Path]:
    return [*([own] if own else []), state_dir / "voices"]


def find_model(folders: Sequence[Path], language: str) -> Path | None:
    """The newest voice for this language in the first folder that has one."""
    for folder in folders:
        try:
            models = [
                model
                for model in folder.rglob(f"{language}[_-]*.onnx")
                if model.with_suffix(".onnx.json").is_file()
            ]
            if models:
                return max(models, key=lambda model: model.stat().st_mtime).absolute()
        except OSError:
            continue
    return None


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


class Renderer:
    """`render` and `rest` belong to one thread."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders
        self._voices: dict[str, list[str]] = {}
        self._benched_until: dict[str, float] = {}
        self._last_used: dict[str, str] = {}
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False

    def voice(self, language: str) -> str:
        """The voice that last spoke this language, or else the one that will be tried first."""
        return self._last_used.get(language) or self._candidates(language)[0]

    def render(self, words: Words) -> Clip | None:
        for voice in self._candidates(words.language):
            if time.monotonic() < self._benched_until.get(voice, 0):
                continue
            for _ in range(TRIES):
                if self._closed:
                    return None
                if clip := self._ask(voice, words):
                    self._last_used[words.language] = voice
                    return clip
                self.rest()
            self._benched_until[voice] = time.monotonic() + BENCHED_SECONDS
        return None

    def rest(self) -> None:
        if worker := self._worker:
            self._worker = None
            with worker:
                worker.kill()

    def close(self) -> None:
        self._closed = True
        if worker := self._worker:
            worker.kill()

    def _candidates(self, language: str) -> list[str]:
        if language not in self._voices:
            model = find_model(self._folders, language)
            self._voices[language] = [str(model), ESPEAK] if model and has_piper() else [ESPEAK]
        return self._voices[language]

    def _ask(self, voice: str, words: Words) -> Clip | None:
        give_up_at = time.monotonic() + (ESPEAK_SECONDS if voice == ESPEAK else PIPER_SECONDS)
        if not self._worker:
            give_up_at += START_SECONDS
        try:
            worker = self._worker = self._worker or subprocess.Popen(
                WORKER,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],
                # Ctrl+C is for the box, which then ends the worker.
                process_group=0,
            )
            assert worker.stdin and worker.stdout
            worker.stdin.write(json.dumps([voice, *words]).encode() + b"\n")
            size = int.from_bytes(_receive(worker.stdout.fileno(), 4, give_up_at))
            return as_clip(_receive(worker.stdout.fileno(), size, give_up_at))
        except (OSError, EOFError, ValueError) as error:
            if not self._closed:
                log.warning("No speech from %s: %s", voice, error)
            return None


def _receive(pipe: int, size: int, give_up_at: float) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not select.select([pipe], [], [], max(0, give_up_at - time.monotonic()))[0]:
            raise TimeoutError("the worker did not answer in time")
        if not (chunk := os.read(pipe, min(size - len(data), 1 << 16))):
            raise EOFError("the worker ended")
        data += chunk
    return bytes(data)
