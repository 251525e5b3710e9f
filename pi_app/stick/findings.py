"""The rows that a take shows."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from pi_app.files.remarks import Remark
from pi_app.files.text import NOT_UNICODE
from pi_app.model.scene import Wording
from pi_app.stick.folder import File
from pi_app.stick.talk import TextRow

# Of each file's skipped lines so many are shown, and the rest counted.
MOST_SKIPPED = 30


class Findings:
    def __init__(self, words: Wording) -> None:
        self._words = words
        # What may cost the owner something: a wrong line, or a file that was left out.
        self.faults: list[TextRow] = []
        # Accents that may have come out wrong. They go first, where nobody can miss them.
        self.doubts: list[TextRow] = []
        # Worth showing even if nothing is new.
        self.hints: list[TextRow] = []
        self.rows: list[TextRow] = []
        # The faults and doubts in no language yet, by the file's name, for the SD card's notice.
        self.to_notice: dict[str, list[Remark]] = {}

    def fault(self, file: File, why: Remark) -> None:
        """The file, or one of its lines, is left out."""
        self.tell(file, file.path.name, [replace(why, doubtful=True)])

    def tell(self, file: File, name: str, remarks: Iterable[Remark]) -> None:
        """`name` leads their rows."""
        for remark in most_telling(remarks):
            remark = _without_folders(remark)
            said = remark.about("").worded(self._words.book.show)
            is_skipped = remark.doubtful or remark.key.startswith("skip.")
            row = name, said, self._words("skipped") if is_skipped else ""
            if remark.doubtful or remark.key == NOT_UNICODE:
                self.to_notice.setdefault(file.name, []).append(remark.about(file.path.name))
                (self.faults if remark.doubtful else self.doubts).append(row)
            else:
                self.rows.append(row)


def most_telling(remarks: Iterable[Remark]) -> Sequence[Remark]:
    ordered = sorted(remarks, key=lambda it: (it.key != NOT_UNICODE, not it.doubtful))
    if more := len(ordered[MOST_SKIPPED:]):
        return [*ordered[:MOST_SKIPPED], Remark("more_lines", n=more)]
    return ordered


def _without_folders(remark: Remark) -> Remark:
    """Where the system has mounted a stick means nothing to its owner."""
    inner = remark.text if isinstance(remark.text, str) else _without_folders(remark.text)
    return replace(remark, text=inner, file=Path(remark.file).name)


def first_few(words: Iterable[str], count: int = 4) -> str:
    words = list(words)
    more = ", …" if len(words) > count else ""
    return ", ".join(word[:40] for word in words[:count]) + more
