"""The clips in assets/voice against the phrase files. `make voice` mends a failure here."""

import io
import json

import numpy as np
import pytest
from pygame import mixer

from pi_app.audio import engines, levels, mastering
from pi_app.audio.clips import VOICE, Sentence, read_clip, shipped_path
from pi_app.audio.installed import PICO
from pi_app.content import catalogue
from pi_app.content.languages import NAMES
from pi_app.core.ports import ALARM_PERIOD, BURST
from tests.audio import listening
from tests.marks import quick_first

LINES = [line for language in NAMES for line in catalogue.shipped_lines(language)]
PATHS = {(it.language, it.text): shipped_path(Sentence(it.language, it.text)) for it in LINES}


def longest(key):
    """In milliseconds: a count must end before the next, and time-up before the next burst."""
    if key.split(".", 1)[-1] in ("time_up", "bang"):
        return ALARM_PERIOD - BURST - 50
    return 950 if key == "count" else None


@pytest.fixture
def decoded(monkeypatch):
    """Turns a file's bytes into stereo frames, as the box's mixer does."""

    def decode(data):
        raw = mixer.Sound(io.BytesIO(data)).get_raw()
        return np.frombuffer(raw, "<i2").reshape(-1, 2) / 32768

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    mixer.init(listening.RATE, -16, 2, allowedchanges=0)
    yield decode
    mixer.quit()


def test_phrases_and_clips_have_not_drifted_apart():
    assert [text for text, path in PATHS.items() if not path.exists()] == [], "run `make voice`"
    assert set(VOICE.glob("*/*")) == set(PATHS.values()), "run `make voice`"
    script = json.loads((VOICE / "script.json").read_bytes())
    assert {(name.partition("/")[0], text): VOICE / name for name, text in script.items()} == PATHS


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_fixed_line_is_shipped(language):
    assert {(language, line.text) for line in catalogue.fixed_lines(language)} <= PATHS.keys()


@pytest.mark.parametrize("language", NAMES)
def test_a_languages_clips_stay_under_25_mb(language):
    assert 0 < sum(path.stat().st_size for path in (VOICE / language).iterdir()) < 25_000_000


@pytest.mark.parametrize("every", quick_first(1, [40, 1]))
@pytest.mark.slow
def test_every_clip_is_loud_prompt_and_leaves_room_for_a_click(decoded, every):
    for text, path in list(PATHS.items())[::every]:
        clip = read_clip(path)
        frames = decoded(clip.data)
        assert clip.length == pytest.approx(len(frames) / 48, abs=15), text
        assert np.abs(frames).max() + levels.CLICK_PEAK < 0.999, text
        assert np.abs(frames[: listening.RATE // 8]).max() > 0.05, text
        assert listening.integrated(frames) > -10, text


def test_counts_and_time_up_fit_their_gaps():
    timed = [line for line in LINES if longest(line.key)]
    assert len(timed) >= 14 * len(NAMES)
    for line in timed:
        assert read_clip(PATHS[line.language, line.text]).length <= longest(line.key), line.text


@pytest.mark.needs("pico2wave")
@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_picos_clips_are_the_voice_that_adds_the_names(decoded, language):
    """A change to Pico's pitch or pace alone would give the host two voices."""
    text = max((it.text for it in catalogue.blind_lines(language)), key=len)
    rendered = mastering.as_wav(mastering.master(engines.speak(PICO, language, text)))
    shipped, now = (decoded(data)[:, 0] for data in (PATHS[language, text].read_bytes(), rendered))
    assert listening.likeness(shipped, now).max() > 0.6, "record the language again"
