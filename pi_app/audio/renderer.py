"""Runs the speech worker, and carries on when it hangs, dies or cannot start."""

import importlib.util
import json
import logging
import mmap
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pi_app.audio.clips import Clip, Sentence, as_clip
from pi_app.content.languages import Language, languages

log = logging.getLogger(__name__)

WORKER: Sequence[str] = (sys.executable, "-m", "pi_app.audio.worker")
# A voice is a Piper model's path, or one of these.
ESPEAK, PICO = "pyttsx3", "pico"
PICO_PROGRAM = "pico2wave"
# The time limits for one sentence. On a small Pi, loading a model takes a good part of Piper's.
ESPEAK_SECONDS, PIPER_SECONDS = 15.0, 90.0
# A new worker gets this much longer, since it starts at the lowest priority from a cold SD card.
START_SECONDS = 60.0
# Once pyttsx3 has spoken, it is taken to hang after this many times what a new worker last needed.
HUNG_FACTOR, HUNG_SECONDS = 4, 2.0
TRIES = 2
# Tells a voice that fails on one sentence from one that fails on all.
TEST_SENTENCE = "1, 2, 3."
# A voice that fails on all sentences is not tried again for this long.
SUSPENDED_SECONDS = 55.0
# Piper needs about 360 MB beside the game: a 1 GB board has that, a 512 MB board does not.
PIPER_MEMORY_BYTES = 900_000_000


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
    """Whether Piper is installed and has enough memory: an SD card can move to a smaller board."""
    memory = os.sysconf("SC_PHYS_PAGES") * mmap.PAGESIZE
    return memory >= PIPER_MEMORY_BYTES and importlib.util.find_spec("piper") is not None


def has_pico() -> bool:
    return shutil.which(PICO_PROGRAM) is not None


def is_piper(voice: str) -> bool:
    return voice not in (ESPEAK, PICO)


def goes_with_clips(voice: str, language: str) -> bool:
    """Whether the shipped clips are used beside this voice.

    A Piper voice other than the one that recorded them says everything itself, so that only one
    voice is heard.
    """
    about = _about(language)
    return not is_piper(voice) or (about.clips == "piper" and Path(voice).stem == about.piper)


def _about(language: str) -> Language:
    return languages().get(language) or Language(language)


class Renderer:
    """`render` and `rest` belong to one thread.

    A voice that another has replaced goes behind the others, and stays there until `start_over`.
    """

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders
        self._voices: dict[str, list[str]] = {}
        self._suspended_until: dict[str, float] = {}
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._espeak_start_seconds = float("inf")
        # How many sentences this worker has spoken, and how many the last two did before failing.
        self._spoken = 0
        self._spoken_before_failing: deque[int] = deque(maxlen=2)
        # The voices that last failed for lack of time or memory, and so are probably not damaged.
        self.too_heavy: set[str] = set()

    def voice(self, language: str) -> str:
        """The one that will be tried first."""
        return self._candidates(language)[0]

    def twin(self) -> "Renderer":
        return Renderer(self._folders)

    def pass_over_piper(self, language: str) -> bool:
        """Changes from Piper to the next voice at once, even in mid-sentence.

        Returns False if Piper was not the voice, or there is no other.
        """
        first, *others = self._voices.get(language, [ESPEAK])
        if not (others and is_piper(first)):
            return False
        self._suspended_until[first] = time.monotonic() + SUSPENDED_SECONDS
        self._voices[language] = [*others, first]
        if worker := self._worker:
            worker.kill()
        return True

    def start_over(self) -> None:
        self._voices = {}

    def can_speak(self, language: str) -> bool:
        """False if every voice failed on the test sentence, and none has spoken since."""
        return any(voice not in self._suspended_until for voice in self._candidates(language))

    def render(self, words: Sentence) -> Clip | None:
        test = Sentence(words.language, TEST_SENTENCE)
        for voice in self._candidates(words.language):
            if self._is_suspended(voice):
                continue
            clip = self._try(voice, words)
            if clip or (words != test and self._ask(voice, test)):
                self._suspended_until.pop(voice, None)
                voices = self._candidates(words.language)
                self._voices[words.language] = sorted(
                    voices, key=self._suspended_until.__contains__
                )
            else:
                self._suspended_until[voice] = time.monotonic() + SUSPENDED_SECONDS
            if clip:
                return clip
        return None

    def rest(self) -> None:
        self._spoken = 0
        if worker := self._worker:
            self._worker = None
            with worker:
                worker.kill()

    def close(self) -> None:
        self._closed = True
        if worker := self._worker:
            worker.kill()

    def _candidates(self, language: str) -> list[str]:
        if not (voices := self._voices.get(language)):
            about, model = _about(language), find_model(self._folders, language)
            installed = {
                "piper": str(model) if model and has_piper() else "",
                "pico": PICO if about.pico and has_pico() else "",
                "espeak": ESPEAK,
            }
            voices = [installed[it] for it in about.engines if installed[it]] or [ESPEAK]
            self._voices[language] = voices
        return voices

    def _is_suspended(self, voice: str) -> bool:
        return time.monotonic() < self._suspended_until.get(voice, 0)

    def _is_called_off(self, voice: str) -> bool:
        return self._closed or self._is_suspended(voice)

    def _try(self, voice: str, words: Sentence) -> Clip | None:
        # If workers keep failing after a few sentences, each is replaced before it gets that far.
        if self._spoken_before_failing.maxlen == len(
            self._spoken_before_failing
        ) and self._spoken >= max(self._spoken_before_failing):
            self.rest()
        spoken = self._spoken
        for attempt in range(TRIES):
            was_new = not self._worker
            if clip := self._ask(voice, words):
                if attempt and spoken:
                    self._spoken_before_failing.append(spoken)
                return clip
            if was_new and voice in self.too_heavy:
                break
        return None

    def _time_limit(self, voice: str, words: Sentence) -> float:
        seconds = PIPER_SECONDS if is_piper(voice) else ESPEAK_SECONDS
        if not self._worker:
            seconds += START_SECONDS
        # The test sentence gets the full time, in case the machine has only become busier.
        if voice == ESPEAK and words.text != TEST_SENTENCE:
            return min(seconds, max(HUNG_SECONDS, HUNG_FACTOR * self._espeak_start_seconds))
        return seconds

    def _ask(self, voice: str, words: Sentence) -> Clip | None:
        if self._is_called_off(voice):
            return None
        began = time.monotonic()
        self.too_heavy.discard(voice)
        clip = self._exchange(voice, words, began + self._time_limit(voice, words))
        if not clip or self._is_suspended(voice):
            self.rest()
            return None
        if voice == ESPEAK and not self._spoken:
            self._espeak_start_seconds = time.monotonic() - began
        self._spoken += 1
        return clip

    def _exchange(self, voice: str, words: Sentence, give_up_at: float) -> Clip | None:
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
            # While it was starting, there was no worker to kill.
            if self._is_called_off(voice):
                return None
            assert worker.stdin and worker.stdout
            worker.stdin.write(json.dumps([voice, *words]).encode() + b"\n")
            size = int.from_bytes(_receive(worker.stdout.fileno(), 4, give_up_at))
            return as_clip(_receive(worker.stdout.fileno(), size, give_up_at))
        except (OSError, EOFError, ValueError) as error:
            if not self._is_called_off(voice):
                log.warning("No speech from %s: %s", voice, error)
            if isinstance(error, TimeoutError) or self._was_killed():
                self.too_heavy.add(voice)
            return None

    def _was_killed(self) -> bool:
        """Whether the worker was killed, by its own time limit or for lack of memory."""
        with suppress(subprocess.TimeoutExpired):
            return bool(self._worker and -self._worker.wait(1) in (signal.SIGALRM, signal.SIGKILL))
        return False


def _receive(pipe: int, size: int, give_up_at: float) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not select.select([pipe], [], [], max(0, give_up_at - time.monotonic()))[0]:
            raise TimeoutError("the worker did not answer in time")
        if not (chunk := os.read(pipe, min(size - len(data), 1 << 16))):
            raise EOFError("the worker ended")
        data += chunk
    return bytes(data)
