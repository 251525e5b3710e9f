"""The whole box as a machine with no I/O: events and time go in, a screen and a lamp come out."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pi_app.core.alarm import Alarm
from pi_app.core.buttons import Buttons
from pi_app.core.cues import Cue, say
from pi_app.core.events import (
    BIG,
    Edge,
    Event,
    HallReady,
    Millis,
    StickEdge,
    Touch,
    Trouble,
    Typed,
)
from pi_app.core.game import GameState
from pi_app.core.gestures import HOLD_TO_PAUSE, Gestures
from pi_app.core.hints import hints
from pi_app.core.host import Host
from pi_app.core.notices import Notices
from pi_app.core.pages.checks import ButtonTest, EncoderSetup
from pi_app.core.pages.front import front_page
from pi_app.core.pages.menu import Goodbye
from pi_app.core.pages.page import Pages
from pi_app.core.pages.settings import Language
from pi_app.core.ports import LampMode, Signals, Speaker, Store
from pi_app.core.records import Saved, Setup
from pi_app.core.table import Shelf, Table
from pi_app.core.views import Screen


class Build(Struct, frozen=True):
    """How this particular box is built and started."""

    one_button: bool = False
    dim_after: Millis | None = None
    # Opened at once, unless a game is unfinished.
    game: Setup | None = None
    seed: int = 0


class Box:
    def __init__(
        self,
        shelf: Shelf,
        saved: Saved,
        build: Build,
        speaker: Speaker,
        signals: Signals,
        store: Store,
    ) -> None:
        self._build = build
        self._gestures = Gestures()
        self._alarm = Alarm(speaker, signals)
        self._notices = Notices()
        host = Host(speaker, self._alarm, self._gestures)
        self._table = Table(shelf, saved, store, host, build.seed)
        self._pages = Pages(self._table, front_page)
        self.buttons = Buttons(self._pages, host, self._gestures, build.one_button)
        self.prepare_speech = self._table.prepare_speech
        self._time: Millis = 0
        self._used_at: Millis = 0
        self._dimmed = False
        self._opening: tuple[Cue, ...] = ()
        # The game just before its last beat, for a press that was made in time but arrives late.
        self._before_beat: GameState | None = None

    def open(self, now: Millis) -> None:
        """Choose the first page, silently."""
        table = self._table
        self._time = self._used_at = table.now = now
        if table.lost_game:
            self._notices.report(Trouble("recovered"))
        self._notices.resumed = table.match is not None and not table.match.over
        if self._build.game and not self._notices.resumed:
            asked = self._build.game
            last = table.memory.setups.get(asked.game, asked)
            self._opening = table.start_game(replace(asked, options=last.options | asked.options))
            self._pages.close()
        elif table.match is None and not table.memory.welcomed:
            self._pages.push(Language(self._pages, welcome=True))

    def greet(self) -> None:
        table = self._table
        table.host.speaker.set_volume(table.memory.volume)
        table.perform(*self._opening)
        if table.match and self._notices.resumed:
            table.perform(say("resumed_paused" if table.match.state.paused else "resumed"))

    def put_away(self, now: Millis) -> None:
        self._alarm.stop()
        if self._table.match and self._table.match.state.running:
            self._table.match.pause(now)

    @property
    def shut_down(self) -> bool:
        return isinstance(self._pages.top, Goodbye)

    @property
    def deadline(self) -> Millis | None:
        clock = self._table.match.state.clock if self._table.match else None
        return None if clock is None or clock.since is None else clock.since + clock.left

    @property
    def due(self) -> Millis | None:
        times = (self._next_beat, self._alarm.due, self._gestures.due(self._time), self._dim_at)
        return min((time for time in times if time is not None), default=None)

    def advance(self, now: Millis) -> None:
        """Let everything happen that falls due up to `now`, each at its own moment."""
        while (due := self.due) is not None and due <= now:
            self._time = max(self._time, due)
            self._table.now = due
            if due == self._next_beat:
                self._beat()
            elif due == self._alarm.due:
                self._alarm.go_on()
            elif due == self._dim_at:
                self._dimmed = True
                self.buttons.peeking = False
            else:
                self._gestures.complete_holds(due)
        self._time = max(self._time, now)

    def handle(self, event: Event) -> None:
        if isinstance(event, Edge | StickEdge | Touch | Typed):
            self.advance(event.at)
            self._table.now = event.at
            accepted = self.buttons.accepted
            if not self.shut_down:
                self._input(event)
            if self.buttons.accepted != accepted:
                self._notices.mark_read()
        elif isinstance(event, Trouble):
            self._notices.report(event)
            if event.problem == "power_off" and self.shut_down:
                self._pages.close()
                self.buttons.refresh()
        elif isinstance(event, HallReady):
            self._table.hall = event.hall
            self.buttons.refresh()

    def screen(self) -> Screen:
        buttons, words = self.buttons, self._table.words()
        scene, highlight = buttons.scene, buttons.highlight
        screen = replace(
            scene.screen,
            highlight=highlight,
            hints=hints(
                scene,
                words,
                highlighted=highlight is not None,
                locked=buttons.is_locked(self._time),
                one_button=buttons.one_button,
                keys="keyboard" in self._notices,
            ),
            notices=self._notices.shown(words, self._pages.top.at_leisure, scene.eyes_close_next),
            flashing_since=self._alarm.since,
            dimmed=self._dimmed,
        )
        if buttons.peeking and scene.secret:
            return replace(screen, stage=scene.secret.poster, headline="", detail="", board=None)
        return screen

    def lamp(self) -> LampMode:
        if self._alarm.since is not None:
            return "flash"
        if self.deadline is not None or isinstance(self._pages.top, ButtonTest):
            return "pulse"
        scene = self.buttons.scene
        if scene.screen.choices:
            return "on" if self.buttons.highlight or self.buttons.one_button else "off"
        return "on" if scene.big else "off"

    def report(self) -> dict[str, object]:
        """The state, as `simulate` prints it."""
        match, page = self._table.match, self._pages.top
        state = match.state if match else None
        report: dict[str, object] = {
            "game": match.game.id if match else None,
            "phase": state.phase if state else page.name,
            "paused": state is not None and (state.paused or self._pages.depth > 1),
            "seconds_left": state.clock.seconds_at(self._time) if state and state.clock else None,
            "choices": self.buttons.choices,
            "highlight": self.buttons.highlight,
            "lamp": self.lamp(),
            "round": state.round if state else None,
            "page": page.name,
            "dimmed": self._dimmed,
            "notices": [notice.text for notice in self.screen().notices],
        }
        if match:
            report |= {"names": list(match.setup.names)} | match.game.report(match.state)
        return report

    @property
    def _next_beat(self) -> Millis | None:
        clock = self._table.match.state.clock if self._table.match else None
        return clock.next_beat if clock else None

    @property
    def _dim_at(self) -> Millis | None:
        if self._dimmed or self._build.dim_after is None:
            return None
        return self._used_at + self._build.dim_after

    def _beat(self) -> None:
        assert self._table.match is not None
        self._before_beat = self._table.match.state
        self._used_at = self._table.now
        self._table.play("beat")
        self.buttons.refresh()

    def _input(self, event: Edge | StickEdge | Touch | Typed) -> None:
        if isinstance(event, StickEdge):
            if self._teach_encoder(event):
                return
            event = Edge(self._table.memory.stick[event.control], event.down, event.at)
        page = self._pages.top
        if isinstance(event, Edge):
            if isinstance(page, ButtonTest):
                page.light(event.button, event.down)
                self.buttons.refresh()
            if not event.down:
                self._gestures.release(event.button)
                return
            if self._gestures.chatters(event.button, event.at):
                return
        if self._wakes(event.at):
            return
        if isinstance(event, Touch):
            self.buttons.touch(event.choice, event.at)
        elif isinstance(event, Typed):
            if self.buttons.scene.screen.typing:
                self.buttons.accept(partial(page.type, event.text), "move")
        elif isinstance(page, ButtonTest):
            self.buttons.accept(partial(page.test, event.button))
            if event.button == BIG:
                leave = partial(self.buttons.accept, page.back)
                self._gestures.on_hold(BIG, event.at + HOLD_TO_PAUSE, leave)
        elif self._alarm.since is not None and event.at < self._alarm.since:
            self._press_made_in_time(event)
        else:
            self.buttons.down(event.button, event.at)

    def _wakes(self, at: Millis) -> bool:
        """The press that wakes a dimmed box does nothing else."""
        dimmed, self._dimmed, self._used_at = self._dimmed, False, max(at, self._used_at)
        return dimmed

    def _press_made_in_time(self, press: Edge) -> None:
        """Judge it by the game as it stood before the alarm, which stands if it means nothing."""
        match = self._table.match
        assert match is not None
        after, accepted = match.state, self.buttons.accepted
        match.state = self._before_beat
        self.buttons.refresh()
        self.buttons.down(press.button, press.at)
        if self.buttons.accepted == accepted:
            match.state = after
            self.buttons.refresh()
        else:
            self._gestures.lift_guards()

    def _teach_encoder(self, edge: StickEdge) -> bool:
        """Whether this was spent on learning a USB encoder's buttons."""
        page, known = self._pages.top, self._table.memory.stick
        if isinstance(page, EncoderSetup):
            if edge.down and not self._wakes(edge.at):
                self.buttons.accept(partial(page.learn, edge.control))
            return True
        if edge.control in known:
            return False
        if not edge.down:
            self._gestures.release(edge.control)
        elif not self._wakes(edge.at):
            # Once one is known, a spare button must not open the set-up by a mere bump.
            wait = HOLD_TO_PAUSE if known else 0
            self._gestures.on_hold(edge.control, edge.at + wait, self._open_encoder_setup)
        return True

    def _open_encoder_setup(self) -> None:
        if self.deadline is None and self._alarm.since is None:
            self.buttons.accept(partial(self._pages.push, EncoderSetup(self._pages)))
