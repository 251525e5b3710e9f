"""Every key and spelling that the manual of 0c88dfa shows, as `export` writes it back."""

import shutil
import tomllib
from pathlib import Path

import pytest

from tests.release.pinned import MANUAL, assert_holds

EVERY_KEY = """
language = "fr"
names = ["Ada", "Dörte"]
child_lock = true
talk = "brief"
spoken_menus = true
watndat = { seconds = 5 }
wombat = { seconds = 600 }
display = { fullscreen = false, rotate = 90, touch_rotate = 270, dim_minutes = 1440 }
audio = { device = "USB", buffer = 8192, volume = 1, hardware_level = 50, purist = true }
[pins]
big = 2
left = 7
right = 8
back = 9
menu = "none"
lamp = 11
buzzer = 18
one_button = true
backend = "rpi-gpio"
chip = 4
""" + "".join(f"{seat} = {19 + seat}\n" for seat in range(1, 9))

DEFAULTS = """
child_lock = false
talk = "full"
spoken_menus = false
watndat = { seconds = 60 }
wombat = { seconds = 90 }
display = { fullscreen = true, rotate = 0, dim_minutes = 12 }
audio = { device = "auto", buffer = 1024, hardware_level = 100 }
[pins]
big = 17
left = 5
right = 6
back = 13
menu = 16
lamp = 12
buzzer = "none"
one_button = false
backend = "lgpio"
chip = "auto"
""" + "".join(f'{seat} = "none"\n' for seat in range(1, 9))

SPELLINGS = {
    '[Wat\'n dat]\nseconds = "90"': "watndat.seconds = 90",
    "[watndat]\nseconds = 90 s": "watndat.seconds = 90",
    "[watndat]\nseconds = 1.5 min": "watndat.seconds = 90",
    "[watndat]\nseconds = 1:30": "watndat.seconds = 90",
    "[display]\nrotate = 90°": "display.rotate = 90",
    "[display]\nfullscreen = off\ndim_minutes = 0": "display = {fullscreen=false, dim_minutes=0}",
    "[pins]\nOne-Button = True": "pins.one_button = true",
    "[pins]\nSeat 1 = 20\nseat8 = 21": "pins = {1 = 20, 8 = 21}",
    '[pins]\nbig = "none"\nlamp = GPIO17': "pins.lamp = 17",
    '[pins]\nbig = "none"\nlamp = BCM17': "pins.lamp = 17",
    '[pins]\nbig = "none"\nlamp = BOARD11': "pins.lamp = 17",
    "language = “de”": 'language = "de"',
    "language = German": 'language = "de"',
    'language = "es"': 'language = "es"',
    "names = Anna, Ben and Cem": 'names = ["Anna", "Ben", "Cem"]',
    'names = ["Sam", "Sam"]': 'names = ["Sam", "Sam 2"]',
    "child_lock = yes\nspoken_menus = on": "child_lock = true\nspoken_menus = true",
}


@pytest.fixture
def read(box):
    def read(text, encoding="utf-8"):
        Path("settings.toml").write_bytes(text.encode(encoding))
        return box.settings("--config", "settings.toml")

    return read


def test_the_manuals_example(read):
    text = (MANUAL / "settings.toml").read_text("utf-8")
    settings = read(text)
    assert_holds({"language": "en"} | settings, tomllib.loads(text))


def test_every_key(read):
    assert_holds(read(EVERY_KEY), tomllib.loads(EVERY_KEY))


def test_the_defaults_change_nothing(read):
    assert read(DEFAULTS) == read("")


@pytest.mark.parametrize("typed", SPELLINGS)
def test_every_spelling(read, typed):
    assert_holds(read(typed), tomllib.loads(SPELLINGS[typed]))


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_any_editor(read, encoding, line_end):
    text = f'talk = "brief"{line_end}names = ["Dörte", "Jürgen"]{line_end}'
    assert_holds(read(text, encoding), {"talk": "brief", "names": ["Dörte", "Jürgen"]})


def test_paths_are_relative_to_the_settings_file(box):
    folder = Path(shutil.copytree(MANUAL, "etc"))
    for name in ("voices", "words"):
        (folder / name).mkdir()
    (folder / "holiday.txt").write_text("tent\n")
    (folder / "words/kitchen.csv").write_text("word,level\nkettle,easy\n")
    (folder / "settings.toml").write_text(
        'word_lists = ["holiday.txt", "words"]\nhouse_games = ["games/rivers.toml"]\n'
        '[audio]\nvoices = "voices"\n'
    )
    stick = box.give("--config", folder / "settings.toml")
    lists = {path.read_text("utf-8-sig").strip() for path in (stick / "words").iterdir()}
    assert lists == {"tent", "kettle"}
    assert (stick / "games/rivers.toml").exists()


@pytest.mark.parametrize("text", ["[pins]\nbig = pin 11", "[audio]\nlanguage = de"])
def test_a_mistake_exits_with_2(box, text):
    Path("settings.toml").write_text(text)
    assert box.attempt("simulate", "-", "--config", "settings.toml")[0] == 2
    assert "settings.toml" in box.errors
