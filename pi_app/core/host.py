"""The box's voice: turns cues into sounds and sentences."""

from collections.abc import Iterable

from pi_app.core.alarm import Alarm
from pi_app.core.cues import CallOut, Cue, Play, Ring, Say
from pi_app.core.events import Millis
from pi_app.core.gestures import Gestures
from pi_app.core.ports import Speaker
from pi_app.core.scene import Wording


class Host:
    def __init__(self, speaker: Speaker, alarm: Alarm, gestures: Gestures) -> None:
        self.speaker = speaker
        self.alarm = alarm
        self._gestures = gestures

    def perform(self, cues: Iterable[Cue], words: Wording, purist: bool, now: Millis) -> None:
        for cue in cues:
            if isinstance(cue, CallOut):
                if purist:
                    continue
                cue = cue.cue
            match cue:
                case Play(sound):
                    self.speaker.play(sound)
                case Say(phrase, priority):
                    self.speaker.say(words.book.line(phrase, words.names, priority))
                case Ring(tune, phrase, eyes_closed):
                    self.alarm.start(tune, words.book.line(phrase, (), "urgent"), now)
                    self.expect_stray_press(now)
                    if eyes_closed:
                        self._gestures.lock(now)

    def expect_stray_press(self, now: Millis) -> None:
        self._gestures.settle(now)
