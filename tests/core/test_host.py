"""What the host says over an evening."""

from collections import Counter
from contextlib import closing
from functools import cache
from itertools import pairwise

import pytest

from pi_app.content.catalogue import fixed_lines, phrasebook
from tests.marks import quick_first
from tests.play import evenings
from tests.play.table import Table, on_disk, wombat

ABOUT_EYES = ("all_close", "look", "close_again", "all_open", "cover_eyes", "time_up")
FIXED = {"count", "word", "name", "names", "last_name", "watndat.time_up"}
FIXED |= {f"wombat.{key}" for key in ABOUT_EYES}
REMARKS = {"new_leader", "streak", "comeback", "record", "last_turn", "run", "hard_luck"}


@cache
def spoken(game, language="en", **settings):
    table = getattr(evenings, game)(language=language, **settings)
    return [line for line in table.heard if "say" in line]


def keys(table):
    return [line["key"].rpartition(".")[2] for line in table.listen() if "key" in line]


@pytest.mark.parametrize("language", quick_first(1, ["en", "de", "es", "fr"]))
@pytest.mark.parametrize("game", ["watn_dat", "wombat"])
@pytest.mark.slow
def test_a_frequent_line_has_three_wordings_and_none_twice_running(game, language):
    lines, book = spoken(game, language), phrasebook(language)
    counts = Counter(line["key"] for line in lines if line["key"] not in FIXED)
    frequent = [key for key, count in counts.items() if count >= 10]
    assert len(frequent) >= 5
    for key in frequent:
        assert len(set(book.wordings[key])) >= 3, key
        assert all(a != b for a, b in pairwise(it["say"] for it in lines if it["key"] == key)), key
    assert all(len(book.wordings[key]) == 1 for key in FIXED)


def test_german_is_not_officialese_and_bricks_have_one_name():
    german, english = phrasebook("de"), phrasebook("en")
    texts = [*german.show.values(), *(line.text for line in fixed_lines("de"))]
    assert not [t for t in texts if "zurückgenommen" in t.lower() or "Regelverstoß" in t]
    assert any("2 zu 0" in text for text in texts)
    wombats = [text for key, said in english.wordings.items() if "wombat" in key for text in said]
    assert not [text for text in wombats if "piece" in text]


@pytest.mark.parametrize("players", [3, 4, 5, 8])
def test_the_pair_comes_before_at_most_one_remark_and_standings_come_every_round(players):
    by_time = {}
    for line in spoken("watn_dat", players=players):
        by_time.setdefault(line["t"], []).append(line["key"].removeprefix("watndat."))
    results = [said for said in by_time.values() if {"guessed", "nobody"} & set(said)]
    assert len(results) == 30
    for turn, said in enumerate(results, 1):
        assert sum(key in REMARKS for key in said) <= 1
        if "pair" in said:
            assert set(said[: said.index("pair")]) <= {
                "word",
                "guessed",
                "took",
                "nobody",
                "word_was",
            }
        ends_round = turn % {3: 3, 4: 6, 5: 10, 8: 4}[players] == 0
        assert bool({"leads", "tie", "no_score"} & set(said)) == ends_round
    assert all(("look_away" in said) == ("pair" in said) for said in results)


def test_a_brief_host_keeps_to_what_the_game_needs():
    full, brief = (
        {it["key"] for it in spoken("watn_dat", talk=talk)} for talk in ("full", "brief")
    )
    left_out = {key.removeprefix("watndat.") for key in full - brief}
    assert left_out >= {"took", "look_away", "new_leader", "last_turn", "award.team"}
    assert {"watndat.pair", "watndat.guessed", "word", "watndat.leads"} <= brief


def test_a_streak_a_new_leader_and_a_comeback_are_noticed():
    table = Table("watndat", 8)
    table.turn("seat-8")
    table.turn("seat-8")
    assert "new_leader" in keys(table)
    table.turn("seat-7")
    table.turn("seat-1")
    table.pick("continue")
    table.turn("seat-1")
    table.turn("seat-1")
    assert keys(table)[-1] == "streak"
    table = Table("watndat", 5)
    table.menu("fix-score", "seat-1", "plus", "plus", "plus", "done")
    for choice in ("nobody", "seat-5", "nobody", "seat-5", "seat-2"):
        table.turn(choice)
    assert table.said()[-1] == "What a comeback for Player 5!"


def test_a_house_record_is_one_that_beats_the_hall_and_this_game(tmp_path):
    with closing(on_disk(tmp_path, "watndat", names=evenings.NAMES)) as table:
        table.turn("seat-3", 9)
        table.menu("finish", "yes", "rematch")
        for seat, seconds in ((3, 12), (1, 5), (1, 7), (2, 4)):
            table.turn(f"seat-{seat}", seconds)
        assert len(table.times("watndat.record")) == 2


@pytest.mark.parametrize(
    ("builds", "remark"),
    [
        ((3,), "good_match_point"),
        ((0, 3), "good_comeback"),
        ((2, 1), "level"),
        ((0, 2, 2), "good_comeback"),
        ((2, 0, 2), "decider"),
    ],
)
def test_wombats_score_gets_its_remark(builds, remark):
    table = wombat()
    for towers in builds[:-1]:
        table.build(towers)
        table.vote()
    table.build(builds[-1])
    assert keys(table)[-2] == remark


def test_named_players_do_not_count_off_and_reminders_return_only_for_a_newcomer():
    assert "count_off" in keys(Table("wombat"))
    table = Table("wombat", 3, names=evenings.NAMES)
    for newcomer, reminded in ((False, True), (False, False), (True, True)):
        if newcomer:
            table.menu("players", "seat-1", "name-6", "done")
        table.pick(*["rematch"] * (table["phase"] == "over"), "start")
        table.build(0)
        table.vote()
        table.build(0)
        said = keys(table)
        assert ("ready" in said, "count_off" in said) == (reminded, False)


def test_the_menu_reads_the_whole_score():
    table = Table("watndat", 4, names=evenings.NAMES, talk="brief")
    table.turn("seat-3")
    table.turn("seat-1")
    table.listen()
    table.menu("read-score")
    assert table.said() == [
        *("First place is shared.", "Mia,", "Oma,", "With 2 chips.", "Ben,", "Jonas,", "One chip.")
    ]


def test_new_word_gives_the_same_pair_another_even_in_mid_turn():
    table, seen = Table("watndat", options={"words": "easy"}), []
    for started in (False, True, False):
        table.down("left")
        table.wait(1)
        seen.append(table.look().stage.large)
        table.up("left")
        if started:
            table.big()
        table.menu("new-word")
        table.expect(phase="ready", pair=[1, 2], paused=False)
    assert len(set(seen)) == 3 and table.look().status == "Round 1 · Turn 1 of 6"
    table.press("back")
    assert table.heard[-1]["key"] == "watndat.undo.new_word"
    table = Table("watndat")
    table.press("menu")
    assert "new-word" not in table["choices"]


def test_a_table_that_knows_the_deal_gets_it_in_under_50_seconds_over_a_bed_of_sound():
    table, lengths = Table("wombat", 6, options={"roles": "on", "advanced": "on"}), []
    for _ in range(2):
        table.pick("start")
        began = table.now / 1000
        table.wait(100)
        lengths.append(table.times("wombat.all_open")[-1] - began)
        assert [at - began for at in table.times("bed") if at >= began] == [
            *range(int(lengths[-1]))
        ]
        table.menu("finish", "yes", "rematch")
        table.power_cut()
    assert lengths == [95, 47]


def test_my_role_calls_one_player_and_goes_back_to_where_the_game_was():
    table = wombat(5, roles="on")
    table.build(2)
    before, _ = table.state(), table.listen()
    table.menu("my-role", "seat-4")
    shown = set()
    for _ in range(20):
        table.press("back") if table["phase"] != "first-vote" else None
        shown.add(getattr(table.look().stage, "seat", None))
        table.wait(1)
    assert {seat.number for seat in shown - {None}} == {4}
    assert keys(table) == ["my-role", "all_close", "look", "close_again", "all_open", "first_vote"]
    assert table.state() == before | {"moment": None}
    table.press("back")
    table.expect(phase="towers")
