"""Runs checks in a child process, since a driver may crash or hang as well as fail."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pi_app.child import Caller, ChildEndedError
from pi_app.errors import UserError


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAULT"]
    text: str


# Returns a summary if all is well, or a note. Raises UserError for a fault.
Check = Callable[[], str | Finding]

_GENERAL_ADVICE = "restart the machine, and install Tablemate again if this comes back."


def note(text: str) -> Finding:
    return Finding("note", text)


class Examiner:
    """Keeps one child until it fails or is closed, since Python is slow to start on a small Pi."""

    def __init__(self) -> None:
        self._child: Caller | None = None

    def examine(self, check: Check, seconds: float) -> Finding:
        try:
            # ALSA, Mesa and pygame print their own remarks, which would bury the report.
            self._child = self._child or Caller(quiet=True)
            return self._child.call(_run, check, seconds=seconds)
        except TimeoutError:
            cause = f"No answer came in {seconds:g} seconds"
        except ChildEndedError:
            cause = "A driver crashed during this check"
        except OSError as error:
            cause = f"This check could not be started ({error.strerror})"
        self.close()
        return Finding("FAULT", f"{cause}: {_GENERAL_ADVICE}")

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None


def _run(check: Check) -> Finding:
    try:
        result = check()
    except UserError as fault:
        return Finding("FAULT", str(fault))
    except Exception as error:
        return Finding("FAULT", f"{type(error).__name__}: {error}; {_GENERAL_ADVICE}")
    return result if isinstance(result, Finding) else Finding("ok", result)
