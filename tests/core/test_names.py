import pytest

from tests.play.table import Table, at_home


def regulars(table):
    return [choice.label for choice in table.look().choices if choice.id.startswith("name-")]


def add(table, name):
    table.pick("new-name")
    table.type(name)
    table.big()


def test_names_from_the_settings_are_shown_and_spoken():
    table = Table("watndat", 3, names=("Zoë", "Jürgen"))
    assert [seat.name for seat in table.look().stage.seats] == ["Zoë", "Jürgen"]
    assert "Zoë and Jürgen" in table.said()[0]
    table.guess()
    assert "Jürgen and Player 3" in table.said()[-1]


def test_a_name_is_spelt_with_the_buttons_and_remembered():
    table = at_home()
    table.pick("watndat", "players-3", "names", "seat-1", "new-name")
    table.pick("key-e", "accent", "key-v", "key-x")
    table.press("back")
    table.pick("key-a", "hyphen", "key-j", "key-o", "accent", "done")
    table.expect(page="players", highlight="seat-2")
    table.pick("done", "start")
    table.expect(names=["Éva-Jö"])
    table.power_cut()
    table.menu("players", "seat-3", "name-1", "done")
    table.expect(names=["", "", "Éva-Jö"])


def test_a_double_letter_may_be_pressed_quickly():
    table = at_home()
    table.pick("players", "new-name", "key-a", "key-n")
    table.wait(0.2)
    table.press("big")
    assert table.look().stage.text == "Ann"


def test_regulars_are_added_renamed_and_removed():
    table = at_home(names=("Ada", "Bo"))
    table.pick("players")
    add(table, "Cy")
    table.pick("name-1", "rename")
    table.type("m")
    table.big()
    table.pick("name-2", "remove", "no")
    assert regulars(table) == ["Adam", "Bo", "Cy"]
    table.pick("name-2", "remove", "yes")
    assert regulars(table) == ["Adam", "Cy"]
    table.power_cut()
    table.pick("watndat", "players-3", "start")
    table.expect(names=["Adam", ""])


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary   Ann ", ["Mary Ann"]),
        ("Zoe\u0308", ["Zoë"]),
        ("A\x00\u202eB", ["AB"]),
        ("x" * 40, ["x" * 24]),
        ("   ", []),
    ],
)
def test_typed_names_are_tidied(typed, kept):
    table = at_home()
    table.pick("players", "new-name")
    for letter in typed:
        table.type(letter)
    table.big()
    assert regulars(table) == kept


def test_people_who_share_a_name_stay_apart():
    table = Table("watndat", 4, names=("Sam", "sam", "y" * 24))
    table.menu("players", "seat-4")
    add(table, "y" * 24)
    table.expect(names=["Sam", "sam 2", "y" * 24, "y" * 22 + " 2"])


def test_any_script_is_shown_and_a_name_without_letters_is_spoken_as_its_number():
    table = Table("watndat", names=("美咲", "🦊"))
    assert [seat.name for seat in table.look().stage.seats] == ["美咲", "🦊"]
    assert "美咲 and Player 2" in table.said()[0]


def test_naming_a_seat_in_a_small_game_keeps_the_names_of_a_bigger_table():
    table = Table("watndat", 3, names=("Ada", "Bo", "Cy", "Di", "Ed"))
    table.menu("players", "seat-1", "name-4", "done")
    table.menu("abandon", "yes", "watndat", "players-5", "start")
    table.expect(names=["Di", "Bo", "Cy", "", "Ed"])


def test_a_name_is_never_a_template():
    table = Table("watndat", names=("{b}", "%s {x"))
    assert "{b} and %s {x" in table.said()[0]
