import random

from pi_app.core.evening.people import People
from pi_app.model.records import (
    BestPair,
    Fastest,
    Finished,
    Hall,
    Memory,
    Person,
    Progress,
    Result,
    Setup,
    TeamWins,
    Turn,
    Wins,
)
from pi_app.storage import database
from pi_app.storage.hall import Totals
from tests.storage.helpers import Box, Evening, finish, result, step

NOBODY = People(Memory())


def hall_of(folder, *results):
    with Box(folder) as box:
        for number, outcome in enumerate(results, 1):
            finish(box, number, outcome)
        return box.hall()


def counted_afresh(results):
    tally = Totals()
    for number in sorted(results):
        tally.add(Finished(number, 0, results[number]))
    return tally.hall(NOBODY)


def test_no_games(folder):
    assert hall_of(folder) == Hall()


def test_a_person_is_a_name_in_any_case_or_else_a_seat(folder):
    hall = hall_of(
        folder,
        Result("watndat", ("STRAUSS", "", "2"), (1, 2)),
        Result("watndat", ("2", "", "Strauß"), (3,)),
        Result("watndat", ("", "2", ""), (2,)),
    )
    assert hall.wins == (
        Wins(Person("Strauß"), 2, 2),
        Wins(Person(seat=2), 1, 2),
        Wins(Person("2"), 1, 3),
    )


def test_a_game_that_only_a_team_won_counts_for_no_player(folder):
    names = ("Ann", "Bo", "Cy")
    hall = hall_of(
        folder,
        Result("wombat", names, team="good"),
        Result("wombat", names, (1,), team="bad"),
        Result("wombat", names, team="good"),
        Result("wombat", names, teams={"good": 1, "bad": 1}),
    )
    teams = (TeamWins("wombat", "good", 2), TeamWins("wombat", "bad", 1))
    assert hall == Hall(4, (Wins(Person("Ann"), 1, 1),), teams=teams)


def test_pairs_and_fastest_guesses(folder):
    ann, bo, cy = Person("Ann"), Person("Bo"), Person("Cy")
    first = (
        Turn(1, "guessed", (1, 2), 3, 8000, word="kite"),
        Turn(1, "nobody", (2, 1)),
        Turn(1, "guessed", (1, 3), 2, 0),
        Turn(1, "nobody", (2, 3)),
        Turn(1, "vote", seat=1),
    )
    second = (Turn(1, "guessed", (2, 3), 1, 9000, word="boat"),)
    hall = hall_of(
        folder,
        Result("watndat", ("Ann", "Bo", "Cy"), turns=first),
        Result("watndat", ("Cy", "Bo", "Ann"), turns=second),
    )
    assert hall.pairs == (BestPair(ann, bo, 2, 3), BestPair(ann, cy, 1, 1))
    assert hall.fastest == (Fastest(bo, 0), Fastest(cy, 8000, "kite"))


def test_the_running_totals_follow_undo(folder):
    evening = Evening(3)
    with Box(folder) as box:
        for _ in range(100):
            evening.play(box, 4, settle=False)
            assert box.hall() == counted_afresh(evening.results)
        hall = box.hall()
        assert len(hall.wins) == len(hall.pairs) == len(hall.fastest) == 5
        oldest = min(evening.results)
        box.save(Progress(oldest, Setup("watndat", 4), 0, 1), {0: step(0)})
        del evening.results[oldest]
        assert box.hall() == counted_afresh(evening.results)


def test_the_hall_reads_only_the_latest_game(folder, monkeypatch):
    rng = random.Random(0)
    hall_of(folder, *(result(rng) for _ in range(200)))
    kinds, decode = [], database._decode
    with Box(folder) as box:
        monkeypatch.setattr(database, "_decode", lambda row, k: kinds.append(k) or decode(row, k))
        assert box.hall().games == 200
    assert kinds.count(Finished) == 1


def test_the_podium_has_no_unnamed_seats_and_everyone_who_is_level():
    totals, names = Totals(), tuple("ABCDEFG")
    for number, (players, millis) in enumerate([(("",) * 7, 900)] * 2 + [(names, 5000)], 1):
        turns = tuple(Turn(1, "guessed", (1, 2), seat, millis + seat) for seat in range(1, 8))
        totals.add(Finished(number, 0, Result("watndat", players, tuple(range(1, 8)), turns=turns)))
    assert [best.person for best in totals.hall(NOBODY).wins] == [
        Person(seat=n) for n in range(1, 6)
    ]
    named = totals.hall(NOBODY, named=True)
    for ranking in (named.wins, named.fastest):
        assert tuple(best.person.name for best in ranking) == names
    assert named.pairs == (BestPair(Person("A"), Person("B"), 7, 7),)
    # So that `forget` offers the game behind any record that is shown.
    assert totals.records() == {1: 901, 3: 5001}
