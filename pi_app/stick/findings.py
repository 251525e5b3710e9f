"""The rows that a take shows."""

import re
from collections.abc import Iterable

from pi_app.config.remarks import Remark, Skip
from pi_app.core.scene import Wording
from pi_app.stick.folder import File
from pi_app.stick.talk import Three

# Of each file's skipped lines so many are shown, and the rest counted.
MOST_SKIPPED = 30


class Findings:
    def __init__(self, words: Wording) -> None:
        self._words = words
        # What may cost the owner something: a wrong line, or a file that was left out.
        self.faults: list[Three] = []
        # Worth showing even if nothing is new.
        self.hints: list[Three] = []
        self.rows: list[Three] = []

    def fault(self, file: File, why: str) -> None:
        why = why.replace(f"{file.path}, ", "").replace(f"{file.path}: ", "")
        why = re.sub("^line", "Line", why.replace(f"{file.path.parent}/", ""))
        self.faults.append((file.path.name, why, self._words("skipped")))

    def skipped(self, name: str, skips: Iterable[Skip]) -> None:
        words = self._words
        remarks = sorted((Remark("", *it) for it in skips), key=lambda r: (not r.doubtful, r.line))
        for it in remarks[:MOST_SKIPPED]:
            row = name, f"{words('line', n=it.line)} {it.said}", words("skipped")
            (self.faults if it.doubtful else self.rows).append(row)
        if more := len(remarks[MOST_SKIPPED:]):
            self.rows.append((name, words("more", n=more), words("skipped")))


def first_few(words: Iterable[str], count: int = 4) -> str:
    words = list(words)
    return ", ".join(word[:40] for word in words[:count]) + ", …" * (len(words) > count)
