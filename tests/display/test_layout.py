import pytest
from msgspec.structs import replace

from pi_app.display.painter import FLASH_MS
from pi_app.model.countdown import Countdown
from pi_app.model.views import Chips, Notice, Score, Screen, Seat, Timer
from tests.display.rules import SIZES, contrast, faults, ink, painted, texts
from tests.display.samples import LONG_NOTICE, NO_SOUND, samples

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
