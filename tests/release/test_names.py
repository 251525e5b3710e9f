"""The release's Python names, flags, settings keys, script steps and phrase keys."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from pi_app import catalogue
from pi_app.cli import main
from pi_app.config.reader import load_settings
from pi_app.core.phrases import Phrase
from pi_app.simulate.steps import parse
from tests.release.surface import check

HERE = Path(__file__).parent
MODULES = json.loads((HERE / "names.json").read_text("utf-8"))
PLAY = "--config f --state-dir d --windowed --game wombat --players 5 --advanced"


@pytest.mark.parametrize("module", MODULES)
def test_every_name_imports_and_takes_the_same_calls(module):
    import_module(module)
    broken = []
    for name, released in MODULES[module].items():
        try:
            check(f"{module}:{name}", released)
        except (AssertionError, AttributeError, TypeError) as error:
            broken.append(f"{name}: {error}")
    assert not broken


@pytest.mark.parametrize(
    "command",
    [
        f"run {PLAY} --boot",
        f"simulate - {PLAY} --game watndat --size 480x320 --seed 3",
        "doctor --config f --state-dir d",
        "history --state-dir d --json",
        "history --csv",
        "voice de --state-dir d",
    ],
)
def test_every_flag_is_understood(command, capsys):
    """One unknown flag keeps the command from running, and must be the only complaint."""
    assert main([*command.split(), "--unheard-of"]) == 2
    complaint = capsys.readouterr().err
    assert "--unheard-of" in complaint
    assert not [word for word in command.split() if word.startswith("--") and word in complaint]


@pytest.mark.parametrize("seat", ["", "seat"])
def test_every_settings_key_is_read(seat, tmp_path):
    seats = {str(n): 19 + n for n in range(1, 9)}
    (tmp_path / "voices").mkdir()
    (tmp_path / "words.txt").write_text("kettle\n")
    (tmp_path / "settings.toml").write_text(
        'language = "de"\nnames = ["Ada", "Bo"]\nword_lists = ["words.txt"]\n'
        "[watndat]\nseconds = 45\n[wombat]\nseconds = 75\n"
        "[display]\nfullscreen = false\nrotate = 90\ntouch_rotate = 180\ndim_minutes = 3\n"
        '[audio]\ndevice = "USB"\nbuffer = 2048\nvolume = 4\npurist = true\nvoices = "voices"\n'
        "[pins]\nbig = 4\nleft = 7\nright = 8\nback = 9\nmenu = 10\nlamp = 11\nbuzzer = 18\n"
        'one_button = true\nbackend = "rpi-gpio"\nchip = 4\n'
        + "".join(f"{seat}{n} = {pin}\n" for n, pin in seats.items())
    )
    read = load_settings(tmp_path / "settings.toml", ("watndat", "wombat"))
    pins, display, audio = read.pins, read.display, read.audio
    assert (read.language, read.names) == ("de", ("Ada", "Bo"))
    assert (read.word_lists, audio.voices) == ((tmp_path / "words.txt",), tmp_path / "voices")
    assert read.seconds == {"watndat": 45, "wombat": 75}
    assert (display.fullscreen, display.dim_minutes) == (False, 3)
    assert (display.rotate, display.touch_rotate) == (90, 180)
    assert (audio.device, audio.buffer, audio.volume, audio.purist) == ("USB", 2048, 4, True)
    assert pins.buttons == {"big": 4, "left": 7, "right": 8, "back": 9, "menu": 10} | seats
    assert (pins.lamp, pins.buzzer, pins.one_button) == (11, 18, True)
    assert (pins.backend, pins.chip) == ("rpi-gpio", 4)


def test_every_script_step_is_read():
    steps = [f"press {button}" for button in ("big", "left", "right", "back", "menu", *"12345678")]
    steps += ["down big", "up big", "hold big 1.5", "wait 1.5", "choose yes", "touch no"]
    steps += ["type Ada", "power-cut", "shot a.png", "state"]
    read = parse("\n".join(f"{step}  # a comment" for step in steps))
    words = ((step.verb, step.what, str(step.seconds or "")) for step in read)
    assert [" ".join(filter(None, step)) for step in words] == steps


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_phrase_key_still_gives_words(language):
    keys = json.loads((HERE / "phrases.json").read_text("utf-8"))
    book = catalogue.phrasebook(language)
    values = {"a": 1, "b": 2, "n": 2, "m": 3, "text": "kettle"}
    for key in keys["show"]:
        assert book.text(Phrase(key, **values)), key
    for key in keys["say"]:
        assert book.line(Phrase(key, **values)).text, key
