"""Props that any game's pictures can use. Without an x and y, one is drawn around the origin."""

from pi_app.model.art.drawing import (
    BLUE,
    GOLD,
    GREEN,
    GREY,
    NIGHT,
    RED,
    VIOLET,
    WHITE,
    WOOD,
    Block,
    Colour,
    Oval,
    Stroke,
)
from pi_app.model.art.sketch import Art, arc, blob, both, dot, line, patch, place, ring, star

# A colour that can be seen on both dark grounds.
DUSK = 0x46557F
AMBER = 0xD9982B
CHERRY = 0xF0564F
SKIN = 0xF4C7A1


def yes(x: float, y: float, radius: float = 9) -> Art:
    return place(
        [dot(0, 0, 10, GREEN), line("-4.5,0.5 -1.3,3.8 4.7,-3.4", 2.8, NIGHT)], x, y, radius / 10
    )


def no(x: float, y: float, radius: float = 9) -> Art:
    return place(
        [dot(0, 0, 10, RED), both(line("-3.8,-3.8 3.8,3.8", 2.8, NIGHT))], x, y, radius / 10
    )


def sparkle(x: float, y: float, radius: float, colour: Colour = GOLD) -> Art:
    return star(x, y, radius, colour, tips=4, waist=0.34)


def rays(x: float, y: float, near: float, far: float, *angles: float, colour: Colour = GOLD) -> Art:
    return [place(line(f"{near},0 {far},0", 2.2, colour), x, y, turn=angle) for angle in angles]


def confetti() -> Art:
    """In the upper corners of a wide picture."""
    spots = ((10, 14), (27, 7), (22, 29), (7, 44), (42, 14))
    colours = (GOLD, BLUE, RED, GREEN, VIOLET)
    return [
        place(line("-2,0 2,0", 2.6, colours[n % 5]), x, y, turn=67 * n + 30)
        for n, (x, y) in enumerate((*spots, *((160 - x, y + 3) for x, y in spots)))
    ]


def bubble(
    x: float, y: float, width: float, height: float, tail: float, colour: Colour = WHITE
) -> Art:
    """A speech bubble by its centre; the tail's tip is `tail` to the right of that."""
    root = tail / 2
    return place(
        [
            Block(-width / 2, -height / 2, width, height, colour, min(9, height / 2.4)),
            patch(
                f"{root - 3},{height / 2 - 2} {root + 3},{height / 2 - 2} {tail},{height / 2 + 5}",
                colour,
                0.8,
            ),
        ],
        x,
        y,
    )


def chatter(x: float, y: float) -> Art:
    return [dot(x + step, y, 2.1, DUSK) for step in (-7, 0, 7)]


def big_button() -> Art:
    return [
        Block(-27, 4, 54, 11, GREY, 4),
        blob("-20,3 -18,-7 -10,-13 0,-14.5 10,-13 18,-7 20,3 0,4", CHERRY),
        Block(-23, 1, 46, 6, WHITE, 2.5),
        Stroke(arc(-2, 4, 14, 218, 256), 2.4, 0xFFC2BA),
    ]


def finger(skin: Colour = SKIN, sleeve: Colour = BLUE) -> Art:
    """A hand that points up, with its fingertip on the origin."""
    return [
        line("0,3 0,22", 6.4, skin),
        line("5.8,15 5.8,24", 6, skin),
        line("11.2,17 11.2,25", 5.6, skin),
        line("-8,20 -1,30", 6, skin),
        Block(-3.2, 18, 17.2, 18, skin, 6),
        Block(-4, 33, 18, 8, sleeve, 2),
    ]


def press() -> Art:
    """A finger on the big button."""
    return [
        big_button(),
        place(finger(), 3, -13, 0.95, 190),
        rays(0, -4, 25, 31, 195, 222, 318, 345),
    ]


def back_button() -> Art:
    return [dot(0, 0, 24, GREY), dot(0, 0, 20, WHITE), place(undo_arrow(DUSK, DUSK), 0, 0, 0.42)]


def undo_arrow(shaft: Colour, head: Colour) -> Art:
    return [
        Stroke(((-14, 26), *arc(8, 6, 20, 90, -90), (-14, -14)), 8, shaft),
        patch("-31,-14 -13,-28 -13,0", head, 2.5),
    ]


def clock(left: float) -> Art:
    """A stopwatch with that share of its time left."""
    hand = -90 + 360 * (1 - left)
    return [
        line("0,-27 0,-20", 4, GREY),
        line("-4.5,-28 4.5,-28", 4.5, GREY),
        dot(0, 0, 23, WHITE),
        dot(0, 0, 19, DUSK),
        [Stroke(arc(0, 0, 14, hand, 270), 4.5, GOLD)] if left else [],
        place(line("0,0 13,0", 3, WHITE), 0, 0, turn=hand),
        dot(0, 0, 3, WHITE),
    ]


def hourglass(run_out: bool = False) -> Art:
    sand = [
        patch("-8,-12 8,-12 0,-2", GOLD, 1),
        line("0,0 0,18", 1.2, GOLD),
        patch("-9,21 0,15 9,21", GOLD, 1),
    ]
    return [
        both(blob("0,-24 13,-23 12,-12 3.5,-1.5 3.5,1.5 12,12 13,23 0,24 -3,0", DUSK)),
        patch("-10,21 -9,16 0,9 9,16 10,21", GOLD, 1) if run_out else sand,
        line("-16,-24 16,-24", 5, WOOD),
        line("-16,24 16,24", 5, WOOD),
    ]


def ringing(x: float, y: float, radius: float) -> Art:
    waves = [Stroke(arc(0, 0, radius + gap, -24, 24), 2.6, GOLD) for gap in (0, 7)]
    return place(both(waves), x, y)


def chip(x: float, y: float, radius: float = 10) -> Art:
    return place(
        [
            dot(0, 1.2, 10, AMBER),
            dot(0, 0, 10, GOLD),
            ring(0, 0, 7.2, 1, AMBER),
            star(0, 0, 5, AMBER),
        ],
        x,
        y,
        radius / 10,
    )


def trophy() -> Art:
    return [
        both(Stroke(((18, -26), *arc(24, -17, 9, -90, 10), (28, -7), (16, -1)), 5.5, AMBER)),
        Block(-4.5, 4, 9, 22, AMBER),
        Block(-22, -34, 44, 24, GOLD, 3),
        Oval(0, -14, 22, 20, GOLD),
        Block(-18, 24, 36, 10, WHITE, 3),
        star(0, -14, 10, WHITE),
    ]


def card(colour: Colour = WHITE) -> Art:
    """30 by 42, with a white edge."""
    return [Block(-15, -21, 30, 42, WHITE, 4), Block(-13, -19, 26, 38, colour, 2.6)]
