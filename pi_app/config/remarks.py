"""What a word list's reader passed over, and why."""

from msgspec import Struct

from pi_app.config.entries import shown

# A Remark without its file.
Skip = tuple[int, str, str, bool]


class Remark(Struct, frozen=True):
    file: str
    # 0 for a whole file, which `text` then names.
    line: int
    text: str
    # Follows the text, and ends in advice if there is doubt.
    why: str
    # A word may have been lost, so the screen tells it too. A header or a comment is no loss.
    doubtful: bool

    @property
    def said(self) -> str:
        return f"{shown(self.text)} {self.why}."

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.said}"
