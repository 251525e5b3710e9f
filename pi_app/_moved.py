"""Keeps every released import path and name working, through one table.

Paths leave out `pi_app.`. Only a module's own row names it as it was; other rows use today's names.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from inspect import signature
from types import ModuleType
from typing import Any

# "module", "module:name", "module:Class.attribute" or "module:function(parameter)", and what it
# is now. A name that has left its module is given as "module:name".
MOVED = {
    "core.drawing": "art.drawing",
    "core.sketch": "art.sketch",
    "core.props": "art.props",
    "core.icons": "art.icons",
    "display.colours": "art.colours",
    "display.art": "art.signs",
    "core.inputs": "core.controls.inputs",
    "core.gestures": "core.controls.gestures",
    "core.buttons": "core.controls.buttons",
    "core.hints": "core.controls.hints",
    "display.window_sdl": "display.window.sdl",
    "display.window_bell": "display.window.wake_up",
    "display.window_output": "display.window.output",
    "display.input": "display.window.input",
    "display.input_sticks": "display.window.sticks",
    "display.fonts": "display.text.fonts",
    "display.wrapping": "display.text.wrapping",
    "display.lettering": "display.text.lettering",
    "games.watn_dat.pictures_pieces": "games.watn_dat.pictures.pieces",
    "games.watn_dat.pictures_lesson": "games.watn_dat.pictures.lesson",
    "games.wombat.pictures_pieces": "games.wombat.pictures.pieces",
    "games.wombat.pictures_reference": "games.wombat.pictures.reference",
    "games.wombat.pictures_roles": "games.wombat.pictures.roles",
    "games.wombat.pictures_lesson": "games.wombat.pictures.lesson",
    "games.wombat.pictures_cast": "games.wombat.pictures.cast",
    "app:Wishes": "UserFiles",
    "app:read_wishes": "read_user_files",
    "display.sprites:Store": "KeptSprites",
    "display.sprites:STORE": "KEPT",
    "display.sprites:Attic": "SpriteCache",
    "audio.cards:Card": "SoundCard",
    "config.entries:Entry": "Assignment",
    "audio.output:Output": "Lanes",
    "display.marks:Panel": "Plate",
    "core.pages.play:Play": "GamePage",
    "core.pages.settings:Settings": "SettingsPage",
    "audio.announcer:Shelf": "Clips",
    "storage.hall:Tally": "Totals",
    "audio.clips:Words": "Sentence",
    "games.watn_dat.pairings:Pair": "Builders",
    "core.controls.gestures:Deed": "Action",
    "core.box:Build": "BoxOptions",
    "display.window.wake_up:Bell": "WakeUp",
    "storage.changes:Game": "Finished",
    "art.signs:tower": "games.wombat.pictures:point",
    "display.pictures:arc": "art.sketch:oval_arc",
    "config.word_table:Row": "NumberedRow",
    "core.phrases:LANGUAGES": "languages:NAMES",
    "games.watn_dat.state:FEWEST": "games.watn_dat.rulebook:FEWEST",
    "games.watn_dat.state:MOST": "games.watn_dat.rulebook:MOST",
    "games.watn_dat.rules:CALL_OUT": "games.watn_dat.announce:CALL_OUT",
    "games.watn_dat.rules:TICKS": "games.watn_dat.announce:TICKS",
    "games.watn_dat.rules:SPOKEN_CHIPS": "games.watn_dat.announce:SPOKEN_CHIPS",
    "games.watn_dat.rules:SMALL_TABLE_PASSES": "games.watn_dat.rulebook:SMALL_TABLE_PASSES",
    "games.wombat.rules:CALL_OUTS": "games.wombat.announce:CALL_OUTS",
    "games.wombat.rules:COUNTED": "games.wombat.announce:COUNTED",
    "games.wombat.rules:CONFUSED_SWITCHES_AT": "games.wombat.rulebook:CONFUSED_SWITCHES_AT",
    "games.wombat.state:GOAL": "games.wombat.rulebook:GOAL",
    "games.wombat.state:POINTS": "games.wombat.rulebook:POINTS",
    "games.wombat.dealing:easy_reminder": "games.wombat.announce:easy_reminder",
    "games.wombat.roles:ADVANCED_FROM": "games.wombat.rulebook:ADVANCED_FROM",
    "games.wombat.roles:team_of": "games.wombat.rulebook:team_of",
    "core.pages.leaflets:HallOfFame": "core.pages.hall:HallOfFame",
    "core.pages.leaflets:Lesson": "core.pages.lessons:Lesson",
    "core.pages.leaflets:Rules": "core.pages.lessons:Rules",
    "core.pages.home:PlayerCount": "core.pages.setup:PlayerCount",
    "core.pages.home:Mode": "core.pages.setup:Mode",
    "display.sprites:ATTIC": "PACKED",
    "core.pages.page:Page.at_leisure": "shows_all_notices",
    "core.notices:Notices.shown(at_leisure)": "shows_all_notices",
    "core.controls.buttons:Buttons.accept(deed)": "action",
    "core.box:Box.__init__(build)": "options",
    "app:assemble(wishes)": "files",
    "app:stock_shelf(wishes)": "files",
    "simulate.simulator:Simulator.__init__(wishes)": "files",
}

_ROOT = "pi_app."
_CHANGED = {old.partition(":")[0] for old in MOVED}


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        short = name.removeprefix(_ROOT)
        if short == name or short not in _CHANGED:
            return None
        if short in MOVED:
            return ModuleSpec(name, _Alias(name, ""))
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


class _Alias(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(_ROOT + MOVED[self.name.removeprefix(_ROOT)])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        prefix, elsewhere = f"{self.name.removeprefix(_ROOT)}:", {}
        for row, new in MOVED.items():
            if not row.startswith(prefix):
                continue
            path, _, parameter = row.removeprefix(prefix).rstrip(")").partition("(")
            class_name, _, old = path.rpartition(".")
            owner = getattr(module, class_name) if class_name else module
            if parameter:
                setattr(owner, old, _keyword(getattr(owner, old), parameter, new))
            elif class_name:
                _attribute(owner, old, new)
            elif ":" in new:
                elsewhere[old] = new
            else:
                setattr(module, old, getattr(module, new))
        if elsewhere:
            # Late, so that a module does not import what it no longer needs.
            vars(module)["__getattr__"] = partial(_fetch, self.name, elsewhere)


def _fetch(module: str, elsewhere: dict[str, str], name: str) -> Any:
    if name not in elsewhere:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, new = elsewhere[name].partition(":")
    return getattr(import_module(_ROOT + home), new)


def _attribute(owner: Any, old: str, new: str) -> None:
    """Read and set on an instance, or given in a subclass's body."""

    def adopt(subclass: type) -> None:
        if old in vars(subclass):
            setattr(subclass, new, vars(subclass)[old])

    setattr(owner, old, property(lambda it: getattr(it, new), lambda it, to: setattr(it, new, to)))
    owner.__init_subclass__ = classmethod(adopt)


def _keyword(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    """The function, taking a parameter by its old name too."""

    @wraps(function)
    def either(*arguments: Any, **named: Any) -> Any:
        if old in named:
            named[new] = named.pop(old)
        return function(*arguments, **named)

    today = signature(function)
    released = [it.replace(name=old) if it.name == new else it for it in today.parameters.values()]
    vars(either)["__signature__"] = today.replace(parameters=released)
    return either


def install() -> None:
    sys.meta_path.insert(0, _Finder())
