"""Fetches a Piper voice. This is the only time the box uses a network."""

import http.client
import json
import os
import re
import sys
import urllib.error
import urllib.request
from pathlib import Path

from pi_app.audio.renderer import has_piper, voice_folders
from pi_app.core.phrases import LANGUAGES
from pi_app.errors import BadInputError, UserError

HUB = "https://huggingface.co"
DEFAULT_VOICES = {"en": "en_US-ljspeech-medium", "de": "de_DE-thorsten-medium"}
TIMEOUT_SECONDS = 60

_NAME = re.compile(r"(([a-z]{2})_[A-Z]{2})-(\w{1,40})-(x_low|low|medium|high)", re.ASCII)


def fetch_voice(language_or_name: str, state_dir: Path) -> None:
    (folder,) = voice_folders(None, state_dir)
    model = download(language_or_name, folder)
    # The newest voice of a language is the one that speaks.
    model.touch()
    _tell(f"{model.stem} is in {folder}, and speaks from the box's next start.")
    _tell(f"Each voice has its own licence: see {HUB}/rhasspy/piper-voices")
    if not has_piper():
        _tell(f"Piper itself is still missing: {sys.executable} -m pip install piper-tts")


def download(language_or_name: str, folder: Path) -> Path:
    """Returns the model's path. What is there already is not fetched again."""
    name = DEFAULT_VOICES.get(language_or_name.strip().lower(), language_or_name.strip())
    parts = _NAME.fullmatch(name)
    if not parts or parts[2] not in LANGUAGES:
        raise BadInputError(
            f"{language_or_name!r} is not a voice for this box: give {' or '.join(LANGUAGES)}, "
            f"or a Piper voice's name in one of those languages, such as {DEFAULT_VOICES['de']}."
        )
    region, language, speaker, quality = parts.groups()
    hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
    remote = f"{hub}/rhasspy/piper-voices/resolve/main/{language}/{region}/{speaker}/{quality}"
    model = folder / f"{name}.onnx"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The small file first: it shows quickly whether the voice exists.
        for path in (model.with_suffix(".onnx.json"), model):
            if not path.exists():
                _fetch(f"{remote}/{path.name}", path)
    except urllib.error.HTTPError as error:
        raise UserError(
            f"{hub} did not give out {name} (HTTP {error.code}): check the name against "
            f"{HUB}/rhasspy/piper-voices, or try again later."
        ) from error
    except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as e:
        raise UserError(
            f"{name} could not be fetched from {hub} ({getattr(e, 'reason', e)}): "
            "check the network and try again."
        ) from e
    except OSError as error:
        raise UserError(
            f"{name} could not be saved in {folder} ({error.strerror}): it takes up to 150 MB, "
            "and on an installed box the command needs sudo."
        ) from error
    return model


def _fetch(url: str, path: Path) -> None:
    partial = path.with_name(f"{path.name}.part")
    try:
        with (
            partial.open("wb") as file,
            urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response,
        ):
            size = int(response.headers.get("Content-Length", 0))
            shown = -1
            while chunk := response.read(1 << 18):
                file.write(chunk)
                if size and (tenths := file.tell() * 10 // size) > shown:
                    shown = tenths
                    _progress(f"{path.name}: {tenths * 10}% of {size / 1e6:.1f} MB", tenths == 10)
            if not file.tell() or file.tell() < size:
                raise ConnectionError("the download broke off")
            file.flush()
            os.fsync(file.fileno())
        if path.suffix == ".json" and not _is_json(partial):
            raise ConnectionError("the answer was not a voice; a login page may be in the way")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _is_json(path: Path) -> bool:
    try:
        json.loads(path.read_bytes())
    except ValueError:
        return False
    return True


def _progress(text: str, last: bool) -> None:
    print(text, end="\r" if sys.stderr.isatty() and not last else "\n", file=sys.stderr, flush=True)


def _tell(text: str) -> None:
    print(text, file=sys.stderr)
