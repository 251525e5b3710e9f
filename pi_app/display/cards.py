"""Role cards: those to deal, and those revealed at the end."""

from collections.abc import Sequence

from pygame import Rect

from pi_app.art import signs
from pi_app.art.colours import PANEL, UNLIT
from pi_app.art.drawing import GOLD, NIGHT, WHITE
from pi_app.core.views import Card, Cards
from pi_app.display.boxes import (
    centred,
    grid,
    inset,
    rows_for,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from pi_app.display.canvas import Align, Canvas
from pi_app.display.seats import badge, name_of, worth_showing


def draw_deal(canvas: Canvas, deal: Cards, box: Rect) -> None:
    hands, gap = deal.hands, canvas.gap
    shares = [max(2, len(hand.cards)) for hand in hands]
    width = box.width - gap * (len(hands) - 1)
    rows = grid(box, len(hands), 1, gap)
    for index, hand in enumerate(hands):
        place = (
            rows[index]
            if canvas.portrait
            else take_left(box, width * shares[index] / sum(shares), gap)
        )
        if len(hands) > 1:
            canvas.panel(place, PANEL)
            place = inset(place, gap)
        if hand.caption:
            line = take_top(place, min(canvas.unit * 12, place.height * 0.3), gap / 2)
            if len(hands) > 1:
                step = canvas.disc(take_left(line, min(line.height, canvas.unit * 7), gap), WHITE)
                canvas.number(str(index + 1), step, step.height * 0.6, NIGHT)
            align: Align = "left" if len(hands) > 1 else "centre"
            canvas.text(hand.caption, line, canvas.unit * 3.6, WHITE, align)
        draw_cards(canvas, hand.cards, place)


def draw_cards(canvas: Canvas, cards: Sequence[Card], box: Rect) -> None:
    if not cards:
        return

    def size(columns: int) -> float:
        cell = grid(box, len(cards), columns, canvas.gap)[0]
        return min(cell.width, cell.height * 0.8)

    columns = max({rows_for(len(cards), rows) for rows in range(1, len(cards) + 1)}, key=size)
    rows = rows_for(len(cards), columns)
    wide = max(min(size(columns) * 1.15, canvas.unit * 42), canvas.unit * 25)
    box = centred(box, columns * (wide + canvas.gap), rows * (wide * 1.4 + canvas.gap))
    cells = grid(box, len(cards), columns, canvas.gap)
    for card, cell in zip(cards, cells, strict=True):
        _card(canvas, card, cell)


def _card(canvas: Canvas, card: Card, box: Rect) -> None:
    edge = max(1, round(canvas.unit * (0.7 if card.won else 0.4)))
    canvas.panel(box, GOLD if card.won else UNLIT)
    canvas.panel(inset(box, edge), NIGHT, canvas.unit * 2.2 - edge)
    inner = inset(box, max(2, canvas.unit * 1.2))
    tall = min(max(inner.height * 0.2, canvas.smallest * 2), inner.height / 2)
    if card.seat:
        line = take_top(inner, tall)
        badge(canvas, card.seat, take_left(line, tall, 2))
        if card.won:
            canvas.picture(signs.CROWN, take_right(line, tall * 0.8, 1))
        found = canvas.fit(name_of(card.seat), line, tall * 0.5, 1)
        if worth_showing(found, card.seat):
            canvas.lines(found, line, WHITE, "left", "name")
    elif card.count:
        canvas.text(card.count, take_top(inner, tall * 1.15), tall, GOLD, most=1)
    two_lines = " " in card.label and inner.height > tall * 2.5
    label = take_bottom(inner, max(tall, canvas.smallest * 3.6) if two_lines else tall)
    canvas.text(card.label, label, min(tall * 0.45, inner.width / 7), WHITE, most=2)
    if inner.height > canvas.unit * 3:
        canvas.picture(card.picture, inner)
