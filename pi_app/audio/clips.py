"""A spoken sentence as a file's bytes, and where the shipped and the rendered ones are kept."""

import contextlib
import os
import struct
from _blake2 import blake2s  # hashlib would load OpenSSL, which costs 3 MB.
from pathlib import Path
from typing import NamedTuple

from pi_app.core.events import Millis
from pi_app.paths import ASSETS

VOICE = ASSETS / "voice"
CACHE_BYTES = 100_000_000
_WAV_HEADER = 44


class Words(NamedTuple):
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


def shipped_path(words: Words) -> Path:
    return VOICE / words.language / f"{_digest(words.text)}.opus"


def _digest(text: str) -> str:
    return blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()


class Cache:
    """Rendered sentences on disk. The least recently used go first, and any may be lost."""

    def __init__(self, state_dir: Path, limit: int = CACHE_BYTES) -> None:
        self._folder = state_dir / "speech"
        self._limit = limit

    def has(self, voice: str, words: Words) -> bool:
        return os.access(self._path(voice, words), os.R_OK)

    def read(self, voice: str, words: Words) -> Clip | None:
        path = self._path(voice, words)
        if clip := read_clip(path):
            with contextlib.suppress(OSError):
                os.utime(path)
        return clip

    def write(self, voice: str, words: Words, clip: Clip) -> None:
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._make_room(len(clip.data))
            # Synced before it is named, or a power cut could leave a whole file of noise.
            partial = self._folder / "partial"
            with partial.open("wb") as file:
                file.write(clip.data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self._path(voice, words))

    def _make_room(self, size: int) -> None:
        files = [(path.stat(), path) for path in self._folder.glob("*.wav")]
        for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            size += stat.st_size
            if size > self._limit:
                path.unlink()

    def _path(self, voice: str, words: Words) -> Path:
        return self._folder / f"{words.language}-{_digest(f'{voice} {words.text}')}.wav"
