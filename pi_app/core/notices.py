"""Which of the parts' troubles the screen mentions, and when."""

from typing import get_args

from pi_app.core.events import Problem, Trouble, Wordable
from pi_app.model.scene import Wording
from pi_app.model.views import Notice

# These spoil a game, so they stay on every screen. The rest would only be in the way there.
_UNSAVED: tuple[Problem, ...] = ("not_saved", "newer_data", "unreadable")
_LASTING = ("no_sound", "pins", *_UNSAVED)
_SEVERE = (*_LASTING, "settings", "word_list", "house_game")
# These follow from a state folder that cannot be read, and would name the wrong cause.
_FROM_UNREADABLE = ("not_saved", "taken")


class Notices:
    def __init__(self) -> None:
        self._details: dict[Problem, str | Wordable] = {}
        self._unread: set[Problem] = set()
        self.resumed = False

    def __contains__(self, problem: Problem) -> bool:
        return problem in self._details

    @property
    def games_are_kept(self) -> bool:
        return self._details.keys().isdisjoint((*_UNSAVED, "volatile"))

    def report(self, trouble: Trouble) -> None:
        if not trouble.present:
            self._details.pop(trouble.problem, None)
            return
        if trouble.problem not in self._details:
            self._unread.add(trouble.problem)
        self._details[trouble.problem] = trouble.detail

    def mark_read(self) -> None:
        self._unread.clear()
        self.resumed = False

    def shown(
        self, wording: Wording, shows_all_notices: bool, eyes_close_next: bool
    ) -> tuple[Notice, ...]:
        notices = []
        for problem in sorted(self._details, key=get_args(Problem).index):
            if problem in _FROM_UNREADABLE and "unreadable" in self:
                continue
            if shows_all_notices or problem in _LASTING or problem in self._unread:
                key = "no_alarm" if problem == "no_sound" and eyes_close_next else problem
                detail = self._details[problem]
                cause = detail if isinstance(detail, str) else detail.worded(wording.book.show)
                text = wording(f"trouble.{key}", text=cause)
                notices.append(Notice(text, problem in _SEVERE))
        if self.resumed:
            notices.insert(sum(notice.severe for notice in notices), Notice(wording("resumed")))
        return tuple(notices)
