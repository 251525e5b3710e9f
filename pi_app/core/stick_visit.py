"""When a USB stick gets the screen: at once, or as soon as the game can spare it."""

from functools import partial

from pi_app.core.controls.buttons import Buttons
from pi_app.core.events import CopyEvent, CopyStep, Plugged, Pulled, RestartNeeded, Taken, Trouble
from pi_app.core.pages.page import Pages
from pi_app.core.pages.stick import StickPage
from pi_app.core.ports import Copier
from pi_app.model.countdown import Millis

# A stick that had to wait is offered only after this long without a press or a clock.
QUIET: Millis = 2000
QUIET_AT_A_QUESTION: Millis = 6000
_NEVER_COVERED = ("off", "test", "encoder")


class StickVisit:
    def __init__(self, pages: Pages, buttons: Buttons, copier: Copier | None) -> None:
        self._pages, self._buttons, self._copier = pages, buttons, copier
        self._evening = pages.evening
        self._waiting: Plugged | None = None
        # A take was cancelled a moment too late, and what it brought needs a new start.
        self._restarts = False
        self._disturbed_at: Millis = 0

    @property
    def due(self) -> Millis | None:
        if not (self._waiting or self._restarts) or self._must_wait:
            return None
        asks = self._pages.top.name == "game" and self._buttons.choices
        return self._disturbed_at + (QUIET_AT_A_QUESTION if asks else QUIET)

    @property
    def _must_wait(self) -> bool:
        page, evening = self._pages.top, self._evening
        timed = evening.current.running_clock or evening.voice.host.alarm.since is not None
        secret = self._buttons.peeking or self._buttons.scene.locked
        return bool(timed or secret or page.name in _NEVER_COVERED or isinstance(page, StickPage))

    def disturbed(self, at: Millis) -> None:
        self._disturbed_at = max(at, self._disturbed_at)

    def offer(self) -> None:
        source, self._waiting = self._waiting, None
        restarts, self._restarts = self._restarts, False
        if restarts and self._copier:
            self._copier.restart()
        elif source and self._copier:
            page = StickPage(self._pages, self._copier, source)
            self._buttons.accept(partial(self._pages.push, page))

    def hear(self, event: CopyEvent, now: Millis) -> None:
        self.disturbed(now)
        page = self._pages.top
        visit = page if isinstance(page, StickPage) else None
        match event:
            case Plugged():
                if visit and visit.is_idle:
                    visit.back()
                self._waiting = event
                self._buttons.refresh()
                if not self._must_wait:
                    self.offer()
            case Pulled():
                if self._waiting and event.includes(self._waiting.paths):
                    self._waiting = None
                if visit and visit.name in ("stick", "stick-done") and event.includes(visit.paths):
                    visit.back()
            case CopyStep() if visit:
                visit.show(event)
            case Taken(content, adopt):
                evening = self._evening
                evening.current.content = content
                evening.remembered.adopt(adopt(evening.remembered.memory))
                evening.current.troubles.append(Trouble("taken", present=False))
                evening.roster.follow_file()
            case RestartNeeded() if visit:
                visit.restarts = True
            case RestartNeeded():
                self._restarts = True
        self._buttons.refresh()
