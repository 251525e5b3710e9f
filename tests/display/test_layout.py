import pygame
import pytest
from msgspec.structs import replace

from pi_app.display.painter import FLASH_MS
from pi_app.model.art.colours import SEATS, rgb
from pi_app.model.countdown import Countdown
from pi_app.model.views import (
    Chips,
    Choice,
    Medal,
    Moment,
    Notice,
    Pair,
    Score,
    Screen,
    Seat,
    Timer,
)
from tests.display.rules import SIZES, contrast, faults, ink, painted, texts
from tests.display.samples import DECKS, LONG_NOTICE, NO_SOUND, samples

CASES = {
    "ordinary": (False, ()),
    "crowded": (True, ()),
    "warned": (True, (NO_SOUND, Notice("Keine Knöpfe gefunden: die Tastatur ersetzt sie."))),
    "long-notice": (True, (LONG_NOTICE, NO_SOUND)),
}


@pytest.mark.parametrize(
    ("case", "size"),
    # Small screens are the hard ones, and large ones are slow to check.
    [(case, size) for case in CASES for size in SIZES if case == "warned" or max(size) <= 800],
    ids=str,
)
def test_every_kind_of_screen_keeps_the_rules(case, size):
    crowded, notices = CASES[case]
    found = {
        name: faults(replace(screen, notices=notices), size, now=FLASH_MS)
        for name, screen in samples(crowded).items()
    }
    assert {name: broken for name, broken in found.items() if broken} == {}


def test_the_rules_notice_a_screen_that_breaks_them():
    crowd = Chips(tuple(Score(Seat(n, "Player"), 100) for n in range(1, 41)))
    clock = Timer(Countdown(60_000, 60_000), "hourglass")
    assert faults(Screen(headline="word " * 400, stage=clock, board=crowd), (480, 320))


@pytest.mark.parametrize("size", [(480, 320), (320, 480), (1920, 1080)], ids=str)
def test_every_digit_is_a_third_of_the_screen_tall(size):
    for seconds in (0, 1, 22, 33, 44, 55, 67, 77, 89):
        clock = Timer(Countdown(90_000, seconds * 1000), "ring")
        screen = replace(samples(True)["building"], stage=clock, headline="")
        assert faults(screen, size) == []
        assert faults(replace(screen, notices=(LONG_NOTICE,)), size) == []
        assert "".join(t.text for t in texts(painted(screen, size)[0], "seconds")) == str(seconds)


@pytest.mark.parametrize("size", [(480, 320), (800, 480), (1920, 1080)], ids=str)
@pytest.mark.parametrize("name", ["ready", "running"])
def test_the_builders_names_are_a_twelfth_tall_like_their_numbers(name, size):
    painter, _ = painted(samples(False)[name], size)
    for builder in ("Anna", "Ben"):
        assert max(ink(t)[1].height for t in texts(painter) if t.text == builder) >= size[1] / 12


@pytest.mark.parametrize("name", ["who", "towers", "menu", "entry", "volume", "set-up", "over"])
def test_the_highlight_shows_without_colour(name):
    screen = samples(False)[name]
    choice = screen.choices[1]

    def ground_of_label(highlight):
        painter, _ = painted(replace(screen, highlight=highlight))
        label = next(
            t
            for t in texts(painter)
            if t.text
            and choice.label.startswith(t.text)
            and painter.target_at(t.area[:2]) == choice
        )
        return label.image.get_palette_at(0)

    assert contrast(ground_of_label(choice.id), ground_of_label(None)) >= 7


SIX_LETTERS = ("Mammam", "Frieda", "Wumme", "Émilie", "Marnow", "Jürgen", "Ömmamo", "Hannah")


@pytest.mark.parametrize("size", [(800, 480), (480, 320)], ids=str)
@pytest.mark.parametrize("count", range(2, 9))
def test_six_wide_letters_keep_the_rules_beside_a_crown_and_a_gain(count, size):
    seats = (Seat(n, f"Player {n}", name) for n, name in enumerate(SIX_LETTERS[:count], 1))
    board = Chips(tuple(Score(seat, 28, gained=1, leading=True) for seat in seats))
    for name, screen in samples(False).items():
        if isinstance(screen.board, Chips):
            assert faults(replace(screen, board=board), size) == [], name


def test_the_rules_notice_a_small_name_in_the_strip(monkeypatch):
    monkeypatch.setattr("pi_app.display.scores._name_height", lambda canvas: 36)
    assert "the name 'Anna' is under 1/20 of the height" in faults(
        samples(False)["ready"], (800, 480)
    )


def test_a_seat_has_its_own_colour_everywhere_and_never_its_numbers():
    seat = Seat(2, "Player 2", "Bo", colour=5)
    chips = Chips((Score(seat, 3),))
    screens = [
        Screen(board=chips),
        Screen(stage=chips),
        Screen(stage=Pair((seat,))),
        Screen(stage=Medal("Best", (seat,))),
        Screen(choices=(Choice("seat-2", "Bo", seat=seat),)),
        Screen(moment=Moment("guess", seats=(seat,), chips=(2,))),
        Screen(moment=Moment("vote", seats=(seat,))),
    ]
    for screen in screens:
        shown = pygame.surfarray.array3d(painted(screen)[1])
        own, numbers = ((shown == rgb(SEATS[n - 1])).all(2).any() for n in (5, 2))
        assert own and not numbers, screen


@pytest.mark.parametrize("size", [(480, 320), (320, 480), (800, 480)], ids=str)
def test_values_keep_their_places_and_the_present_one_shows_without_colour(size):
    screen, places = samples(True)["set-up"], set()
    for present in DECKS:
        for highlight in ("start", "words"):
            choices = (*screen.choices[:-1], replace(screen.choices[-1], detail=present))
            painter, surface = painted(replace(screen, choices=choices, highlight=highlight), size)
            values = {text.text: text.area for text in texts(painter) if text.text in DECKS}
            places.add(tuple(values.items()))
            grounds = {
                it: surface.get_at((x - 1, y + h // 2)) for it, (x, y, _, h) in values.items()
            }
            marked = grounds.pop(present)
            assert len(grounds) == 4
            assert all(contrast(marked, ground) >= 7 for ground in grounds.values())
    assert len(places) == 1


def test_values_that_cannot_all_fit_leave_the_present_one():
    values = tuple(f"{seconds} seconds" for seconds in range(10, 900, 10))
    screen = samples(False)["set-up"]
    choices = (*screen.choices[:-1], Choice("time", "Time", values[3], values=values))
    painter, _ = painted(replace(screen, choices=choices), (480, 320))
    assert [text.text for text in texts(painter) if text.text in values] == ["40 seconds"]


def test_a_long_list_turns_its_pages_to_keep_the_highlight_in_view():
    screen = samples(False)["regulars"]
    for choice in screen.choices[::11]:
        painter, _ = painted(replace(screen, highlight=choice.id))
        assert choice in [painter.target_at(text.area[:2]) for text in texts(painter)]


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (160, 120), (320, 240), (2560, 400)], ids=str)
def test_a_screen_outside_the_stated_sizes_is_still_painted(size):
    for screen in samples(True).values():
        painter, _ = painted(replace(screen, notices=(NO_SOUND,)), size)
        assert painter.marks[0].area == (0, 0, *size)
