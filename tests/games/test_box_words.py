from pi_app.content.words import built_in_words
from pi_app.files.settings import Pins
from tests.play.table import MemoryStore, Table, at_home

OWN = ("Zeppelinhangar", "Quallenzaun", "Xylophonbaum")


def with_words(deck="own", **settings):
    return Table("watndat", options={"words": deck}, own=OWN, **settings)


def peek(table, button="left"):
    table.wait(2)
    table.down(button)
    table.wait(1)
    word = table.look().stage.large
    table.up(button)
    return word


def test_the_word_shows_only_while_a_builder_holds_a_button_and_after_the_turn():
    table = with_words()
    word = peek(table)
    assert word in OWN
    assert peek(table, "right") == peek(table, "2") == word

    def given_away():
        return word in repr((table.look(), table.state(), table.heard))

    table.down("3")
    table.wait(1)
    assert not given_away()
    table.down("left")
    assert not given_away()
    table.wait(11)
    assert not given_away()
    table.down("1")
    table.wait(1)
    table.power_cut()
    assert not given_away()
    for step in (table.big, lambda: table.down("right"), table.big):
        step()
        assert not given_away()
    table.up("right")
    table.choose("seat-3")
    assert word in table.look().detail


def test_the_clock_cannot_start_before_the_word_is_seen_and_big_shows_it():
    table = with_words()
    table.listen()
    table.big()
    table.expect(phase="ready")
    assert table.times("watndat.how_to_peek")
    assert peek(table, "big") in OWN
    table.expect(phase="ready")
    table.big()
    table.expect(phase="running")


def test_no_word_repeats_until_the_deck_is_used_up_across_evenings():
    store, easy = MemoryStore().open, built_in_words("de").easy
    drawn = []
    while len(drawn) <= len(easy):
        table = with_words("easy", store=store, language="de")
        for _ in range(17):
            drawn.append(peek(table))
            table.menu("skip")
        table.menu("abandon", "yes")
    assert sorted(drawn[: len(easy)]) == sorted(easy)
    assert drawn[len(easy)] != drawn[len(easy) - 1]


def test_a_false_start_keeps_the_word_and_undoing_a_finished_turn_draws_another():
    table = with_words()
    word = peek(table)
    table.big()
    table.press("back")
    assert peek(table) == word
    table.turn("nobody")
    for _ in range(3):
        table.press("back")
    table.expect(phase="ready", pair=[1, 2])
    assert peek(table) != word


def test_builders_who_saw_the_word_never_guess_it():
    table = with_words()
    word = peek(table)
    table.menu("players", "seat-1", "leave")
    assert peek(table) != word


def test_one_button_holds_to_see_and_taps_to_start():
    table = with_words(pins=Pins({"big": 17}, one_button=True))
    table.down("big")
    table.wait(1)
    assert table.look().stage.large in OWN
    table.up("big")
    table.expect(phase="ready")
    table.press("big")
    table.expect(phase="running")


def test_cards_are_the_default_and_an_own_list_is_offered_only_if_there_is_one():
    for own, decks in (((), 4), (OWN, 5)):
        table = at_home(own=own)
        table.pick("watndat", "players-4")
        seen = []
        for _ in range(5):
            seen.append(next(c.detail for c in table.look().choices if c.id == "words"))
            table.pick("words")
        assert (seen[0], len(set(seen))) == ("Your cards", decks)
