from pi_app.display.layout import lay_out
from pi_app.model.art.drawing import NIGHT
from pi_app.model.views import Choice, Screen


def test_a_short_word_among_the_volume_steps_is_a_tile_below_them():
    choices = (*(Choice(f"volume-{n}", str(n)) for n in range(1, 11)), Choice("back", "Back"))
    canvas = lay_out(Screen(choices=choices, arrange="scale"), (800, 480), NIGHT)
    boxes = {choice.id: box for box, choice in canvas.targets}
    assert boxes["back"].top >= boxes["volume-10"].bottom
