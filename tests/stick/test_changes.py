"""Take counts what the owner has changed, and asks about what another box has written."""

import json
import zlib

import pytest
from msgspec.structs import replace

from pi_app.files.taken import COPIES

GAME = 'name = "Ours"\nkind = "guess"\nseconds = {}\n'


def choose(home, **choices):
    home.remember(
        lambda evening: evening.remembered.adopt(replace(evening.remembered.memory, **choices))
    )


def test_an_unedited_stick_changes_nothing_and_an_edited_one_only_what_was_edited(home):
    home.remember(lambda evening: list(map(evening.remembered.people.add, ("Anna", "Ben", "Cem"))))
    choose(home, volume=4, talk="brief", child_lock=True)
    home.give()
    home.remember(lambda evening: evening.remembered.people.remove_regular("anna"))
    home.remember(lambda evening: evening.remembered.people.rename("ben", "Benny"))
    choose(home, volume=6)
    home.other_stick().give()
    assert home.take() == []

    home.edit("names.txt", "Cem", "Cem\nDora")
    home.edit("settings.toml", 'talk = "brief"', "")
    home.take("accept")
    memory = home.now.memory
    assert home.names == ("Benny", "Cem", "Dora")
    assert (memory.volume, memory.talk, memory.child_lock) == (6, "full", True)
    home.remember(lambda evening: evening.remembered.people.remove_regular("dora"))
    assert home.take() == []


def test_names_that_were_all_known_do_not_come_back_later(home):
    home.remember(lambda evening: list(map(evening.remembered.people.add, ("Anna", "Ben"))))
    home.write("names.txt", "Anna\nBen\n")
    home.take()
    home.remember(lambda evening: evening.remembered.people.remove_regular("ben"))
    assert (home.take(), home.names) == ([], ("Anna",))


def test_two_takes_before_the_next_start_both_add_their_names(home):
    for stick, name in ((home, "Anna"), (home.other_stick(), "Ben")):
        stick.write("settings.toml", f'names = ["{name}"]')
        stick.take("accept")
    assert set(home.names) == {"Anna", "Ben"}


def test_a_file_that_was_taken_before_undoes_no_newer_version_and_no_removal(home):
    home.write("words/Pets.txt", "Cat\n")
    home.take("accept")
    home.give()
    later = home.other_stick()
    later.give()
    later.write("words/Pets.txt", "Dog\n")
    later.take("accept")
    home.take()
    assert home.lists == {"Pets": ("Dog",)}
    choose(home, removed={"Pets": 2})
    later.take()
    assert (home.lists, home.removed) == ({}, {"Pets"})


@pytest.fixture
def friend(home):
    """Each has a list and a game of the same name, and has given to the same stick."""
    boxes = home.other_stick("a"), home.other_box().other_stick("b")
    for box, word, seconds in zip(boxes, ("Cat", "Dog"), (30, 40), strict=True):
        box.write("words/party.txt", word)
        box.write("games/ours.toml", GAME.format(seconds))
        box.take("accept")
    home.give()
    friend = home.other_box()
    assert {"words/party.txt", "games/ours.toml"} <= {row[0] for row in friend.give().rows}
    return friend


def seconds(home):
    return {name: (it.name, it.seconds[0]) for name, it in home.now.files.games.items()}


def test_keep_both_is_asked_once_and_later_edits_follow_their_file(home, friend):
    friend.take("keep-both", "keep-both", "accept")
    assert friend.lists == {"party": ("Dog",), "party 2": ("Cat",)}
    assert seconds(friend) == {"ours": ("Ours", 40), "ours-2": ("Ours 2", 30)}
    home.write("words/party.txt", "Cow\n")
    friend.take("accept")
    assert friend.lists == {"party": ("Dog",), "party 2": ("Cow",)}


def test_what_is_replaced_can_be_brought_back(friend):
    friend.take("replace", "replace", "accept")
    assert (friend.lists, friend.removed) == ({"party": ("Cat",)}, {"party 2", "ours-2"})
    choose(friend, removed={})
    assert friend.lists["party 2"] == ("Dog",)
    assert seconds(friend) == {"ours": ("Ours", 30), "ours-2": ("Ours 2", 40)}


def test_another_boxs_pins_are_asked_about_in_its_settings_file_too(home):
    home.own_settings('talk = "brief"\n[pins]\nbig = 22\n')
    home.give()
    other = home.other_box()
    other.own_settings("[pins]\nbig = 4\n")
    other.take("keep", "own", "accept")
    assert (other.now.files.settings.pins.buttons["big"], other.now.memory.talk) == (4, "brief")


def test_removed_lists_make_room_by_moving_into_a_backup(home, monkeypatch):
    monkeypatch.setattr("pi_app.files.word_lists.TOTAL_BYTES", 12)
    home.write("words/Old.txt", "Axolotl\n")
    home.take("accept")
    choose(home, removed={"Old": 1})
    home = home.other_stick()
    home.write("words/New.txt", "Elephant\n")
    assert home.take("accept")[0][0] == "Old"
    assert (home.lists, home.removed) == ({"New": ("Elephant",)}, set())
    assert b"Axolotl" in (home.state / "backups/backup-001.tablemate").read_bytes()


def test_what_version_1_took_opens_whole(home):
    def setting(value):
        return {"value": value, "under": None, "take": 1}

    rules = {"name": "Zoo", "kind": "count", "words": ["Elk", "Yak"]}
    old = {
        "number": 1,
        "settings": {"talk": setting("brief"), "names": setting(["Anna", "Ben"])},
        "lists": [{"name": "Pets", "words": ["Cat"], "take": 1, "file": "Pets", "checksum": 1}],
        "games": {"a": rules, "b": rules | {"name": "Farm"}},
        "settings_on_stick": {"talk": "brief"},
    }
    home.state.mkdir()
    (home.state / COPIES[0]).write_text(json.dumps(old))
    now = home.now
    assert (home.names, home.lists) == (("Anna", "Ben"), {"Pets": ("Cat",)})
    assert now.files.games["a"].words is now.files.games["b"].words == ("Elk", "Yak")
    assert now.memory.talk == "brief"
    home.write("settings.toml", "# Nothing.")
    home.take("accept")
    assert (home.now.memory.talk, home.names) == ("full", ("Anna", "Ben"))


def test_a_stick_of_version_1_opens_whole_and_is_not_written_over(home):
    home.write("settings.toml", "[audio]\nvolume = 7\n")
    home.write(".settings", '{"box": {"audio.volume": 5, "pins.big": 22}, "taken": {}}')
    names = home.write("names.txt", "Anna\nBen\n")
    home.write(".written", str(zlib.crc32(names.read_bytes())))
    home.take("accept")
    assert (home.now.memory.volume, home.now.files.settings.pins.buttons["big"]) == (7, 22)
    assert home.names == ("Anna", "Ben")
    other = home.other_box()
    other.remember(lambda evening: evening.remembered.people.add("Anna"))
    other.give()
    other.take("accept")
    assert (home.read("names.txt"), other.names) == ("Anna\nBen\n", ("Anna",))
