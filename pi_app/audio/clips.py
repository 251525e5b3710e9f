"""A spoken sentence as a file's bytes, and where the shipped and the rendered ones are kept."""

import contextlib
import os
import shutil
import struct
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
VOICE_CODE = [Path(__file__).with_name(name) for name in ("engines.py", "mastering.py")]
_WAV_HEADER_BYTES = 44
_CHECKSUM_BYTES = 4


class Sentence(NamedTuple):
    language: str
    text: str


class Clip(NamedTuple):
    data: bytes
    length: Millis


def as_clip(data: bytes) -> Clip | None:
    """None unless this is an Ogg Opus file or a whole WAV as the worker writes them."""
    if data.startswith(b"OggS") and (last_page := data.rfind(b"OggS\0\4")) > 0:
        # The last page counts the samples, of which Opus has 48 a millisecond.
        samples = int.from_bytes(data[last_page + 6 : last_page + 14], "little")
        return Clip(data, samples // 48)
    if data.startswith(b"RIFF") and len(data) > _WAV_HEADER_BYTES:
        bytes_a_second, size = struct.unpack_from("<I8xI", data, 28)
        if bytes_a_second and size == len(data) - _WAV_HEADER_BYTES:
            return Clip(data, size * 1000 // bytes_a_second)
    return None


def read_clip(path: Path) -> Clip | None:
    try:
        return as_clip(path.read_bytes())
    except OSError:
        return None


def shipped_path(sentence: Sentence) -> Path:
    return VOICE / sentence.language / f"{_digest(sentence.text)}.opus"


def _digest(text: str) -> str:
    """A short hash for a file name. The shipped clips are named by it."""
    data = text.encode(errors="replace")
    return f"{crc32(data):08x}{crc32(data[::-1]):08x}"


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(_CHECKSUM_BYTES)


class Cache:
    """Rendered sentences on disk. The least recently used go first, and any may be lost.

    A file is a WAV and then its checksum, since a power cut can leave it half written and a worn
    card can return noise. Its name depends on how the voice is tuned, so that clips of an old
    tuning are not mixed in.
    """

    def __init__(self, state_dir: Path, limit: int = CACHE_BYTES) -> None:
        self._folder = state_dir / "speech"
        self._limit = limit
        # The bytes of all clips, once they have been counted.
        self._held: int | None = None
        self._code: list[int] = []
        with contextlib.suppress(OSError):
            self._code = [crc32(path.read_bytes()) for path in VOICE_CODE]

    def read(self, voice: str, sentence: Sentence) -> Clip | None:
        path = self._path(voice, sentence)
        data = b""
        with contextlib.suppress(OSError):
            data = path.read_bytes()
            os.utime(path)
        wav = data[:-_CHECKSUM_BYTES]
        return as_clip(wav) if data[-_CHECKSUM_BYTES:] == _checksum(wav) else None

    def write(self, voice: str, sentence: Sentence, clip: Clip) -> None:
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._make_room(len(clip.data)):
                self._path(voice, sentence).write_bytes(clip.data + _checksum(clip.data))

    def shrink_if_disk_is_full(self) -> None:
        with contextlib.suppress(OSError):
            if self._spare_bytes() < 0:
                self._make_room(0)

    def _spare_bytes(self) -> int:
        return shutil.disk_usage(self._folder).free - KEEP_FREE_BYTES

    def _make_room(self, size: int) -> bool:
        """Looks through the folder only when it must, since that slows the screen meanwhile."""
        if self._held is None or min(self._limit - self._held, self._spare_bytes()) < size:
            files = [(path.stat(), path) for path in self._folder.glob("*.wav")]
            self._held = sum(stat.st_size - _CHECKSUM_BYTES for stat, _ in files)
            room = min(self._limit - self._held, self._spare_bytes())
            for stat, path in sorted(files, key=lambda file: file[0].st_mtime_ns):
                if room >= size:
                    break
                path.unlink(missing_ok=True)
                room += stat.st_size - _CHECKSUM_BYTES
                self._held -= stat.st_size - _CHECKSUM_BYTES
            if room < size:
                return False
        self._held += size
        return True

    def _path(self, voice: str, sentence: Sentence) -> Path:
        about = languages().get(sentence.language)
        name = _digest(f"{voice} {self._code} {about and about.tuning} {sentence.text}")
        return self._folder / f"{sentence.language}-{name}.wav"
