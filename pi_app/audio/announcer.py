"""Decides which line is spoken next.

A line about eyes tells players to open or close them, and has `english` set. No other line cuts it
off or pushes it out, and it does not wait for a voice. Only `hush` ends it.

Any other line with `within` set is passed over, with no notice, if it cannot be over in time.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

from pi_app.audio.clips import Clip, Sentence
from pi_app.model.countdown import Millis
from pi_app.model.phrases import Line, Priority

# How long a line whose turn has come may wait for its names, and for any clip at all.
NAME_PATIENCE: dict[Priority, Millis] = {"count": 0, "urgent": 0, "talk": 300}
PATIENCE: dict[Priority, Millis] = {"count": 150, "urgent": 1500, "talk": 5000}
BREATH: Millis = 150
# The time allowed for dropping the old voice's clips and reading the first new one.
CHANGEOVER: Millis = 40
# No voice is quicker than this, so a clip that has not come yet will be at least this long.
SHORTEST_CLIP: Millis = 300
SHORTEST_LETTER: Millis = 40


class Voice(Protocol):
    alarm_until: Millis
    chime_until: Millis
    voice_until: Millis

    def speak(self, clip: Clip, urgent: bool) -> None: ...

    def stop_voice(self) -> None: ...


class Clips(Protocol):
    def get(self, words: Sentence) -> Clip | None: ...

    def ask(self, lines: Sequence[Line]) -> None: ...


class Announcer:
    def __init__(
        self,
        voice: Voice,
        clips: Clips,
        dropped: Callable[[], None],
        late: Callable[[Line], bool],
    ) -> None:
        """`dropped` is called when a sentence goes unsaid because its clip never came.

        `late` is called for a line that should wait no longer, and says whether the voice changed.
        """
        self._voice = voice
        self._clips = clips
        self._dropped, self._late = dropped, late
        self._changed_by: Millis = 0
        self._waiting: deque[Line] = deque()
        self._over_by: dict[Line, Millis] = {}
        self._spoken: Line | None = None
        self._turn_came: Millis | None = None
        self._rested_at: Millis = 0

    def say(self, line: Line, now: Millis) -> None:
        if line.priority == "count" and self._voice.alarm_until and not line.english:
            return
        about_eyes = self.about_eyes()
        if line.priority != "talk":
            self._cut_in()
        if line.priority == "count" and about_eyes and not line.english:
            return
        speaking = [self._spoken] if now < self._voice.voice_until else []
        # "Close, open, close" must end on "close", so there only the last line counts as a repeat.
        if line in (about_eyes[-1:] if line.english else [*speaking, *self._waiting]):
            return
        self._over_by = {it: by for it, by in self._over_by.items() if it in self._waiting}
        if line.within is not None and not line.english:
            self._over_by[line] = now + line.within
        self._waiting.append(line)
        # Its clip is asked for at once, before the loader is given a new script to work through.
        self.tend(now)

    def about_eyes(self) -> list[Line]:
        """The lines about eyes that are being spoken or waiting, in order."""
        speaking = [self._spoken] if self._spoken and self._voice.voice_until else []
        return [line for line in (*speaking, *self._waiting) if line.english]

    def await_new_voice(self, now: Millis) -> None:
        self._changed_by = now + CHANGEOVER

    def hush(self) -> None:
        self._voice.stop_voice()
        self._waiting.clear()
        self._turn_came = None
        self._rested_at = 0

    def _cut_in(self) -> None:
        if not (self._spoken and self._spoken.english):
            self._voice.stop_voice()
        if not (self._waiting and self._waiting[0].english):
            self._turn_came = None
        self._waiting = deque(line for line in self._waiting if line.english)
        self._rested_at = 0

    def tend(self, now: Millis) -> Millis | None:
        """Start the next line if its turn has come. Returns when to look again."""
        due = self._speak_next(now)
        self._clips.ask(tuple(self._waiting))
        return due

    def _speak_next(self, now: Millis) -> Millis | None:
        voice = self._voice
        while self._waiting:
            if voice.voice_until:
                self._rested_at = voice.voice_until + BREATH
            line = self._waiting[0]
            free_at = max(voice.alarm_until, voice.voice_until, self._changed_by)
            if line.priority == "talk":
                free_at = max(free_at, voice.chime_until, self._rested_at)
            if now < free_at:
                return free_at
            if self._turn_came is None:
                self._turn_came = now
            names_until = self._turn_came + (0 if line.english else NAME_PATIENCE[line.priority])
            give_up_at = self._turn_came + PATIENCE["talk" if line.english else line.priority]
            named, *others = map(self._clips.get, _best_first(line))
            clips = [clip for clip in (named, *others) if clip]
            if (over_by := self._over_by.get(line)) is not None:
                last_start = over_by - min((it.length for it in clips), default=_shortest(line))
                names_until, give_up_at = min(names_until, last_start), min(give_up_at, last_start)
                # Waiting for names to the last moment would lose the line to a late wake-up.
                names_until -= BREATH if names_until == last_start else 0
                clips = [clip for clip in clips if now + clip.length <= over_by]
            if not named and now < names_until:
                return names_until
            if not named and self._late(line):
                self.await_new_voice(now)
                return self._changed_by
            if not clips and now < give_up_at:
                return give_up_at
            self._waiting.popleft()
            self._turn_came = None
            if not clips and line.priority != "count" and over_by is None:
                self._dropped()
            if line.english or now <= give_up_at:
                self._speak(line, clips)
        return None

    def _speak(self, line: Line, clips: Sequence[Clip]) -> None:
        """Starts the first clip that the mixer can read."""
        for clip in clips:
            self._spoken = line
            self._voice.speak(clip, urgent=line.priority == "urgent")
            if self._voice.voice_until:
                return


def _shortest(line: Line) -> Millis:
    letters = min(len(words.text) for words in _best_first(line))
    return max(SHORTEST_CLIP, SHORTEST_LETTER * letters)


def _best_first(line: Line) -> list[Sentence]:
    others = ((line.language, line.numbered), ("en", line.english))
    own = Sentence(line.language, line.text)
    return [own, *(Sentence(language, text) for language, text in others if text)]
