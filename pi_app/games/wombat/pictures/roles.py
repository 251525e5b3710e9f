"""The six role cards and their back."""

from collections.abc import Callable
from functools import cache

from pi_app.api import BLUE, GOLD, GREEN, RED, WHITE, Block, Colour, Label, Oval, Picture, Polygon
from pi_app.api import CHERRY, DUSK, sparkle, Art, arc, blob, both, curve, dot, line, patch, place
from pi_app.api import ring, square, star

from .cast import COAT, CREAM, FUR, INK, arm, head, horn, mask, paw, shoulders, wicked_head
from .pieces import brick, paw_print


def _basic() -> Art:
    return [head(), place(brick(4, dots=True), 0, 36, 1.15), both(paw(21, 36, -80))]


def _confident() -> Art:
    lens: Art = [
        Block(8, -14, 23, 15, INK, 6),
        line("14,-4 19,-10", 1.8, BLUE),
        line("0,-12 31,-12.5", 3, INK),
    ]
    return [
        patch("-12,25 0,36 12,25", CHERRY, 1),
        head("none", "grin"),
        both(lens),
        star(0, 37, 10, GOLD),
        sparkle(36, -20, 7, WHITE),
    ]


def _needy() -> Art:
    eye: Art = [
        dot(19, -5, 6.2, INK),
        dot(17.4, -7.4, 2.4, WHITE),
        dot(21.4, -2.6, 1.2, WHITE),
        curve("13,-17 19,-14.5 25,-13.5", 1.8, INK),
    ]
    bowl: Art = [
        Polygon(arc(0, 29, 17, 0, 180), BLUE),
        Oval(0, 29, 17, 4, BLUE),
        Oval(0, 29, 14, 2.4, DUSK),
    ]
    return [
        head("none", "worry"),
        both(eye),
        blob("27,1 29.6,7 27,10 24.4,7", BLUE),
        bowl,
        both(paw(21, 37, -60)),
    ]


def _generous() -> Art:
    present: Art = [
        Block(-14, 31, 28, 15, GREEN, 2),
        Block(-2.5, 31, 5, 15, CHERRY),
        both(blob("0,31 5,26 10,26.5 8,31", CHERRY)),
    ]
    heart: Art = [both(dot(3.2, -2, 4, RED)), patch("-6.3,0.6 0,7.5 6.3,0.6 0,-1", RED)]
    return [head("happy", "laugh"), present, both(paw(20, 38, -80)), place(heart, 0, -37, 0.9)]


def _confused() -> Art:
    face = [
        head("none", "worry"),
        dot(-19, -7, 6.4, WHITE),
        dot(-18, -9, 3, INK),
        mask(half=True),
        horn(),
    ]
    return [
        place(face, 0, 1, turn=-10),
        arm("-26,36 -36,18 -35,-3", 20),
        Label(39, -24, "?", 22, GOLD),
    ]


def _wicked() -> Art:
    loot = place(brick(4, dots=True), 2, 36, 1.15, -14)
    return [wicked_head(), loot, paw(-18, 38, 70), paw(22, 32, -100)]


# Each card's ground colour is chosen so that all cards give off the same amount of red, green and
# blue. Otherwise the light seen through shut eyelids could tell the roles apart.
_ROLES: dict[str, tuple[Callable[[], Art], Colour]] = {
    "basic": (_basic, 0x4B5183),
    "confident": (_confident, 0x506189),
    "needy": (_needy, 0x55516F),
    "generous": (_generous, 0x354F85),
    "confused": (_confused, 0x275984),
    "wicked": (_wicked, 0x525C7A),
}
ROLES = tuple(_ROLES)


@cache
def role(name: str) -> Picture:
    wombat, ground = _ROLES[name]
    return square(Block(1, 1, 98, 98, ground, 14), place([shoulders(), wombat()], 50, 48))


@cache
def card_back() -> Picture:
    return square(
        Block(1, 1, 98, 98, 0x3F5281, 14),
        dot(50, 50, 36, COAT),
        ring(50, 50, 36, 3, FUR),
        place(paw_print(CREAM), 50, 51, 1.8),
        [sparkle(x, y, 5, CREAM) for x in (14, 86) for y in (14, 86)],
    )
