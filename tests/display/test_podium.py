import pytest
from msgspec.structs import replace

from pi_app.content.catalogue import phrasebook
from pi_app.core.ranking import podium
from pi_app.model.art import trophies
from pi_app.model.scene import Wording
from pi_app.model.views import Choice, Hint, Screen
from tests.display.rules import SIZES, faults, ink, painted, texts

WORDS = Wording(phrasebook("en"))
SHORT = ("Christopher", "Christiane", "Mia", "Bo", "Oma", "Jonas", "Ada", "Papa", "Cy", "Di")
LONG = tuple(f"Maximiliane-Wilhelmine {n}" for n in range(10))
PAIRS = tuple(f"{name} + {LONG[0]}" for name in LONG)
SCORES = ((1,), (9, 7, 5, 3, 1), (3, 3, 2, 1, 1), (5, 2, 2, 2), (3, 2, *[1] * 8), (1,) * 10)


def screen(names, scores, picture=trophies.wins):
    entries = [(n, name, f"{n} wins") for n, name in zip(scores, names, strict=False)]
    return Screen(
        "Hall of fame",
        headline="Most wins",
        stage=podium(WORDS, entries, picture()),
        choices=tuple(Choice(tab, tab) for tab in ("Wins", "Pairs", "Fastest", "Teams", "Forget")),
        arrange="tabs",
        hints=(Hint("big", "Choose"), Hint("back", "Back")),
    )


def test_equals_share_a_rank_and_those_left_over_are_counted():
    assert [p.rank for p in screen(SHORT, (3, 3, 2, 1, 1)).stage.places] == [1, 1, 3, 4, 4]
    assert screen(SHORT, (3, 2, *[1] * 8)).stage.more == "and 2 more in place 3"
    assert screen(SHORT, (*[2] * 8, 1)).stage.more == ""


@pytest.mark.parametrize("size", SIZES[:2] + SIZES[3:5])
@pytest.mark.parametrize("names", [SHORT, LONG, PAIRS], ids=["short", "long", "pairs"])
def test_every_name_is_shown_whole(names, size):
    for scores in SCORES:
        shown = screen(names, scores)
        assert faults(shown, size) == [], scores
        written = "".join(text.text for text in texts(painted(shown, size)[0], "name"))
        for place in shown.stage.places:
            assert place.name.replace(" ", "") in written.replace(" ", ""), scores


@pytest.mark.parametrize("size", SIZES[:2] + SIZES[3:5])
def test_a_steps_largest_words_are_its_value_and_its_rank_is_no_bare_number(size):
    painter, _ = painted(screen(SHORT, (9, 7, 5)), size)
    tall = {text.text: ink(text)[1].height for text in texts(painter)}
    assert not any(text.isdigit() for text in tall)
    for value, rank in (("9 wins", "1st"), ("7 wins", "2nd"), ("5 wins", "3rd")):
        assert tall[value] >= 1.4 * tall[rank]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [2, 5, 8])
def test_the_longest_values_are_shown_whole_under_a_detail(count, size):
    entries = [(-n, SHORT[n], f"2 wins · {9 - n} × second · 0 × third") for n in range(count)]
    stage = podium(WORDS, entries, trophies.champion())
    detail = "Level on wins and second places, so third places decide."
    shown = replace(screen(SHORT, (1,)), stage=stage, detail=detail)
    assert faults(replace(shown, choices=shown.choices[:1]), size) == []
