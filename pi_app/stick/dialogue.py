"""How a job shows its progress and asks its questions, and the box that it works for."""

import errno
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pi_app.content import catalogue, languages
from pi_app.core.events import CopyStep, Trouble
from pi_app.errors import UserError
from pi_app.files.remarks import MistakeError, one_line
from pi_app.files.user_files import UserFiles, adopted, read_user_files
from pi_app.model.phrases import ENGLISH
from pi_app.model.records import Memory
from pi_app.model.scene import Wording
from pi_app.storage.backup import everything
from pi_app.storage.changes import Change, NewerDataError, Unsaved
from pi_app.storage.check import unreadable
from pi_app.storage.reading import Contents, read

T = TypeVar("T")
TextRow = tuple[str, str, str]

_CAUSES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "full"),
    **dict.fromkeys((errno.EROFS, errno.EACCES, errno.EPERM), "locked"),
}


class BoxData(Struct, frozen=True):
    """The box as it is now."""

    config: Path | None
    state_dir: Path
    files: UserFiles
    # With all that was taken, though the store may have heard only of so many takes.
    memory: Memory
    stored_takes: int
    unsaved: Unsaved | None = None
    # If this is the box as a restore will leave it: what its store will hold.
    awaited: Change | None = None

    @classmethod
    def read(
        cls, config: Path | None, state_dir: Path, unsaved: Unsaved | None = None
    ) -> "BoxData":
        files = read_user_files(config, forgiving=True, state_dir=state_dir)
        memory = _ask_store(state_dir, unsaved, Contents.saved).memory
        return cls(config, state_dir, files, adopted(memory, files), memory.takes, unsaved)

    @property
    def has_lost_taken(self) -> bool:
        return Trouble("taken") in self.files.troubles

    def contents(self) -> Change:
        return self.awaited or _ask_store(self.state_dir, self.unsaved, everything)


def _ask_store(state_dir: Path, unsaved: Unsaved | None, question: Callable[[Contents], T]) -> T:
    def with_unsaved(contents: Contents) -> T:
        if unsaved:
            contents.later.merge(unsaved.change)
        return question(contents)

    if unsaved and unsaved.is_all:
        return with_unsaved(Contents(None, Change()))
    try:
        return read(state_dir, with_unsaved)[0]
    except (NewerDataError, OSError) as error:
        raise unreadable(state_dir, error) from None


class Talk:
    def __init__(self, show: Callable[[CopyStep], None], listen: Callable[[], str]) -> None:
        self._show, self._listen = show, listen
        self.speak(ENGLISH)

    def speak(self, language: str) -> None:
        book = catalogue.phrasebook(language if language in languages.NAMES else ENGLISH)
        self.words = Wording(book, prefix="stick")

    def busy(self, doing: str, name: str, done: int, total: int) -> None:
        percent = 100 * done // total
        self._show(CopyStep("stick-busy", self.words(doing), one_line(name), percent=percent))

    def step(
        self,
        page: str,
        headline: str,
        detail: str = "",
        rows: Iterable[TextRow] = (),
        choices: Iterable[str | TextRow] = ("ok",),
    ) -> CopyStep:
        """A choice is an ID with the usual label, or has its own."""
        worded = (
            (it, self.words(f"choice.{it}"), "") if isinstance(it, str) else it for it in choices
        )
        lines = tuple((one_line(lead), one_line(text), value) for lead, text, value in rows)
        return CopyStep(page, one_line(headline), one_line(detail), lines, tuple(worded))

    def ask(self, step: CopyStep) -> str:
        self._show(step)
        return self._listen()

    def done(
        self, headline: str, loose: bool, *more: str, rows: Iterable[TextRow] = ()
    ) -> CopyStep:
        detail = " ".join(filter(None, ("" if loose else self.words("pull"), *more)))
        return replace(self.step("stick-done", self.words(headline), detail, rows), percent=100)

    def why(self, error: OSError | UserError) -> str:
        if isinstance(error, MistakeError):
            return error.remark.worded(self.words.book.show)
        if isinstance(error, UserError):
            return str(error)
        return self.words(_CAUSES.get(error.errno or 0, "gone"))
