import json
import sys

import pytest

from pi_app.audio import renderer
from tests.audio.stand_in import STAND_IN, WAV


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """Swaps the worker for the stand-in, and returns a way to read its log."""
    (tmp_path / "wav").write_bytes(WAV)
    (tmp_path / "log").touch()
    monkeypatch.setattr(renderer, "WORKER", (sys.executable, "-Sc", STAND_IN, str(tmp_path)))
    monkeypatch.setattr(renderer, "has_pico", lambda: False)
    return lambda: [json.loads(line) for line in (tmp_path / "log").read_text().split("\n")[:-1]]


@pytest.fixture
def piper_voice(tmp_path, monkeypatch):
    monkeypatch.setattr(renderer, "has_piper", lambda: True)
    (tmp_path / "voices").mkdir()
    for name in ("de_DE-one-low.onnx", "de_DE-one-low.onnx.json"):
        (tmp_path / "voices" / name).write_text("{}")
    return tmp_path / "voices/de_DE-one-low.onnx"
