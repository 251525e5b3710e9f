"""Runs one check apart from the rest, since a driver may crash or hang as well as fail."""

import multiprocessing
import os
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Literal, NamedTuple

from pi_app.errors import UserError


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAULT"]
    text: str


# Returns what is well, or a note; raises UserError for a fault.
Check = Callable[[], str | Finding]

_UNFORESEEN = "restart the machine, and install Tablemate again if this comes back."


def note(text: str) -> Finding:
    return Finding("note", text)


def examine(check: Check, seconds: float) -> Finding:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_answer, args=(check, sender))
    child.start()
    sender.close()
    try:
        if not receiver.poll(seconds):
            return Finding("FAULT", f"No answer came in {seconds:g} seconds: {_UNFORESEEN}")
        finding: Finding = receiver.recv()
        return finding
    except EOFError:
        return Finding("FAULT", f"A driver crashed during this check: {_UNFORESEEN}")
    finally:
        receiver.close()
        child.kill()
        # One that is stuck in the kernel cannot be ended, and must not hold up the report.
        child.join(1)


def _answer(check: Check, sender: Connection) -> None:
    # ALSA, Mesa and pygame print their own remarks, which would bury the report.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        result = check()
    except UserError as fault:
        result = Finding("FAULT", str(fault))
    except Exception as error:
        result = Finding("FAULT", f"{type(error).__name__}: {error}; {_UNFORESEEN}")
    sender.send(result if isinstance(result, Finding) else Finding("ok", result))
