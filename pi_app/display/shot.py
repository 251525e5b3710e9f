"""A screen as a picture file, with no window."""

from pathlib import Path

import pygame

from pi_app.display.painter import Painter
from pi_app.model.countdown import Millis
from pi_app.model.views import Screen


def save_shot(screen: Screen, now: Millis, size: tuple[int, int], path: Path | str) -> None:
    """Write a PNG. Raises OSError if the file cannot be written."""
    surface = pygame.Surface(size, depth=32)
    Painter().paint(surface, screen, now)
    with Path(path).open("wb") as file:
        pygame.image.save(surface, file, "png")
