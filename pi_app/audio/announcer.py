"""Decides which line is spoken next."""

from collections import deque
from collections.abc import Sequence
from typing import Protocol

from pi_app.audio.clips import Clip, Words
from pi_app.core.events import Millis
from pi_app.core.phrases import Line, Priority

# How long a line whose turn has come may wait for its names, and for any clip at all.
NAME_PATIENCE: dict[Priority, Millis] = {"count": 0, "urgent": 0, "talk": 300}
PATIENCE: dict[Priority, Millis] = {"count": 150, "urgent": 1500, "talk": 5000}
BREATH: Millis = 150


class Voice(Protocol):
    alarm_until: Millis
    chime_until: Millis
    voice_until: Millis

    def speak(self, clip: Clip, urgent: bool) -> None: ...

    def stop_voice(self) -> None: ...


class Shelf(Protocol):
    def get(self, words: Words) -> Clip | None: ...

    def ask(self, lines: Sequence[Line]) -> None: ...


class Announcer:
    def __init__(self, voice: Voice, shelf: Shelf) -> None:
        self._voice = voice
        self._shelf = shelf
        self._waiting: deque[Line] = deque()
        self._spoken: Line | None = None
        self._turn_came: Millis | None = None
        self._rested_at: Millis = 0

    def say(self, line: Line, now: Millis) -> None:
        if line.priority == "count" and self._voice.alarm_until:
            return
        if line.priority != "talk":
            self.hush()
        elif line in self._waiting or (line == self._spoken and now < self._voice.voice_until):
            return
        self._waiting.append(line)
        self._speak_next(now)

    def hush(self) -> None:
        self._voice.stop_voice()
        self._waiting.clear()
        self._turn_came = None
        self._rested_at = 0

    def tend(self, now: Millis) -> Millis | None:
        """Start the next line if its turn has come. Returns when to look again."""
        due = self._speak_next(now)
        self._shelf.ask(tuple(self._waiting))
        return due

    def _speak_next(self, now: Millis) -> Millis | None:
        voice = self._voice
        while self._waiting:
            if voice.voice_until:
                self._rested_at = voice.voice_until + BREATH
            line = self._waiting[0]
            free_at = voice.alarm_until
            if line.priority == "talk":
                free_at = max(free_at, voice.chime_until, self._rested_at)
            if now < free_at:
                return free_at
            if self._turn_came is None:
                self._turn_came = now
            names_until = self._turn_came + NAME_PATIENCE[line.priority]
            give_up_at = self._turn_came + PATIENCE[line.priority]
            clip = self._shelf.get(Words(line.language, line.text))
            if not clip and line.numbered:
                if now < names_until:
                    return names_until
                clip = self._shelf.get(Words(line.language, line.numbered))
            if not clip and now < give_up_at:
                return give_up_at
            self._waiting.popleft()
            self._turn_came = None
            if clip and now <= give_up_at:
                self._spoken = line
                voice.speak(clip, urgent=line.priority == "urgent")
        return None
