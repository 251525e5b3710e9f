import json
import random
import shutil
from pathlib import Path

import pytest

from pi_app.commands.cli import main
from tests.marks import quick_first
from tests.play.table import Table, history, on_disk

NAMES = ("Ada", "Bo", "Cy", "Di")
HOUR = 3600


@pytest.fixture
def start(tmp_path):
    """Each call switches the box off cleanly, and on again."""
    running = []

    def start(game=None, names=NAMES, options=()):
        if running:
            running.pop().close()
        running.append(on_disk(tmp_path, game, names=names, options=options))
        return running[0]

    yield start
    running.pop().close()


def win(table, seat):
    """From `ready`: one turn, and a correction that lets this seat win alone."""
    table.guess()
    table.controller.box.evening.moves.play("fix-score", seat - 1, 9)
    table.menu("finish", "yes")
    table.expect(winners=[seat])


def greetings(table):
    keys = ("greeting", "defends_title", "defends_title_too")
    return [line["say"] for line in table.listen() if line.get("key") in keys]


HELLO = "Good to see you all again!"
ADA_DEFENDS = [HELLO, "Ada is defending the title tonight."]


def test_most_wins_make_the_champion_and_equals_share_the_title(start):
    table = start("watndat")
    table.expect(champions=[])
    assert not greetings(table)
    win(table, 1)
    table.pick("rematch")
    win(table, 2)
    table.expect(champions=["Ada", "Bo"])
    table.pick("home", "evening")
    assert table.said()[-3:] == ["The title is shared, with one win each.", "Ada!", "Bo!"]
    table.pick("done", "watndat", "players-4", "start")
    win(table, 2)
    table.pick("home")
    assert [c.detail for c in table.look().choices if c.id == "evening"] == ["Bo"]
    table.pick("evening")
    table.expect(page="evening", champions=["Bo"], choices=["done"])
    assert "Tonight's champion is Bo, with 2 wins!" in table.said()
    assert [(p.rank, p.name) for p in table.look().stage.places] == [(1, "Bo"), (2, "Ada")]


def test_an_unnamed_winner_is_no_champion(start):
    table = start("watndat", ("Ada",))
    win(table, 2)
    table.pick("home")
    assert (table["champions"], "evening" in table["choices"]) == ([], False)


def dealt_wombat_won_by_good(table):
    table.pick("start")
    table.wait(70)
    table.build(3)
    table.vote()
    table.build(3)
    roles = table.controller.box.evening.current.match.state.roles
    return [name for name, role in zip(NAMES, roles, strict=True) if role != "wicked"]


@pytest.mark.parametrize("leave", ["home", "rematch"])
def test_dealt_roles_count_once_the_table_leaves_the_game(start, tmp_path, capsys, leave):
    def exported():
        table.state()
        main(["history", "--json", "--state-dir", str(tmp_path)])
        (game,) = json.loads(capsys.readouterr().out)
        main(["history", "--csv", "--state-dir", str(tmp_path)])
        assert ("wicked" in capsys.readouterr().out) == ("wicked" in game["roles"])
        return [game["players"][seat - 1] for seat in game["winners"]], len(game["roles"])

    table = start("wombat", options={"roles": "on"})
    good = dealt_wombat_won_by_good(table)
    assert (table["champions"], exported()) == ([], ([], 0))
    table.pick(leave)
    assert (table["champions"], exported()) == (good, (good, 4))
    table.menu("restore", "game-1")
    assert "reveal" in table["choices"]
    assert (table["champions"], exported()) == (good, (good, 4))
    # By now anybody can tell the roles, so playing on counts for the team alone.
    table.hold("back", 1)
    table.pick("towers-2", "home")
    assert (table["champions"], exported()) == ([], ([], 4))


def test_undo_forget_and_restore_keep_it_true(start):
    table = start("watndat")
    win(table, 1)
    table.press("back")
    table.expect(champions=[])
    table.menu("redo")
    table.pick("home", "hall-of-fame", "forget", "game-1", "yes")
    table.expect(champions=[])
    table.press("menu")
    table.menu("restore", "game-1")
    table.pick("home", "evening")
    assert [(p.name, p.value) for p in table.look().stage.places] == [("Ada", "1 win")]


@pytest.mark.parametrize("seed", quick_first(1, range(3)))
def test_within_one_evening_the_standings_are_those_of_the_history(start, tmp_path, seed):
    table, dice = start("watndat"), random.Random(seed)
    likely = ("finish", "yes", "home", "restore", "redo", "forget", "game-1", "game-2", "rematch")
    likely += ("hall-of-fame", "watndat", "players-4", "start", "abandon", "seat-3", "seat-4")
    for _ in range(250):
        table.wait(2)
        offered = [choice for choice in table["choices"] if choice in likely]
        if offered and dice.random() < 0.7:
            table.touch(dice.choice(offered))
        else:
            table.press(dice.choice(("menu", "back") if table["choices"] else ("menu", "big")))
        won = [game.names[seat - 1] for game in history(table, tmp_path) for seat in game.winners]
        standings = table.controller.box.evening.history.evenings.standings()
        wins = {one.person: one.places[0] for one in standings}
        assert wins == {name.casefold(): won.count(name) for name in won}


@pytest.mark.parametrize("game", [None, "watndat"])
def test_a_clean_stop_ends_the_evening_and_the_next_names_the_defender(start, game):
    table = start("watndat")
    win(table, 1)
    table = start(game)
    assert greetings(table) == ADA_DEFENDS
    table.expect(champions=[])
    if game is None:
        # Last time's game stays last time's.
        table.press("back")
        table.menu("redo")
        table.pick("home")
        assert table.look().detail == "Good to see you again! Ada defends the title."
        assert "evening" not in table["choices"]
        table.pick("watndat", "players-4", "start")
    win(table, 2)
    table.pick("home", "evening")
    table.expect(champions=["Bo"], choices=["done"])
    assert not greetings(table)
    start()
    assert greetings(start()) == [HELLO, "Bo is defending the title tonight."]


def test_switch_off_ends_it_even_if_the_plug_is_pulled_at_once(start):
    table = start("watndat")
    win(table, 1)
    table.pick("rematch")
    table.guess()
    table.menu("shut-down", "yes")
    table.listen()
    table.power_cut()
    assert table.heard[0]["key"] == "resumed"
    assert (greetings(table), table["champions"]) == (ADA_DEFENDS, [])


def test_six_hours_without_a_press_end_it(start):
    table = start("watndat")
    win(table, 1)
    for _ in range(2):
        table.wait(6 * HOUR - 1)
        table.press("right")
    assert (greetings(table), table["champions"]) == ([], ["Ada"])
    table.wait(6 * HOUR)
    assert (greetings(table), table["champions"]) == ([], [])
    table.press("right")
    table.pick("home")
    assert greetings(table) == ADA_DEFENDS


def next_game(table, winner):
    """From home to home."""
    table.pick("watndat", "players-4", "start")
    win(table, winner)
    table.pick("home")


ANSWERS = ["same-evening", "new-evening"]


@pytest.mark.parametrize(
    "left_on_table", [(), ("rematch",), ("home",), ("home", "more", "timer", "seconds-60")]
)
@pytest.mark.parametrize(("answer", "champions"), [(ANSWERS[0], ["Ada"]), (ANSWERS[1], ["Bo"])])
def test_after_a_pulled_plug_only_the_table_says_who_is_champion(
    start, left_on_table, answer, champions
):
    table = start("watndat")
    win(table, 1)
    table.pick("rematch")
    win(table, 1)
    table.pick(*left_on_table)
    table.listen()
    table.power_cut()
    assert table["page"] in ("game", "home")
    assert (table["champions"], ADA_DEFENDS[1] in table.said()) == ([], False)
    if table["phase"] == "over":
        table.pick("home")
    elif table["game"]:
        table.menu("abandon", "yes")
    next_game(table, 2)
    table.pick("evening")
    table.expect(page="evening", champions=[], choices=ANSWERS, highlight=None)
    assert table.look().detail == "Before that, Ada won the last game."
    table.pick(answer)
    table.expect(champions=champions)
    assert greetings(start())[1] == f"{champions[0]} is defending the title tonight."


def with_two_plugs(table):
    """Ada wins twice, then Bo wins, then Cy."""
    win(table, 1)
    table.pick("home")
    next_game(table, 1)
    for winner in (2, 3):
        table.power_cut()
        table.power_cut()
        next_game(table, winner)
    table.pick("evening")
    return table


@pytest.mark.parametrize(
    ("answers", "champions"),
    [("new", ["Cy"]), ("same new", ["Bo", "Cy"]), ("same same", ["Ada"])],
)
def test_the_latest_plug_is_asked_about_first_and_a_new_evening_settles_all_before_it(
    start, answers, champions
):
    table = with_two_plugs(start("watndat"))
    for answer in answers.split():
        table.expect(champions=[], choices=ANSWERS)
        table.pick(f"{answer}-evening")
    table.expect(champions=champions)


def test_any_answer_can_be_taken_back(start):
    table = with_two_plugs(start("watndat"))
    table.pick("same-evening", "same-evening", "new-evening")
    table.expect(champions=["Cy"])
    table.pick("same-evening", "new-evening")
    table.expect(champions=["Bo", "Cy"])
    table.pick("same-evening")
    table.expect(champions=["Ada"])


def test_an_evening_that_ended_in_doubt_has_no_defender(start):
    with_two_plugs(start("watndat")).listen()
    assert greetings(start()) == [HELLO]


def test_a_further_plug_is_asked_about_again(start):
    table = start("watndat")
    win(table, 1)
    table.pick("home")
    for _ in range(2):
        table.power_cut()
        table.pick("evening")
        table.expect(champions=[])
        table.pick("same-evening")
        table.expect(champions=["Ada"])


def test_a_plug_after_games_that_nobody_with_a_name_won_raises_no_question(start):
    table = start("watndat", ("Ada",))
    win(table, 2)
    table.pick("home")
    table.power_cut()
    next_game(table, 1)
    table.expect(champions=["Ada"])


@pytest.mark.parametrize(("why", "champions"), [("restart", ["Ada"]), ("system", [])])
def test_a_restart_ends_nothing(start, why, champions):
    table = start("watndat")
    win(table, 1)
    table.pick("home")
    table.controller.box.stop(table.now, why)
    table.store.close()
    table._start_again()
    table.pick("evening")
    table.expect(champions=champions, choices=["done"] if champions else ANSWERS)


def test_a_first_start_greets_nobody():
    assert not greetings(Table())


def test_the_house_record_is_known_when_a_game_begins(start):
    table = start("watndat")
    assert table.controller.box.evening.history.fastest_guess is None
    table.turn("seat-3", seconds=4.2)
    table.menu("finish", "yes", "rematch")
    assert table.controller.box.evening.history.fastest_guess == 4200
    assert start().controller.box.evening.history.fastest_guess == 4200


@pytest.mark.parametrize("name", ["watndat-over", "wombat-over"])
def test_a_game_that_the_release_stored_is_in_no_evening(start, tmp_path, name):
    released = Path(__file__).parents[1] / "release" / "format-1" / name
    shutil.copytree(released, tmp_path, dirs_exist_ok=True)
    table = start()
    assert greetings(table) == [HELLO]
    table.press("back")
    table.menu("redo")
    table.expect(phase="over", champions=[])
