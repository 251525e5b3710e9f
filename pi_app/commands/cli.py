"""The `tablemate` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from errno import EBADF
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from pi_app import paths
from pi_app.content import catalogue
from pi_app.errors import BadInputError, UserError
from pi_app.files.remarks import one_line
from pi_app.model.records import Setup

_SIDES = range(240, 7681)
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message}; `{self.prog} --help` lists what is allowed.")


class _OutputError(Exception):
    """Not an OSError, which argparse would swallow and a reader would take for its own."""


class _Output:
    """Standard output, or its buffer, with failures that can be told from any other file's."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> "_Output":
        return _Output(self._stream.buffer)

    def write(self, data: str | bytes) -> Any:
        return self._guarded(self._stream.write, data)

    def flush(self) -> None:
        self._guarded(self._stream.flush)

    @staticmethod
    def _guarded(act: Callable[..., Any], *data: str | bytes) -> Any:
        try:
            return act(*data)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise _OutputError("it is closed" if error.errno == EBADF else error.strerror) from None


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if sys.stdout is None:
        # Closed, which matters only to a command that prints. Writing to this fails alike.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    try:
        with redirect_stdout(_Output(sys.stdout)):
            return _perform(arguments)
    except UserError as error:
        _complain(str(error))
        return error.exit_code
    except (BrokenPipeError, _OutputError) as error:
        # Python must not try to flush again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A broken pipe's reader, such as `head`, has all it wants.
        if isinstance(error, _OutputError):
            _complain(f"The output cannot be written ({error}); send it somewhere else.")
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


@contextmanager
def _loading() -> Iterator[None]:
    """Games and modules make much that lives for ever, and no garbage to search for."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _perform(arguments: Sequence[str] | None) -> int:
    try:
        with _loading():
            options = _parser().parse_args(arguments)
        _refuse_windows()
        code: int = options.command(options)
    finally:
        sys.stdout.flush()
    return code


def _refuse_windows() -> None:
    try:
        for module in ("fcntl", "pwd"):
            import_module(module)
    except ImportError:
        raise UserError(
            "Tablemate does not run on Windows; use Linux, such as Raspberry Pi OS."
        ) from None


def _complain(sentence: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(f"tablemate: {one_line(sentence)}", file=sys.stderr)


def _parser() -> _Parser:
    config = _Parser(add_help=False)
    config.add_argument("--config", type=_path, metavar="FILE", help="the settings file")
    state = _Parser(add_help=False)
    state.add_argument("--state-dir", type=_folder, metavar="DIR", help="where games are stored")
    play = _Parser(add_help=False, parents=[config, state])
    play.add_argument("--windowed", action="store_true", help="a window instead of the full screen")
    play.add_argument(
        "--game",
        metavar="ID",
        help=f"go straight to {', '.join(catalogue.game_ids())}, timer or a house game",
    )
    play.add_argument("--players", type=_whole, metavar="N", help="how many play; with --game")
    for flag, games in _flags().items():
        # A game's option must not take a flag away from the box.
        with suppress(argparse.ArgumentError):
            about = f"switch this on in {' or '.join(games)}"
            play.add_argument(f"--{flag}", dest="on", action="append_const", const=flag, help=about)
    play.set_defaults(on=[])

    parser = _Parser(prog="tablemate", description="Keeps time and score at the game table.")
    commands = parser.add_subparsers(required=True)

    run = commands.add_parser("run", parents=[play], help="start the box")
    run.add_argument(
        "--boot",
        action="store_true",
        help="as a service: play on despite broken settings or no screen, and really power off",
    )
    run.add_argument("--sticks", type=_folder, metavar="DIR", help="where USB sticks appear")
    run.add_argument("--card", type=_path, metavar="DIR", help="the SD card's boot partition")
    run.set_defaults(command=_run)

    simulate = commands.add_parser("simulate", parents=[play], help="play a script on mock pins")
    simulate.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    simulate.add_argument(
        "--size", type=_size, default=(800, 480), metavar="WxH", help="of screenshots (800x480)"
    )
    simulate.add_argument(
        "--seed", type=_whole, default=0, metavar="N", help="shuffles words and roles (0)"
    )
    simulate.set_defaults(command=_simulate)

    doctor = commands.add_parser("doctor", parents=[config, state], help="check every part")
    doctor.set_defaults(command=_doctor)

    history = commands.add_parser("history", parents=[state], help="print the hall of fame")
    forms = history.add_mutually_exclusive_group()
    for form in ("json", "csv"):
        forms.add_argument(
            f"--{form}", dest="form", action="store_const", const=form, help="export every game"
        )
    history.set_defaults(command=_history)

    export = commands.add_parser("export", parents=[config, state], help="write DIR/tablemate")
    export.add_argument("folder", type=_folder, metavar="DIR")
    export.add_argument("--blank", action="store_true", help="without backup, history and report")
    export.set_defaults(command=_export)

    take = commands.add_parser("import", parents=[config, state], help="take from DIR/tablemate")
    take.add_argument("folder", type=_path, metavar="DIR", help="or a single file")
    take.set_defaults(command=_import)

    voice = commands.add_parser("voice", parents=[state], help="download a voice for Piper")
    voice.add_argument("voice", metavar="VOICE", help="a language, all, or a Piper voice's name")
    voice.set_defaults(command=_voice)
    return parser


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path raises on ~nobody)


def _folder(text: str) -> Path:
    path = _path(text)
    if os.path.isfile(path):  # noqa: PTH113 (Path raises on a folder that may not be read)
        raise argparse.ArgumentTypeError(f"{path} is a file, not a folder")
    return path


def _whole(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,18}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,5}) ?[xX×] ?([0-9]{1,5})", text.strip())
    if not found or any(int(side) not in _SIDES for side in found.groups()):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a size like 800x480, with sides from {_SIDES[0]} to {_SIDES[-1]}"
        )
    return int(found[1]), int(found[2])


def _flags() -> dict[str, list[str]]:
    """The switches that start off, each with the games that have it."""
    flags: dict[str, list[str]] = {}
    for game in catalogue.games().values():
        for option in (option for option in game.options if option.values == ("off", "on")):
            flags.setdefault(option.id, []).append(game.id)
    return flags


def _setup(options: argparse.Namespace, config: Path | None, state: Path | None) -> Setup | None:
    games, mistakes = catalogue.games(), tuple[str, ...]()
    if options.game not in (None, *catalogue.game_ids()):
        from pi_app.files.user_files import read_user_files

        files = read_user_files(config, forgiving=True, state_dir=state)
        games, mistakes = games | catalogue.more(files.games), files.game_mistakes
    if options.game is None:
        if options.players is not None or options.on:
            flag = next(iter(options.on), "players")
            raise BadInputError(f"--{flag} needs --game, which is {' or '.join(games)}.")
        return None
    if options.game not in (*games, *catalogue.broken_games()):
        known = f"--game {options.game!r} is not one of {', '.join(games)}."
        raise BadInputError(" ".join((known, *mistakes)))
    if options.game not in games:
        raise BadInputError(
            f"{options.game} is set aside: {catalogue.broken_games()[options.game]}"
        )
    game = games[options.game]
    if not game.keeps_score or (options.players is None and len(game.players) == 1):
        options.players = game.players[0]
    allowed, sides = (
        f"{game.players[0]} to {game.players[-1]}",
        "teams" if game.in_teams else "players",
    )
    if options.players is None:
        raise BadInputError(f"--game {game.id} needs --players, from {allowed}.")
    if options.players not in game.players:
        raise BadInputError(f"{game.id} takes {allowed} {sides}, not {options.players}.")
    fewest = {option.id: option.min_players for option in game.options}
    for flag in options.on:
        if game.id not in (owners := _flags()[flag]):
            raise BadInputError(
                f"{game.id} has no {flag} play; --{flag} is for {' or '.join(owners)}."
            )
        if options.players < fewest[flag]:
            raise BadInputError(
                f"--{flag} takes {fewest[flag]} to {game.players[-1]} players, "
                f"not {options.players}."
            )
    # Other options stay as they were last time, but this table may be too small for these.
    chosen = {option.id: option.values[0] for option in game.options if option.min_players}
    return Setup(game.id, options.players, chosen | dict.fromkeys(options.on, "on"))


def _config(options: argparse.Namespace) -> Path | None:
    return options.config or paths.default_settings_file()


def _state_dir(options: argparse.Namespace) -> Path:
    return options.state_dir or paths.default_state_dir()


def _run(options: argparse.Namespace) -> int:
    game = _setup(options, _config(options), _state_dir(options))
    with _loading():
        from pi_app.commands.run import run

    flags = {flag: getattr(options, flag) for flag in ("windowed", "boot", "sticks", "card")}
    return run(_config(options), _state_dir(options), game, **flags)


def _simulate(options: argparse.Namespace) -> int:
    from pi_app.commands.simulate.command import simulate

    game = _setup(options, options.config, options.state_dir)
    simulate(options.script, options.config, options.state_dir, game, options.size, options.seed)
    return 0


def _doctor(options: argparse.Namespace) -> int:
    from pi_app.reports.doctor.report import run_doctor

    return run_doctor(_config(options), _state_dir(options))


def _history(options: argparse.Namespace) -> int:
    from pi_app.reports.history import show_history

    show_history(_state_dir(options), options.form or "text")
    return 0


def _export(options: argparse.Namespace) -> int:
    from pi_app.stick.command import export_to

    export_to(options.folder, _config(options), _state_dir(options), options.blank)
    return 0


def _import(options: argparse.Namespace) -> int:
    from pi_app.stick.command import import_from

    import_from(options.folder, _config(options), _state_dir(options))
    return 0


def _voice(options: argparse.Namespace) -> int:
    from pi_app.audio.voices import fetch_voice

    fetch_voice(options.voice, _state_dir(options))
    return 0
