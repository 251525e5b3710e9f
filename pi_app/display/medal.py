"""One award, which has the whole stage."""

from pygame import Rect

from pi_app.display.boxes import centred, inset, take_bottom, take_left, take_top
from pi_app.display.canvas import Canvas
from pi_app.display.moment_props import rays
from pi_app.display.seats import name_tags
from pi_app.model.art import signs
from pi_app.model.art.colours import mix
from pi_app.model.art.drawing import GOLD, WHITE
from pi_app.model.views import Medal

_GROUND = 0x2A1A55


def draw_medal(canvas: Canvas, medal: Medal, box: Rect) -> None:
    if min(box.size) < 1:
        return
    gap, unit, many = canvas.gap, canvas.unit, len(medal.seats) > 2
    canvas.panel(box, _GROUND)
    canvas.marks.append(rays(box, mix(_GROUND, WHITE, 0.05)))
    box = inset(box, gap * 2, min(gap * 2, box.height * 0.03))
    if box.height > box.width * 0.75:
        box = centred(box, box.width, unit * 110)
        place = take_top(box, box.height * (0.22 if many else 0.36), gap)
    else:
        wide = min(box.height * 0.7, box.width * (0.16 if many else 0.26))
        box = centred(box, wide + unit * (130 if many else 100), unit * 66)
        place = take_left(box, wide, gap * 2)
    canvas.picture(signs.MEDAL, place, clear=True)
    tall = box.height
    title = canvas.fit(medal.title, Rect(0, 0, box.width, tall * 0.32), unit * 9, 2)
    detail = canvas.fit(medal.detail, Rect(0, 0, box.width, tall * 0.2), unit * 5, 2)
    canvas.lines(title, take_top(box, title.height), GOLD)
    canvas.lines(detail, take_bottom(box, detail.height))
    name_tags(canvas, medal.seats, box, unit * 20)
