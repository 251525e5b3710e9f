"""Time is up: a burst and a sentence, again and again, until a press or about twelve seconds."""

from pi_app.core.ports import ALARM_PERIOD, BURST, Signals, Speaker
from pi_app.model.countdown import Millis
from pi_app.model.cues import Tune
from pi_app.model.phrases import Line

BURSTS = 3


class Alarm:
    def __init__(self, speaker: Speaker, signals: Signals) -> None:
        self._speaker = speaker
        self._signals = signals
        self._tune_and_line: tuple[Tune, Line] | None = None
        self._bursts_rung = 0
        # When it began, or None while it is silent.
        self.since: Millis | None = None

    @property
    def due(self) -> Millis | None:
        return None if self.since is None else self.since + self._bursts_rung * ALARM_PERIOD

    def awaits_answer(self, at: Millis) -> bool:
        """It rang, and even if it has fallen silent, nobody has pressed a button yet."""
        return self._tune_and_line is not None and (self.since is None or self.since <= at)

    def start(self, tune: Tune, line: Line, now: Millis) -> None:
        self.since, self._bursts_rung, self._tune_and_line = now, 0, (tune, line)
        self.go_on()

    def go_on(self) -> None:
        if self._tune_and_line is None or self._bursts_rung == BURSTS:
            self.since = None
            return
        self._bursts_rung += 1
        self.burst(*self._tune_and_line)

    def burst(self, tune: Tune, line: Line | None) -> None:
        self._speaker.ring(tune)
        self._signals.buzz(BURST)
        if line:
            self._speaker.say(line)

    def stop(self) -> None:
        """Ends the voice too, since whatever it was saying is stale now."""
        self._speaker.hush()
        if self._tune_and_line:
            self._signals.buzz(0)
        self.since = self._tune_and_line = None
