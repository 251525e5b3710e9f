"""Names and German: the worker, its faults and the cache."""

import json
import os
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from pi_app.audio import check, engines, levels, library, mastering, renderer
from pi_app.audio.announcer import NAME_PATIENCE
from pi_app.audio.clips import Cache, Words, as_clip
from pi_app.config.settings import Audio
from pi_app.core.phrases import Line
from pi_app.errors import UserError
from tests.audio import listening
from tests.audio.rig import Rig, wait_for

WAV = mastering.as_wav(np.full(12_000, 0.5))
GONE, BACK = ("no_speech", True), ("no_speech", False)

# Logs each request, and hangs, dies or babbles while a file of that name is there.
STAND_IN = """
import json, os, sys, time
from pathlib import Path
folder = Path(sys.argv[1])
for request in sys.stdin:
    voice, _, text = json.loads(request)
    with (folder / "log").open("a") as log:
        print(json.dumps([os.getpid(), Path(voice).stem, text]), file=log)
    if (folder / "hang").exists():
        time.sleep(100)
    if (folder / "die").exists() or (folder / f"die-{Path(voice).stem}").exists():
        sys.exit(1)
    wav = b"nonsense" if (folder / "babble").exists() else (folder / "wav").read_bytes()
    sys.stdout.buffer.write(len(wav).to_bytes(4) + wav)
    sys.stdout.flush()
"""


def german(text):
    return Line("key", text, "de")


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def ready(rig, text):
    return rig.speaker._library.get(Words("de", text))


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """Swaps the worker for the stand-in, and returns a way to read its log."""
    (tmp_path / "wav").write_bytes(WAV)
    (tmp_path / "log").touch()
    monkeypatch.setattr(renderer, "WORKER", (sys.executable, "-Sc", STAND_IN, str(tmp_path)))
    return lambda: [json.loads(line) for line in (tmp_path / "log").read_text().split("\n")[:-1]]


@pytest.fixture
def piper_voice(tmp_path, monkeypatch):
    monkeypatch.setattr(renderer, "has_piper", lambda: True)
    (tmp_path / "voices").mkdir()
    for name in ("de_DE-one-low.onnx", "de_DE-one-low.onnx.json"):
        (tmp_path / "voices" / name).write_text("{}")


@pytest.mark.needs("espeak-ng")
def test_german_is_rendered_mastered_and_kept_for_next_time(tmp_path, monkeypatch):
    line = german("Die Zeit ist um! Hände weg, Augen auf.")
    with Rig(tmp_path) as rig:
        played = rig.hear(line)
        wait_for(lambda: list(tmp_path.glob("speech/*.wav")))
    assert listening.integrated(played) > -10
    assert np.abs(played).max() <= levels.LOUD_PEAK
    monkeypatch.setattr(renderer, "WORKER", ("/no/such/worker",))
    with Rig(tmp_path) as rig:
        assert len(listening.find(rig.hear(line)[:, 0], np.trim_zeros(played[:, 0]))) == 1
        assert rig.troubles == []


@pytest.mark.needs("espeak-ng")
def test_odd_names_are_only_ever_spoken_as_text(tmp_path):
    worker = renderer.Renderer([])
    pairs = {
        "-v": "v",
        "--help": "help",
        "[[x]]": "x",
        "<b>": "b",
        "$(x)": "x",
        "\x0150S Al": "50S Al",
        "Ann\nLee\0": "Ann Lee",
    }
    try:
        for name, spoken in pairs.items():
            odd, usual = (worker.render(Words("en", f"{n} builds.")) for n in (name, spoken))
            assert odd.length == pytest.approx(usual.length, abs=60), name
        assert worker.render(Words("en", "[[]]")).length < 100
    finally:
        worker.rest()


def test_a_phrase_that_pyttsx3_loses_is_asked_for_again(monkeypatch):
    takes = iter([np.zeros(0), np.ones(9)])
    monkeypatch.setattr(engines, "_through_pyttsx3", lambda *_: mastering.Recording(next(takes), 1))
    assert len(engines.espeak("eins", "de", 160).samples) == 9


def test_cleaning_keeps_what_names_are_made_of():
    assert engines.plain("Zoe\u0308 O’Neill-Groß & Łukasz!") == "Zoë O'Neill-Groß & Łukasz!"
    assert engines.plain("[[h@l'oU]] <break/>") == "h l'oU break"


def test_other_scripts_are_spoken_as_names():
    assert (
        engines.plain("Олег, Σοφία, さくら, 李雷, प्रिया, Jo🎲")
        == "Oleg, Sofia, sakura, LiLei, priya, Jo"
    )


def test_a_name_written_without_vowels_is_spoken_as_its_number(tmp_path, requests):
    with Rig(tmp_path) as rig:
        lines = [Line("key", name, "de", numbered="Spieler 1") for name in ("محمد", "דוד", "Олег")]
        rig.speaker.prepare(lines)
        wait_for(lambda: ready(rig, "Олег"))
        assert [text for _, _, text in requests()] == ["Spieler 1", "Олег"]
        mark = rig.mark()
        rig.speaker.say(lines[0])
        rig.tend(after=NAME_PATIENCE["talk"])
        assert rig.since(mark).any()


@pytest.mark.parametrize("fault", ["hang", "die", "babble"])
def test_a_failing_worker_is_replaced_and_the_alarm_rings_anyway(
    tmp_path, monkeypatch, requests, fault
):
    monkeypatch.setattr(renderer, "ESPEAK_SECONDS", 0.5)
    monkeypatch.setattr(renderer, "START_SECONDS", 0)
    monkeypatch.setattr(renderer, "BENCHED_SECONDS", 0)
    monkeypatch.setattr(library, "RETRY_SECONDS", 0.05)
    (tmp_path / fault).touch()
    with Rig(tmp_path) as rig:
        rig.speaker.prepare([german("eins")])
        first, _, _ = wait_for(requests)[0]
        mark = rig.mark()
        rig.speaker.ring("siren")
        assert listening.find(rig.since(mark)[:, 0], "siren")
        rig.until(lambda: rig.troubles == [GONE])
        assert not is_running(first)
        (tmp_path / fault).unlink()
        rig.until(lambda: ready(rig, "eins") and rig.troubles == [GONE, BACK])


def test_a_worker_that_is_slow_to_start_is_waited_for(tmp_path, monkeypatch, requests):
    monkeypatch.setattr(renderer, "ESPEAK_SECONDS", 0.001)
    assert check.speech_engine(Audio(), tmp_path, "de") == "pyttsx3 with espeak-ng"
    assert len(requests()) == 1


def test_a_missing_engine_matters_only_while_something_needs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(renderer, "WORKER", ("/no/such/worker",))
    with Rig(tmp_path) as rig:
        rig.speaker.prepare([german("eins")])
        rig.until(lambda: rig.troubles == [GONE])
        rig.speaker.prepare([])
        rig.until(lambda: rig.troubles == [GONE, BACK])
    with pytest.raises(UserError, match="apt install espeak-ng"):
        check.speech_engine(Audio(), tmp_path, "de")


def test_an_idle_worker_gives_its_memory_back_and_closing_ends_a_hung_one(
    tmp_path, monkeypatch, requests
):
    monkeypatch.setattr(library, "IDLE_SECONDS", 0.05)
    with Rig(tmp_path) as rig:
        rig.hear(german("eins"))
        wait_for(lambda: not is_running(requests()[0][0]))
        (tmp_path / "hang").touch()
        rig.speaker.prepare([german("zwei")])
        wait_for(lambda: len(requests()) == 2)
    wait_for(lambda: not is_running(requests()[1][0]))


@pytest.mark.parametrize("writable", [True, False])
def test_a_long_script_is_rendered_once_in_order_within_the_memory_limit(
    tmp_path, monkeypatch, requests, writable
):
    monkeypatch.setattr(library, "MEMORY_BYTES", 3 * len(WAV))
    if not writable:
        (tmp_path / "speech").touch()
    texts = [f"Satz {n}" for n in range(12)]
    with Rig(tmp_path) as rig:
        rig.speaker.prepare([german(text) for text in texts])
        wait_for(lambda: len(requests()) == 12)
        time.sleep(0.1)
        wait_for(lambda: [text for text in texts if ready(rig, text)] == texts[:3])
        assert [text for _, _, text in requests()] == texts
        assert rig.hear(german(texts[-2])).any()


def test_piper_speaks_where_it_has_a_voice_and_pyttsx3_where_it_fails(
    tmp_path, requests, piper_voice
):
    assert check.speech_engine(Audio(), tmp_path, "de") == "Piper, de_DE-one-low"
    assert check.speech_engine(Audio(), tmp_path, "en") == "pyttsx3 with espeak-ng"
    (tmp_path / "die-de_DE-one-low").touch()
    with Rig(tmp_path) as rig:
        assert rig.hear(german("eins")).any()
        assert (requests()[-1][1], rig.troubles) == ("pyttsx3", [])
    with pytest.raises(UserError, match="tablemate voice de"):
        check.speech_engine(Audio(), tmp_path, "de")


def test_a_folder_of_voices_comes_before_the_fetched_ones(tmp_path, piper_voice):
    own = tmp_path / "own"
    (own / "deep").mkdir(parents=True)
    folders = renderer.voice_folders(own, tmp_path)
    (own / "deep" / "de_DE-two-low.onnx").touch()
    assert renderer.find_model(folders, "de").stem == "de_DE-one-low"
    (own / "deep" / "de_DE-two-low.onnx.json").touch()
    assert renderer.find_model(folders, "de").stem == "de_DE-two-low"
    assert renderer.find_model([Path("/no/such/folder")], "de") is None


def test_the_cache_is_bounded_and_drops_the_least_recently_used(tmp_path):
    cache = Cache(tmp_path, limit=3 * len(WAV))
    a, b, c, d = (Words("de", text) for text in "abcd")
    for words in (a, b, c):
        cache.write("voice", words, as_clip(WAV))
    for path in tmp_path.glob("speech/*"):
        os.utime(path, (1, 1))
    assert cache.read("voice", a) and cache.read("voice", c)
    cache.write("voice", d, as_clip(WAV))
    assert [cache.has("voice", words) for words in (a, b, c, d)] == [True, False, True, True]
    assert not cache.has("another voice", a)


@pytest.mark.parametrize(
    "damaged", [b"", WAV[:44], WAV[:-2], bytes(len(WAV)), b"OggS" + bytes(99)], ids=len
)
def test_a_damaged_clip_counts_as_missing(damaged):
    assert as_clip(WAV).length == 500
    assert as_clip(damaged) is None
