"""Runs a script and prints what happens as JSON lines."""

import json
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pygame

from pi_app.commands.simulate.simulator import Simulator
from pi_app.commands.simulate.steps import ScriptStep, checked_steps
from pi_app.display.shot import save_shot
from pi_app.errors import UserError
from pi_app.files.remarks import one_line
from pi_app.files.user_files import read_user_files
from pi_app.model.records import Setup
from pi_app.storage.store import SqliteStore

Size = tuple[int, int]


def simulate(
    script: str,
    config: Path | None,
    state_dir: Path | None,
    game: Setup | None,
    size: Size,
    seed: int,
) -> None:
    steps, files = checked_steps(script), read_user_files(config, state_dir=state_dir)
    for mistake in files.game_mistakes:
        print(f"tablemate: {one_line(mistake)}", file=sys.stderr)
    with ExitStack() as stack:
        folder = state_dir or Path(stack.enter_context(tempfile.TemporaryDirectory("-tablemate")))
        box = Simulator(files, partial(SqliteStore, folder), _print, game, seed, folder, config)
        stack.enter_context(closing(box))
        for step in steps:
            try:
                perform(box, step, size)
            except UserError as error:
                raise UserError(f"line {step.line}: {str(error).rstrip('.')}.") from None


def perform(box: Simulator, step: ScriptStep, size: Size) -> None:
    match step.verb:
        case "hold":
            box.hold(step.what, step.seconds)
        case "wait":
            box.wait(step.seconds)
        case "power-cut":
            box.power_cut()
        case "state":
            box.report({"state": box.state()})
        case "shot":
            _shoot(box, Path(step.what), size)
        case verb:
            act: Callable[[str], None] = getattr(box, verb)
            act(step.what)


def _shoot(box: Simulator, path: Path, size: Size) -> None:
    try:
        save_shot(box.look(), box.now, size, path)
    except (OSError, pygame.error) as error:
        raise UserError(f"{path} cannot be written: {error}") from None


def _print(line: dict[str, object]) -> None:
    sys.stdout.buffer.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")
