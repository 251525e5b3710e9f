"""The line on every screen that says what the buttons do now."""

from pi_app.core.events import BACK, BIG, LEFT, MENU
from pi_app.core.scene import Scene, Wording
from pi_app.core.views import Hint


def hints(
    scene: Scene, words: Wording, *, highlighted: bool, locked: bool, one_button: bool, keys: bool
) -> tuple[Hint, ...]:
    choices = bool(scene.screen.choices)
    if locked:
        actions = {BIG if one_button else MENU: words("hint.hold_to_pause")}
    elif one_button and choices:
        actions = {BIG: words("hint.tap_or_hold")}
    elif one_button:
        actions = {BIG: words("hint.tap_or_peek", text=scene.big) if scene.secret else scene.big}
    else:
        actions = {
            BIG: (words("hint.confirm") if highlighted else "") if choices else scene.big,
            LEFT: words("hint.choose") if choices else scene.arrows,
            BACK: words("hint.hold", text=scene.back) if scene.hold_back else scene.back,
            MENU: scene.menu,
        }
    # While typing, the space bar writes a space.
    names = {BIG: "enter"} if scene.screen.typing else {}
    return tuple(
        Hint(button, action, words(f"key.{names.get(button, button)}") if keys else "")
        for button, action in actions.items()
        if action
    )
