"""The line on every screen that says what the buttons do now."""

from pi_app.core.controls.buttons import Buttons
from pi_app.core.events import BACK, BIG, LEFT, MENU, RIGHT
from pi_app.model.countdown import Millis
from pi_app.model.scene import Wording
from pi_app.model.views import Hint


def hints(buttons: Buttons, wording: Wording, now: Millis, *, keys: bool) -> tuple[Hint, ...]:
    scene = buttons.scene
    choices = bool(scene.screen.choices)
    if buttons.is_locked(now):
        actions = {BIG if buttons.one_button else MENU: wording("hint.hold_to_pause")}
    elif buttons.one_button:
        actions = {BIG: _lone_button(buttons, wording)}
    else:
        actions = {
            BIG: (wording("hint.confirm") if buttons.highlight else "") if choices else scene.big,
            LEFT: wording("hint.choose") if choices else scene.arrows or scene.left,
            RIGHT: "" if choices else scene.right,
            BACK: scene.back,
            MENU: scene.menu,
        }
        holds = set(scene.child_locked)
        if scene.hold_back:
            holds.add(BACK)
        for held in actions.keys() & (holds | {BIG} if buttons.hold_to_confirm else holds):
            actions[held] = actions[held] and wording("hint.hold", text=actions[held])
    # While typing, the space bar writes a space.
    names = {BIG: "enter"} if scene.screen.typing else {}
    return tuple(
        Hint(button, action, alone=True)
        if button in (LEFT, RIGHT) and (scene.left or scene.right)
        else Hint(button, action, wording(f"key.{names.get(button, button)}") if keys else "")
        for button, action in actions.items()
        if action
    )


def _lone_button(buttons: Buttons, wording: Wording) -> str:
    scene = buttons.scene
    if scene.screen.choices:
        return wording("hint.tap_or_hold")
    if buttons.peeking:
        return wording("hint.hold_on")
    if scene.secret:
        held = scene.arrows
    elif scene.hold:
        held = wording("hint.hold", text=scene.hold)
    else:
        held = wording("hint.hold", text=scene.menu) if buttons.holds_for_menu else ""
    return " · ".join(filter(None, (scene.big, held)))
