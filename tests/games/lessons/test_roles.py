"""A player with shut eyes still sees the screen's glow, which must be alike for every role."""

import pygame
import pytest

from pi_app.display.shot import save_shot
from pi_app.games.wombat.pictures import ROLES, card_back, role
from pi_app.model.views import Poster, Screen


def glow(picture, path):
    """Mean red light (what eyelids let through) and mean luminance, both linear."""
    save_shot(Screen(stage=Poster(picture=picture)), 0, (320, 320), path)
    pixels = pygame.image.tobytes(pygame.image.load(path), "RGB")
    linear = [(level / 255) ** 2.2 for level in range(256)]
    red, green, blue = (sum(linear[v] for v in pixels[n::3]) / 320**2 for n in range(3))
    return red, 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.fixture(scope="module")
def glows(tmp_path_factory):
    path = tmp_path_factory.mktemp("roles") / "card.png"
    return {name: glow(role(name), path) for name in ROLES}, glow(card_back(), path)


@pytest.mark.parametrize("kind", [0, 1], ids=["red", "luminance"])
def test_every_role_glows_like_the_back_of_a_card(glows, kind):
    roles, back = glows
    assert len(roles) == 6
    levels = [back[kind], *(both[kind] for both in roles.values())]
    assert max(levels) / min(levels) < 1.05, glows
