import json
from functools import partial

import pytest

from pi_app.audio import installed, worker
from tests.audio import stand_in_worker
from tests.audio.stand_in import WAV


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """Swaps the worker for the stand-in, and returns a way to read its log."""
    (tmp_path / "wav").write_bytes(WAV)
    (tmp_path / "log").touch()
    monkeypatch.setattr(worker, "serve", partial(stand_in_worker.serve, tmp_path))
    monkeypatch.setattr(installed, "has_pico", lambda: False)
    return lambda: [json.loads(line) for line in (tmp_path / "log").read_text().split("\n")[:-1]]


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setattr(worker, "serve", stand_in_worker.without_engine)


@pytest.fixture
def piper_voice(tmp_path, monkeypatch):
    monkeypatch.setattr(installed, "has_piper", lambda: True)
    (tmp_path / "voices").mkdir()
    for name in ("de_DE-one-low.onnx", "de_DE-one-low.onnx.json"):
        (tmp_path / "voices" / name).write_text("{}")
    return tmp_path / "voices/de_DE-one-low.onnx"
