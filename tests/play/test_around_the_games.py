from pi_app.config.settings import Audio
from pi_app.core.events import Trouble
from tests.play.table import MemoryStore, Table, at_home


def test_first_power_on_asks_for_language_and_volume_once():
    table = Table()
    table.expect(game=None, phase="language", choices=["en", "de"])
    table.choose("de")
    assert table.times("alarm")
    table.pick("volume-4")
    table.power_cut()
    table.expect(game=None, phase="home", highlight="watndat", round=None, seconds_left=None)
    assert table.look().headline == "Was spielen wir?"
    table.pick("settings", "volume")
    table.expect(highlight="volume-4")


def test_last_nights_game_is_three_presses_of_big():
    table = at_home()
    table.pick("wombat", "players-6", "advanced", "easy", "start")
    table.menu("abandon", "yes")
    table.power_cut()
    for _ in range(3):
        table.big()
    table.expect(game="wombat", phase="deal", still_in=[1, 2, 3, 4, 5, 6], easy=False)
    assert len(table.look().stage.hands) == 2


def test_three_players_are_not_offered_advanced_play():
    table = at_home()
    table.pick("wombat", "players-3")
    assert "advanced" not in table["choices"]


def test_the_lesson_is_offered_the_first_time_and_costs_no_press():
    table = at_home()
    table.pick("watndat", "players-4")
    table.expect(highlight="start")
    table.pick("lesson")
    table.big()
    assert table.look().status.startswith("2 of")
    table.press("back")
    table.big()
    table.expect(phase="ready")
    table.menu("abandon", "yes", "watndat", "players-4")
    assert "lesson" not in table["choices"]


def test_the_menu_of_a_game():
    table = Table("watndat")
    table.turn("nobody")
    table.press("back")
    table.press("menu")
    ids = "resume rules redo skip fix-score players settings finish abandon shut-down"
    table.expect(choices=ids.split())
    for asks_first in ("finish", "abandon", "shut-down"):
        table.pick(asks_first)
        table.expect(choices=["yes", "no"], highlight="no")
        table.big()


def test_seconds_from_the_menu_count_from_the_next_start():
    table = Table("watndat")
    table.big()
    table.menu("settings", "seconds", "seconds-90")
    table.press("menu")
    table.expect(seconds_left=60)
    table.press("back")
    table.big()
    table.expect(seconds_left=90)


def test_the_later_of_the_file_and_the_menu_wins():
    store = MemoryStore().open

    def seconds(**settings):
        table = Table("watndat", store=store, **settings)
        table.menu("settings", "seconds")
        return table, table["highlight"]

    table, first = seconds(seconds={"watndat": 20}, audio=Audio(volume=3))
    table.pick("seconds-45")
    assert first == "seconds-20"
    assert seconds(seconds={"watndat": 20})[1] == "seconds-45"
    assert seconds(seconds={"watndat": 25})[1] == "seconds-25"
    assert seconds()[1] == "seconds-60"


def test_shutting_down_keeps_the_game_and_a_failure_brings_the_box_back():
    table = Table("watndat")
    table.guess()
    table.menu("shut-down", "yes")
    table.big()
    assert [line for line in table.heard if "power" in line] == [{"t": 16, "power": "off"}]
    table.expect(page="off", lamp="off")
    table.post(Trouble("power_off"))
    table.expect(page="game", chips=[1, 1, 1, 0])
    assert "pull the plug" in table["notices"][0]


def test_lesser_notices_leave_the_game_screen_and_lasting_ones_stay():
    table = Table("watndat")
    table.post(Trouble("no_speech"))
    table.post(Trouble("not_saved"))
    assert len(table["notices"]) == 2
    table.big()
    assert [text[:9] for text in table["notices"]] == ["Not saved"]
    table.press("menu")
    assert "espeak-ng" in table["notices"][1]
