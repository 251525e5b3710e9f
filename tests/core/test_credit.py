"""The history credits the people who played."""

import csv
from contextlib import closing

from pi_app.commands.cli import main
from pi_app.model.names import MAX_REGULARS
from tests.play.table import MemoryStore, Table, at_home, history, on_disk

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")


def test_whoever_takes_the_winners_chair_only_plays_the_rematch(tmp_path):
    with closing(on_disk(tmp_path, "watndat", names=NAMES)) as table:
        table.turn("seat-3")
        table.menu("finish", "yes")
        table.menu("players", "seat-3", "name-5", "done")
        assert "Cy" in [seat.name for seat in table.look().stage.seats]
        table.power_cut()
        table.pick("rematch")
        table.expect(names=["Ada", "Bo", "Ed", "Di"])
        assert history(table, tmp_path)[0].names == NAMES[:4]


def test_a_winner_without_a_name_can_still_give_one(tmp_path):
    with closing(on_disk(tmp_path, "watndat", 3)) as table:
        table.turn("seat-3")
        table.menu("finish", "yes")
        table.menu("players", "seat-3", "new-name")
        table.type("Flo")
        table.big()
        assert history(table, tmp_path)[0].names == ("", "", "Flo")


def test_somebody_who_went_home_is_not_in_the_rematch(tmp_path, capsys):
    with closing(on_disk(tmp_path, "watndat", names=NAMES)) as table:
        table.menu("players", "seat-2", "leave")
        for comes_back in (False, False, True):
            if comes_back:
                table.menu("players", "seat-2", "return")
            table.guess()
            table.menu("finish", "yes", "rematch")
    main(["history", "--csv", "--state-dir", str(tmp_path)])
    rows = csv.reader(capsys.readouterr().out.splitlines())
    assert [row[0] for row in rows if row[4] == "Bo"] == ["1", "3"]


def test_a_game_without_chips_has_no_winner_anywhere(tmp_path):
    with closing(on_disk(tmp_path, "watndat")) as table:
        table.menu("finish", "yes")
        table.expect(winners=[])
        assert table.look().headline == "No chips, no winner"
        assert table.times("watndat.no_winner") and not history(table, tmp_path)[0].winners


def test_one_regular_too_many_gets_a_sentence():
    store, names = MemoryStore().open, tuple(f"Name {n}" for n in range(MAX_REGULARS))
    table = at_home(store=store, names=names)
    table.pick("players", "new-name")
    assert "100" in table.look().headline and table.times("no_room")
    table = Table(store=store, names=("Ada",))
    assert table["notices"] == ["The box holds 100 names at most, so these were left out: Ada."]
    table.pick("players")
    assert set(names) < {choice.label for choice in table.look().choices}


def test_joining_never_takes_a_name_from_its_chips():
    table = Table("watndat", names=NAMES)
    table.turn("seat-3")
    table.menu("players", "seat-3", "leave")
    table.menu("players", "join")
    table.pick("name-3")
    table.expect(present=[1, 2, 3, 4], names=list(NAMES[:4]), chips=[1, 1, 1, 0])
    table.menu("players", "join", "name-3")
    table.expect(names=[*NAMES[:4], "Cy 2"])


def test_a_late_name_goes_to_its_own_seat_alone_and_can_be_corrected(tmp_path):
    with closing(on_disk(tmp_path, "watndat")) as table:
        table.turn("seat-3")
        table.menu("finish", "yes", "home")
    with closing(on_disk(tmp_path, names=NAMES)) as table:
        table.menu("restore", "game-1")
        table.menu("players", "seat-1", "name-5", "seat-1", "name-1", "done")
        assert history(table, tmp_path)[0].names == ("Ada", "", "", "")


def test_whoever_went_home_is_not_seated_for_the_next_game():
    table = Table("watndat", names=NAMES)
    table.menu("players", "seat-2", "leave")
    table.menu("finish", "yes", "home", "wombat", "players-3", "start")
    table.expect(names=["Ada", "Di", "Cy"])
