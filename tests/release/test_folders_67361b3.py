"""The state folders that 67361b3 left open whole, and play on."""

import shutil

import pytest

from tests.release.pinned import EITHER_COPY, HERE, assert_holds, assert_plays, read_json

FOLDERS = HERE / "format-1"
NAMES = sorted(path.stem for path in FOLDERS.glob("*.txt"))


@pytest.fixture(autouse=True)
def settings_files(tmp_path):
    shutil.copytree(HERE / "settings", tmp_path, dirs_exist_ok=True)


def stored(name, part):
    return read_json(FOLDERS / f"{name}.json")[part]


def assert_plays_on(box, name):
    assert_plays(box, FOLDERS / f"{name}.txt")
    if name == "dealt-roles":
        # The roles are exported once the table has left the game.
        box.play("choose home", "--config", "names.toml")
    assert_holds(box.history(), stored(name, "history after the script"))


@pytest.mark.parametrize("lost", EITHER_COPY)
@pytest.mark.parametrize("name", NAMES)
def test_a_folder_opens_whole_even_from_one_copy(box, name, lost):
    box.open(FOLDERS / name, without=lost)
    if not lost:
        assert_holds(box.history(), stored(name, "history"))
    assert_plays_on(box, name)


def assert_remembers(box, memory):
    settings = box.settings()
    audio = settings.get("audio", {})
    assert settings["names"] == memory["regulars"]
    assert settings.get("language", "en") == memory["language"]
    assert audio.get("volume", 10) == memory["volume"]
    assert audio.get("purist", False) == memory["purist"]
    for game, seconds in memory["seconds"].items():
        assert settings[game]["seconds"] == seconds


@pytest.mark.parametrize("name", NAMES)
def test_a_folder_keeps_its_regulars_and_the_menus_settings(box, name):
    box.open(FOLDERS / name)
    assert_remembers(box, stored(name, "memory"))


def test_set_up_starts_from_the_last_game_and_its_players(box):
    box.open(FOLDERS / "memory")
    steps = "state; choose watndat; state; choose players-4; choose start; state"
    home, count, game = box.play(steps, "--config", "names.toml")
    assert (home["highlight"], count["highlight"]) == ("watndat", "table")
    assert game["names"] == ["Ada", "Bo", "Cy", "Dörte"]


@pytest.mark.parametrize("name", ["memory", "dealt-roles"])
def test_a_journal_is_taken_as_a_backup(box, name):
    box.take(shutil.copy(FOLDERS / name / "tablemate.journal", "games.journal"))
    box.play("state", "--config", "names.toml")
    assert_remembers(box, stored(name, "memory"))
    assert_plays_on(box, name)
