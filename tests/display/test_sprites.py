import pygame

from pi_app.display import pictures, sprites
from pi_app.games.wombat.pictures import cover
from pi_app.model.art.drawing import NIGHT


def test_a_packed_picture_comes_back_the_same_without_being_drawn(monkeypatch):
    monkeypatch.setattr(pictures, "PACKED", attic := sprites.SpriteCache())
    sprite_of = pictures.picture_sprite.__wrapped__
    drawn = [sprite_of(cover(), *size, NIGHT) for size in ((61, 37), (320, 200), (700, 437))]
    while attic.pack_one():
        pass
    monkeypatch.delattr(pictures, "_draw")
    for sprite in drawn:
        unpacked = sprite_of(cover(), *sprite.size, NIGHT)
        assert pygame.image.tobytes(unpacked, "RGB") == pygame.image.tobytes(sprite, "RGB")


def test_the_oldest_pictures_go_when_the_attic_is_full(monkeypatch):
    monkeypatch.setattr(sprites, "PACKED_BUDGET", 1000)
    attic, sprite = sprites.SpriteCache(), pygame.Surface((100, 100), depth=32)
    for key in range(50):
        attic.note(key, sprite)
        attic.pack_one()
    assert 49 in attic.packed and 0 not in attic.packed


def test_a_sprite_past_the_budget_is_drawn_once():
    draw = sprites.KeptSprites().keep(lambda side: pygame.Surface((side, side), depth=32))
    assert draw(1080) is draw(1080)
