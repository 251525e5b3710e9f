"""A spoken sentence as a file's bytes, and where the shipped and the rendered ones are kept."""

import contextlib
import os
import shutil
import struct
import threading
from binascii import crc32
from pathlib import Path
from typing import NamedTuple

from pi_app.content.languages import languages
from pi_app.model.countdown import Millis
from pi_app.paths import ASSETS

VOICE = ASSETS / "voice"
# Room for a whole language in Piper's voice, and two tables' names.
CACHE_BYTES = 300_000_000
# The cache leaves this much of its disk free for the games.
KEEP_FREE_BYTES = 50_000_000
# The code that decides how a voice sounds.
TUNED_IN = [Path(__file__).with_name(name) for name in ("engines.py", "mastering.py")]
_WAV_HEADER = 44
_CHECKSUM = 4


class Sentence(NamedTuple):
    language: str
    text: str


class Clip(NamedTuple):
    data: bytes
    length: Millis


def as_clip(data: bytes) -> Clip | None:
    """None unless this is an Ogg Opus file or a whole WAV as the worker writes them."""
    if data.startswith(b"OggS") and (last_page := data.rfind(b"OggS\0\4")) > 0:
        samples = int.from_bytes(data[last_page + 6 : last_page + 14], "little")
        return Clip(data, samples // 48)
    if data.startswith(b"RIFF") and len(data) > _WAV_HEADER:
        bytes_a_second, size = struct.unpack_from("<I8xI", data, 28)
        if bytes_a_second and size == len(data) - _WAV_HEADER:
            return Clip(data, size * 1000 // bytes_a_second)
    return None


def read_clip(path: Path) -> Clip | None:
    try:
        return as_clip(path.read_bytes())
    except OSError:
        return None


def shipped_path(words: Sentence) -> Path:
    return VOICE / words.language / f"{_digest(words.text)}.opus"


def _digest(text: str) -> str:
    """A short hash for a file name. hashlib would load OpenSSL, which takes 3.5 MB."""
    data = text.encode(errors="replace")
    return f"{crc32(data):08x}{crc32(data[::-1]):08x}"


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(_CHECKSUM)


class Cache:
    """Rendered sentences on disk. The least recently used go first, and any may be lost.

    A file is a WAV and then its checksum, since a worn card can return zeros or noise.
    Its name depends on how the voice is tuned, so that clips of an old tuning are not mixed in.
    """

    def __init__(self, state_dir: Path, limit: int = CACHE_BYTES) -> None:
        self._folder = state_dir / "speech"
        self._partial = self._folder / "partial"
        self._limit = limit
        self._writing = threading.Lock()
        self._code: list[int] = []
        with contextlib.suppress(OSError):
            self._code = [crc32(path.read_bytes()) for path in TUNED_IN]

    def has(self, voice: str, words: Sentence) -> bool:
        return self._checked(self._path(voice, words)) is not None

    def read(self, voice: str, words: Sentence) -> Clip | None:
        path = self._path(voice, words)
        if clip := self._checked(path):
            with contextlib.suppress(OSError):
                os.utime(path)
        return clip

    def write(self, voice: str, words: Sentence, clip: Clip) -> None:
        with self._writing, contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._make_room(len(clip.data)):
                self._partial.write_bytes(clip.data + _checksum(clip.data))
                self._partial.replace(self._path(voice, words))

    def give_way(self) -> None:
        """Delete clips if the disk has become short of room, whatever filled it."""
        with contextlib.suppress(OSError):
            if self._spare() < 0:
                self._partial.unlink(missing_ok=True)
                self._make_room(0)

    def _spare(self) -> int:
        return shutil.disk_usage(self._folder).free - KEEP_FREE_BYTES

    def _make_room(self, size: int) -> bool:
        files = [(path.stat(), path) for path in self._folder.glob("*.wav")]
        held = sum(stat.st_size - _CHECKSUM for stat, _ in files)
        room = min(self._limit - held, self._spare())
        for stat, path in sorted(files, key=lambda file: file[0].st_mtime_ns):
            if room >= size:
                break
            path.unlink(missing_ok=True)
            room += stat.st_size - _CHECKSUM
        return room >= size

    def _checked(self, path: Path) -> Clip | None:
        try:
            data = path.read_bytes()
        except OSError:
            return None
        wav = data[:-_CHECKSUM]
        return as_clip(wav) if data[-_CHECKSUM:] == _checksum(wav) else None

    def _path(self, voice: str, words: Sentence) -> Path:
        about = languages().get(words.language)
        name = _digest(f"{voice} {self._code} {about and about.tuning} {words.text}")
        return self._folder / f"{words.language}-{name}.wav"
