"""Which engine speaks, and that the host keeps to it for the evening."""

import numpy as np
import pytest

from pi_app.audio import check, engines, renderer
from pi_app.audio.announcer import CHANGEOVER, NAME_PATIENCE
from pi_app.audio.clips import Cache, Sentence, as_clip, read_clip, shipped_path
from pi_app.audio.output import Lanes
from pi_app.content import catalogue, languages
from pi_app.core.evening.evenings import NIGHT
from pi_app.files.settings import Audio
from pi_app.model.phrases import Line, Phrase
from tests.audio.rig import Rig, wait_for
from tests.audio.stand_in import WAV, german
from tests.play.table import Table

PIPER = "de_DE-one-low"
SHIPPED = catalogue.phrasebook("de").line(Phrase("fixed"))
CLIP = read_clip(shipped_path(Sentence("de", SHIPPED.text)))


@pytest.fixture
def pico(requests, monkeypatch):
    monkeypatch.setattr(renderer, "has_pico", lambda: True)


@pytest.fixture
def spoken(monkeypatch):
    """The clips that reach the mixer."""
    clips, speak = [], Lanes.speak
    monkeypatch.setattr(
        Lanes, "speak", lambda lanes, clip, urgent: (clips.append(clip), speak(lanes, clip, urgent))
    )
    return clips


def voices(requests, text):
    return [voice for _, voice, said in requests() if said == text]


def test_each_language_orders_its_engines(tmp_path, pico):
    found = {code: check.speech_engine(Audio(), tmp_path, code) for code in languages.NAMES}
    assert found == {"en": "pyttsx3 with espeak-ng"} | dict.fromkeys(
        ("de", "es", "fr"), "SVOX Pico"
    )
    (tmp_path / "die-pico").touch()
    assert check.speech_engine(Audio(), tmp_path, "de").endswith("as SVOX Pico does not speak")


def test_pico_adds_only_the_names_to_its_shipped_clips(tmp_path, requests, pico, spoken):
    with Rig(tmp_path) as rig:
        rig.hear(SHIPPED)
        rig.hear(german("Anna!"))
    assert [clip.data for clip in spoken] == [CLIP.data, WAV]
    assert [request[1:] for request in requests()] == [["pico", "Anna!"]]


def test_a_piper_that_keeps_up_says_the_shipped_lines_too(
    tmp_path, requests, pico, piper_voice, spoken
):
    with Rig(tmp_path) as rig:
        rig.hear(SHIPPED)
    assert (voices(requests, SHIPPED.text), spoken[0].data) == ([PIPER], WAV)


@pytest.mark.parametrize("priority", NAME_PATIENCE)
def test_a_line_that_piper_has_not_ready_is_said_on_time_and_the_new_voice_stays(
    tmp_path, monkeypatch, requests, pico, piper_voice, spoken, priority
):
    monkeypatch.setattr(renderer, "SUSPENDED_SECONDS", 0.5)
    (tmp_path / f"hang-{PIPER}").touch()
    with Rig(tmp_path) as rig:
        rig.speaker.say(Line("key", SHIPPED.text, "de", priority))
        rig.until(requests)
        rig.tend(after=NAME_PATIENCE[priority])
        (tmp_path / f"hang-{PIPER}").unlink()
        wait_for(lambda: rig.speaker._library.get(Sentence("de", SHIPPED.text)))
        rig.tend(after=CHANGEOVER)
        assert spoken == [CLIP]
        wait_for(lambda: not rig.speaker._library._renderer._is_suspended(str(piper_voice)))
        rig.hear(german("Anna!"))
        assert (voices(requests, "Anna!"), rig.troubles) == (["pico"], [])


@pytest.mark.parametrize(("order", "asked"), [("pass_over_piper", ["pico"]), ("close", [])])
def test_a_worker_that_is_called_off_as_it_starts_is_asked_nothing(
    monkeypatch, requests, pico, piper_voice, order, asked
):
    engine, start = renderer.Renderer([piper_voice.parent]), renderer.subprocess.Popen
    call_off = engine.close if order == "close" else lambda: engine.pass_over_piper("de")
    monkeypatch.setattr(
        renderer.subprocess, "Popen", lambda *it, **how: (call_off(), start(*it, **how))[1]
    )
    engine.render(Sentence("de", "Anna!"))
    engine.rest()
    assert voices(requests, "Anna!") == asked


def test_a_line_with_no_shipped_clip_goes_to_the_next_engine(tmp_path, requests, pico, piper_voice):
    (tmp_path / f"hang-{PIPER}").touch()
    with Rig(tmp_path) as rig:
        rig.speaker.say(german("Anna!"))
        rig.until(requests)
        rig.tend(after=NAME_PATIENCE["talk"])
        rig.tend(after=CHANGEOVER)
        rig.until(lambda: rig.speaker._output.voice_until)
        assert (voices(requests, "Anna!"), rig.troubles) == ([PIPER, "pico"], [])


def test_late_names_are_no_reason_to_change_voice(tmp_path, requests, pico, piper_voice, spoken):
    (tmp_path / "hang-Anna!").touch()
    with Rig(tmp_path) as rig:
        rig.speaker.say(Line("key", "Anna!", "de", numbered="Spieler 1!"))
        rig.until(lambda: voices(requests, "Anna!"))
        wait_for(lambda: rig.speaker._library.get(Sentence("de", "Spieler 1!")))
        rig.tend(after=NAME_PATIENCE["talk"])
        assert len(spoken) == 1
        assert rig.speaker._library._renderer.voice("de") == str(piper_voice)


def test_piper_catches_up_meanwhile_and_speaks_again_the_next_evening(
    tmp_path, monkeypatch, requests, pico, piper_voice, spoken
):
    monkeypatch.setattr(renderer, "SUSPENDED_SECONDS", 0.5)
    (tmp_path / f"hang-{PIPER}").touch()
    with Rig(tmp_path) as rig:
        rig.speaker.prepare([SHIPPED])
        rig.speaker.say(SHIPPED)
        rig.until(requests)
        (tmp_path / f"hang-{PIPER}").unlink()
        rig.tend(after=NAME_PATIENCE["talk"])
        wait_for(lambda: Cache(tmp_path).has(str(piper_voice), Sentence("de", SHIPPED.text)))
        rig.tend(after=CHANGEOVER)
        rig.hear(SHIPPED)
        rig.tend(after=NIGHT)
        rig.speaker.say(SHIPPED)
        wait_for(lambda: rig.speaker._library.get(Sentence("de", SHIPPED.text)) == as_clip(WAV))
        rig.tend(after=CHANGEOVER)
    assert [clip.data for clip in spoken] == [CLIP.data, CLIP.data, WAV]


def test_a_voice_that_failed_does_not_come_back_the_same_evening(
    tmp_path, monkeypatch, requests, pico
):
    monkeypatch.setattr(renderer, "SUSPENDED_SECONDS", 0)
    (tmp_path / "die-pico").touch()
    with Rig(tmp_path) as rig:
        rig.hear(german("eins"))
        (tmp_path / "die-pico").unlink()
        rig.hear(german("zwei"))
    assert voices(requests, "zwei") == ["pyttsx3"]


@pytest.mark.parametrize("language", languages.NAMES)
def test_with_no_engine_a_wombat_game_has_all_that_is_said_to_closed_eyes(language):
    table = Table("wombat", 6, options={"roles": "on"}, language=language)
    table.pick("start")
    table.wait(200)
    table.big()
    table.wait(100)
    table.pick("towers-2", "count")
    table.wait(10)
    lines = [line for line in table.heard if "say" in line]
    keys = {line["key"].rpartition(".")[2] for line in lines if is_shipped(language, line["say"])}
    assert keys >= {"all_close", "look", "close_again", "all_open", "cover_eyes", "count", "go"}
    assert keys >= {"seconds_left", "time_up", "point"}


def is_shipped(language, text):
    return shipped_path(Sentence(language, text)).exists()


@pytest.mark.needs("pico2wave")
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ('<speed level="20">Al', "speed level 20 Al"),
        ('<play file="x.wav"/>', "play file x.wav"),
        ("<ignore>Al", "ignore Al"),
        ("--help", "--help"),
        ("Jo🎲\0", "Jo"),
    ],
)
def test_pico_reads_no_tag_in_a_name(name, said):
    odd, usual, alone = (
        engines.speak("pico", "de", f"{it} baut.").samples for it in (name, said, "")
    )
    assert np.array_equal(odd, usual) and len(odd) > len(alone)


def test_a_clip_is_fetched_as_soon_as_its_line_is_said(tmp_path, requests):
    with Rig(tmp_path) as rig:
        rig.speaker.say(SHIPPED)
        assert wait_for(lambda: rig.speaker._library.get(Sentence("de", SHIPPED.text))) == CLIP


@pytest.mark.needs("pico2wave")
@pytest.mark.parametrize("word", ["pingüino", "cigüeña", "Güell"])
def test_pico_sounds_the_spanish_u_with_two_dots(word):
    dotted, silent = (engines.speak("pico", "es", it) for it in (word, word.replace("ü", "u")))
    assert dotted.samples.tobytes() != silent.samples.tobytes()
