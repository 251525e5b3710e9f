"""Draws docs/wiring.svg from the default pins: python docs/make_wiring.py"""

from pathlib import Path

from gpiozero.pins.pi import PiBoardInfo

from pi_app.files.settings import Pins

PICTURE = Path(__file__).with_name("wiring.svg")
# The buzzer has no default pin. This one is low at boot, and no official audio board takes it.
BUZZER = 26
# Position on the header: name. Every 40-pin Pi has the Pi 4's.
HEADER = {
    position: pin.name
    for position, pin in PiBoardInfo.from_revision(0xC03114).headers["J8"].pins.items()
}
POSITION = {name: position for position, name in HEADER.items()}

WIDTH, HEIGHT = 1240, 930
MIDDLE, TOP, PITCH = 400, 130, 34
DRIVER_LEFT, DRIVER_RIGHT, LOAD, SUPPLY = 790, 930, 1060, 1190
INK, GREY, RED, BLUE, AMBER = "#1b1f27", "#667080", "#c62828", "#1560bd", "#b45f06"


def side(position: int) -> int:
    return -1 if position % 2 else 1


def place(position: int) -> tuple[int, int]:
    return MIDDLE + side(position) * PITCH // 2, TOP + (position - 1) // 2 * PITCH


def text(x: int, y: int, words: str, anchor: str = "middle", size: int = 16, ink: str = INK) -> str:
    return (
        f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}" fill="{ink}">'
        f"{words}</text>"
    )


def wire(ink: str, *points: tuple[int, int], optional: bool = False) -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    dashes = ' stroke-dasharray="8 7"' if optional else ""
    return f'<polyline points="{path}" fill="none" stroke="{ink}" stroke-width="3"{dashes}/>'


def disc(x: int, y: int, radius: int, fill: str, edge: str = "none") -> str:
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="2"/>'
    )


def block(left: int, top: int, right: int, bottom: int, fill: str) -> str:
    size = f'width="{right - left}" height="{bottom - top}"'
    return f'<rect x="{left}" y="{top}" {size} rx="10" fill="{fill}"/>'


def header(used: dict[int, str]) -> list[str]:
    parts = [block(MIDDLE - 36, TOP - 20, MIDDLE + 36, place(40)[1] + 20, INK)]
    for position, name in HEADER.items():
        x, y = place(position)
        ink = used.get(position)
        parts.append(disc(x, y, 13, "white" if ink else "#3a414e"))
        parts.append(text(x, y + 5, str(position), size=13, ink=INK if ink else "#c5cad3"))
        if ink:
            anchor = "start" if side(position) > 0 else "end"
            parts.append(text(MIDDLE + side(position) * 46, y - 7, name, anchor, 14, ink))
    return parts


def buttons(positions: dict[str, int], outward: int, used: dict[int, str]) -> list[str]:
    """The buttons on one side of the header, sharing the ground pin nearest to them."""
    mine = {name: position for name, position in positions.items() if side(position) == outward}
    if not mine:
        return []
    grounds = [at for at, name in HEADER.items() if name == "GND" and side(at) == outward]
    ground = min(grounds, key=lambda at: sum(abs(at - other) for other in mine.values()))
    near, far, rail = (MIDDLE + outward * reach for reach in (210, 250, 300))
    rows = [place(position)[1] for position in (*mine.values(), ground)]
    used[ground] = INK
    parts = [wire(INK, place(ground), (rail, rows[-1])), disc(rail, rows[-1], 5, INK)]
    parts.append(wire(INK, (rail, min(rows)), (rail, max(rows))))
    for name, position in mine.items():
        used[position] = BLUE
        y = place(position)[1]
        parts += [
            wire(BLUE, place(position), (near, y), (far, y - 14)),
            wire(INK, (far, y), (rail, y)),
            *(disc(x, y, 4, "white", INK) for x in (near, far)),
            disc(rail, y, 5, INK),
            text(rail + outward * 12, y + 6, name, "start" if outward > 0 else "end", 18),
        ]
    return parts


def output(number: int, position: int, y: int, name: str, optional: bool) -> list[str]:
    """A pin into the driver, and the load between the driver and the supply."""
    x, row = start = place(position)
    around = [(x - 120, row), (x - 120, y)] if side(position) < 0 else []
    return [
        wire(AMBER, start, *around, (DRIVER_LEFT, y), optional=optional),
        wire(AMBER, (DRIVER_RIGHT, y), (LOAD, y), optional=optional),
        wire(RED, (LOAD, y), (SUPPLY, y), optional=optional),
        disc(SUPPLY, y, 5, RED),
        disc(LOAD, y, 24, "#dfe3ea" if optional else "#ffd54a", INK),
        text(LOAD - 38, y - 8, "−", size=22),
        text(LOAD + 38, y - 8, "+", size=22),
        text(LOAD, y - 36, name),
        text(DRIVER_LEFT + 10, y + 5, f"IN{number}", "start"),
        text(DRIVER_RIGHT - 10, y + 5, f"OUT{number}", "end"),
    ]


def driver(lamp: int, buzzer: int, used: dict[int, str]) -> list[str]:
    five_volts, ground = 2, 14
    used |= {five_volts: RED, ground: INK, lamp: AMBER, buzzer: AMBER}
    below, power = place(40)[1] + 56, place(ground)[1]
    centre = (DRIVER_LEFT + DRIVER_RIGHT) // 2
    return [
        block(DRIVER_LEFT, power - 30, DRIVER_RIGHT, below + 30, "#d7ecdd"),
        wire(RED, place(five_volts), (SUPPLY, TOP), (SUPPLY, below)),
        wire(RED, (DRIVER_RIGHT, power), (SUPPLY, power)),
        disc(SUPPLY, power, 5, RED),
        wire(INK, place(ground), (DRIVER_LEFT, power)),
        text(DRIVER_LEFT + 10, power + 5, "GND", "start"),
        text(DRIVER_RIGHT - 10, power + 5, "COM", "end"),
        text(centre, power + 140, "ULN2003", size=20),
        text(centre, power + 164, "driver"),
        *output(
            1, lamp, place(lamp)[1] if side(lamp) > 0 else below - 90, "5 V lamp in big", False
        ),
        *output(2, buzzer, below, "5 V buzzer (optional)", True),
    ]


def draw(pins: Pins) -> str:
    positions = {name: POSITION[f"GPIO{number}"] for name, number in pins.buttons.items()}
    used: dict[int, str] = {}
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">',
        block(0, 0, WIDTH, HEIGHT, "white"),
        text(30, 48, "Tablemate wiring", "start", 28),
        text(MIDDLE, TOP - 54, "SD card end of the board", ink=GREY),
        text(MIDDLE, TOP - 32, "even pins lie along the board's edge", ink=GREY),
        *buttons(positions, -1, used),
        *buttons(positions, 1, used),
        *driver(POSITION[f"GPIO{pins.lamp}"], POSITION[f"GPIO{BUZZER}"], used),
        *header(used),
        text(
            30,
            HEIGHT - 28,
            "Never let 5 V touch a GPIO pin or a button's switch.",
            "start",
            18,
            RED,
        ),
        text(
            WIDTH - 30,
            HEIGHT - 28,
            "The red wire leads into the Pi: never join it to 12 V.",
            "end",
            18,
            RED,
        ),
        "</svg>\n",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PICTURE.write_text(draw(Pins()), encoding="utf-8")
