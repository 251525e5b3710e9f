"""The pictures on the game's own screens."""

from functools import cache

from pi_app.api import PANEL, UNLIT, mix, BLUE, BROWN, GOLD, WHITE, Block, Colour, Label, Picture
from pi_app.api import Shape, DUSK, bubble, chatter, confetti, rays, sparkle, yes, both, line
from pi_app.api import picture, place

from .cast import COAT, INK, arm, blind, body, crown, head, pointer, shoulders, wicked_head
from .pieces import COMPLETE, brick, lid, tower
from .roles import ROLES as ROLES, card_back as card_back, role as role

# Too few bricks, or the wrong order.
_UNFINISHED = ((6, 5, 4), (6, 3, 5, 2), (5, 6))
# Size, x, y and turn of all eighteen bricks in the lid.
_LOOSE = (
    (2, 25, 53, -20), (6, 49, 54, 8), (1, 70, 52, -25), (4, 88, 54, 14), (3, 111, 53, -12),
    (4, 133, 55, 16), (5, 27, 67, 12), (1, 47, 66, 30), (3, 64, 66, -16), (6, 93, 68, -7),
    (2, 118, 66, 24), (1, 137, 68, -20), (3, 21, 80, -10), (4, 45, 79, -14), (5, 71, 79, 9),
    (2, 93, 80, -18), (6, 114, 79, 6), (5, 138, 78, -24),
)  # fmt: skip


@cache
def cover() -> Picture:
    builder = [body(), arm("-29,27 -24,36 -14,39", 100), arm("28,28 42,20 52,4", 25, COAT), head()]
    return picture(
        place(tower((6, 5, 4, 3, 2)), 127, 97, 1.08),
        place(builder, 52, 39, 0.93),
        place(brick(1), 107, 31, 1.08, 22),
        sparkle(144, 17, 7),
        sparkle(114, 11, 4, WHITE),
    )


@cache
def team(name: str) -> Picture:
    """The winners: "good", "bad" or "draw"."""
    cheer = both(arm("28,28 41,16 47,-2", 15, COAT))
    if name == "good":
        towers = [place(tower(), x, 97, 0.72) for x in (26, 134)]
        winner = [cheer, body(), head("happy", "laugh"), crown()]
        return picture(confetti(), towers, place(winner, 80, 40, 0.9))
    if name == "bad":
        rubble = (
            (6, 26, 92, 0),
            (3, 22, 80, -14),
            (1, 14, 56, 30),
            (5, 136, 92, 0),
            (4, 139, 78, 20),
            (2, 146, 54, -35),
        )
        bricks = [place(brick(size), x, y, 0.9, turn) for size, x, y, turn in rubble]
        winner = [cheer, body(), wicked_head("laugh")]
        return picture(confetti(), bricks, place(winner, 80, 40, 0.9))
    return picture(
        place([body(), head("right")], 35, 46, 0.8),
        place([body(), wicked_head()], 125, 46, 0.8, flip=True),
        line("73,45 87,45", 4, GOLD),
        line("73,55 87,55", 4, GOLD),
    )


@cache
def towers(complete: int) -> Picture:
    return picture(
        [
            [place(tower(), x, 96), yes(x, 14, 10)]
            if n < complete
            else place(tower(_UNFINISHED[n]), x, 96)
            for n, x in enumerate((27, 80, 133))
        ]
    )


@cache
def reset(easy: bool) -> Picture:
    return picture(
        lid(),
        [place(tower(COMPLETE[:1] if easy else ()), x, 45, 0.6) for x in (40, 80, 120)],
        [
            place(brick(size), x, y, 0.6, turn)
            for size, x, y, turn in _LOOSE
            if size < 6 or not easy
        ],
    )


@cache
def eyes_closed() -> Picture:
    builder = [
        arm("28,35 43,28 50,12", 10, COAT),
        shoulders(),
        blind(),
        place(brick(3), 51, -1, 0.9, 12),
    ]
    return picture(place(builder, 72, 45, 1.2), sparkle(17, 24, 6, BLUE), sparkle(134, 18, 5, BLUE))


@cache
def eyes_open() -> Picture:
    hands_off = both(arm("28,35 43,28 50,10", 10, COAT))
    return picture(
        place([hands_off, shoulders(), head("wide", "oh")], 80, 47, 1.15),
        rays(80, 50, 52, 62, 205, 222, 318, 335),
    )


@cache
def pointing() -> Picture:
    accuser = [pointer("24,34 42,30 56,27", 85), shoulders(), head("right", "grin")]
    return picture(
        place(accuser, 35, 58, 0.84),
        place([shoulders(), head("wide", "oh")], 129, 62, 0.76),
        bubble(88, 16, 50, 22, -22),
        Label(88, 16, "3 2 1", 14, DUSK),
    )


@cache
def talking() -> Picture:
    return picture(
        place([shoulders(), head("right", "laugh")], 42, 65, 0.74),
        place([shoulders(), head("left", "grin")], 118, 65, 0.74),
        bubble(54, 16, 42, 24, -8),
        chatter(54, 16),
        bubble(106, 18, 30, 24, 8, GOLD),
        Label(106, 18, "?", 19, INK),
    )


@cache
def point(colour: Colour, built: bool) -> Picture:
    """A point on the track: bricks on a spindle when it is won, their shadow until then."""
    wood = BROWN if built else UNLIT
    shapes: list[Shape] = [Block(36, 2, 8, 90, wood, 4), Block(2, 90, 76, 9, wood, 4)]
    for level in range(5):
        half = 35 - level * 5.8
        shade = colour if level % 2 == 0 else mix(colour, WHITE, 0.4)
        shade = shade if built else mix(PANEL, UNLIT, 0.7)
        shapes.append(Block(40 - half, 74.5 - level * 15.5, half * 2, 14, shade, 4))
    return Picture(tuple(shapes), 80, 100)
