"""The pictures that stand over a podium, one for each ranking."""

from functools import cache

from pi_app.model.art.drawing import BLUE, GOLD, GREEN, RED, VIOLET, WHITE, Colour, Picture, Polygon
from pi_app.model.art.props import AMBER, CHERRY, SKIN, clock, confetti, sparkle, trophy
from pi_app.model.art.sketch import Art, arc, blob, both, dot, line, patch, picture, place, star


def _laurel() -> Art:
    leaf = blob("0,0 -4,-7 0,-15 4,-7", GREEN)
    twig = [place(leaf, 0, 0, turn=-4), place(leaf, 0, 0, turn=52)]
    return both([place(place(twig, 47, 0), 0, 0, turn=angle) for angle in (-8, 12, 32, 52)])


def _friend(colour: Colour) -> Art:
    """With one arm up, towards the origin."""
    return [
        line("22,22 9,6 3,-16", 8, colour),
        dot(3, -20, 5.5, SKIN),
        Polygon(arc(31, 42, 23, 180, 360), colour),
        dot(32, 3, 14, SKIN),
    ]


def _flag(colour: Colour) -> Art:
    cloth = patch("2,-44 44,-32 2,-12", colour, 2)
    return place([cloth, line("0,-46 0,40", 4, WHITE), dot(0, -47, 4, GOLD)], 8, 2, turn=24)


@cache
def champion() -> Picture:
    crown = [
        patch("-32,24 -38,-16 -18,2 0,-26 18,2 38,-16 32,24", GOLD, 2),
        line("-31,30 31,30", 9, AMBER),
        both(dot(39, -20, 5.5, WHITE), dot(19, 14, 4, BLUE)),
        dot(0, -31, 6, WHITE),
        dot(0, 11, 6, CHERRY),
    ]
    return picture(confetti(), place(crown, 80, 55, 1.15))


@cache
def wins() -> Picture:
    glints = [sparkle(18, 22, 8), sparkle(143, 18, 6)]
    return picture(place(_laurel(), 80, 54), place(trophy(), 80, 50, 1.1), glints)


@cache
def pairs() -> Picture:
    friends = [_friend(BLUE), place(_friend(RED), 0, 0, flip=True)]
    return picture(place(friends, 80, 54), star(80, 14, 12, GOLD), confetti())


@cache
def fastest() -> Picture:
    wind = [line(f"{x},{y} {x + 26},{y}", 5, BLUE) for x, y in ((14, 38), (5, 55), (16, 72))]
    bolt = patch("146,10 122,54 136,54 128,90 156,42 141,42", GOLD, 1)
    return picture(wind, place(clock(0.85), 81, 55, 1.15), bolt)


@cache
def teams() -> Picture:
    flags = [_flag(VIOLET), place(_flag(GREEN), 0, 0, flip=True)]
    return picture(place(flags, 80, 52), star(80, 72, 15, GOLD))
