"""The questions that a list leaves open, and the notes of what was skipped in it."""

from collections.abc import Callable

from msgspec import Struct

from pi_app.files.list_labels import Kind
from pi_app.files.remarks import MistakeError, Remark, shown


class Answer(Struct, frozen=True):
    id: str
    label: str | Remark
    # The first entries that it would give.
    sample: list[str] = []


class Question(Struct, frozen=True):
    headline: Remark
    answers: list[Answer]
    # What the box says if it gets no answer and so leaves the list out.
    refusal: Remark
    # True if the first answer loses no entry, so that it can be used when there is nobody to ask.
    has_default: bool = False

    def settled(self, ask: "Ask") -> str:
        """Asks, and returns the ID of the answer. Raises MistakeError if there is none."""
        answer = ask(self)
        if answer is None and self.has_default:
            return self.answers[0].id
        if answer is None or answer not in (it.id for it in self.answers):
            raise MistakeError(self.refusal)
        return answer


# Returns an answer's ID, or None if there is nobody to ask. Any other text refuses the list.
Ask = Callable[[Question], str | None]


def ask_nobody(question: Question) -> None:
    """For a list that is read at the start."""


class Notes:
    """What every step of reading one list needs: its kind, whom to ask, and the remarks so far."""

    def __init__(self, kind: Kind, ask: Ask) -> None:
        self.kind, self.ask = kind, ask
        self.remarks: list[Remark] = []

    def skip(self, line: int, text: str, why: str, doubtful: bool = False, n: int = 0) -> None:
        remark = Remark(f"skip.{why}", shown(text), self.header, n=n, line=line, doubtful=doubtful)
        self.remarks.append(remark)

    @property
    def header(self) -> Remark:
        """What to write above a column, so that it is read."""
        return Remark(f"header.{self.kind}")
