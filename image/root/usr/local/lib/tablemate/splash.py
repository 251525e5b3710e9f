"""Puts the boot picture in the middle of a framebuffer, such as fb0. Few imports, for speed."""

import os
import sys

# Importing typing or collections would delay the picture. mypy takes this name to be true.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Made by image/splash.py: squares of raw pixels, named SIDE-BITS.
PICTURES = "/usr/local/share/tablemate/splash"


def rows(picture: bytes, side: int, width: int, height: int, stride: int) -> "Iterator[bytes]":
    size = len(picture) // side**2
    ground = picture[:size] * (stride // size)
    left, top = (width - side) // 2 * size, (height - side) // 2
    for y in range(-top, height - top):
        part = picture[y * side * size : (y + 1) * side * size] if y >= 0 else b""
        yield ground[:left] + part + ground[left + len(part) :]


def read(path: str) -> bytes:
    with open(path, "rb") as file:  # noqa: PTH123
        return file.read()


def show(name: str) -> None:
    # Opening waits until the console has taken the screen, and cleared it.
    with open(f"/dev/{name}", "wb") as screen:  # noqa: PTH123
        about = f"/sys/class/graphics/{name}"
        width, height = map(int, read(f"{about}/virtual_size").split(b","))
        bits, stride = int(read(f"{about}/bits_per_pixel")), int(read(f"{about}/stride"))
        made = (map(int, each.split("-")) for each in os.listdir(PICTURES))  # noqa: PTH208
        if sides := [side for side, depth in made if depth == bits and side <= min(width, height)]:
            picture = read(f"{PICTURES}/{max(sides)}-{bits}")
            screen.write(b"".join(rows(picture, max(sides), width, height, stride)))


if __name__ == "__main__":
    show(sys.argv[1])
