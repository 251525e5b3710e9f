"""The open mixer's four lanes: alarm, chime, click and voice.

The voice is streamed from memory as the mixer's music. Starting a stream takes a fraction of a
millisecond, whereas decoding a whole sentence first would hold up a press or the alarm.
"""

import io
from collections.abc import Mapping

from pygame import error, mixer

from pi_app.audio import levels
from pi_app.audio.clips import Clip
from pi_app.audio.memory_file import is_available, memory_file
from pi_app.core.events import Millis, Now
from pi_app.core.ports import BURST, Sound, Tune

# The mixer picks a sound up at its next buffer, so it ends a little later than its length says.
LAG: Millis = 40


def _load(data: bytes) -> None:
    if is_available():
        # Reading a Python object would make the mixer's thread wait for the drawing thread.
        with memory_file(data) as path:
            mixer.music.load(path)
    else:
        mixer.music.load(io.BytesIO(data))


class Output:
    """Lives no longer than one opening of the mixer."""

    def __init__(self, files: Mapping[str, bytes], now: Now, volume: int) -> None:
        self._now = now
        self._sounds = {name: mixer.Sound(io.BytesIO(data)) for name, data in files.items()}
        mixer.set_num_channels(3)
        mixer.set_reserved(3)
        self._alarm, self._chime, self._click = (mixer.Channel(lane) for lane in range(3))
        # When each lane falls silent; 0 once it has been stopped.
        self.alarm_until: Millis = 0
        self.chime_until: Millis = 0
        self.voice_until: Millis = 0
        self._urgent = False
        self._voice_gain = -1.0
        self.set_volume(volume)

    def set_volume(self, volume: int) -> None:
        self._gain = levels.gain(volume)
        self._alarm_gain = max(self._gain, levels.ALARM_FLOOR)
        self._alarm.set_volume(self._alarm_gain)
        self._click.set_volume(self._gain)
        self._balance()

    def play(self, name: Sound) -> None:
        sound = self._sounds[name]
        if name in levels.CLICKS:
            self._click.play(sound)
        elif not self.alarm_until:
            self.chime_until = self._now() + round(sound.get_length() * 1000) + LAG
            self._balance()
            self._chime.play(sound)

    def ring(self, tune: Tune) -> None:
        self.stop_voice()
        self._stop_chime()
        self._alarm.play(self._sounds[tune])
        self.alarm_until = self._now() + BURST

    def speak(self, clip: Clip, urgent: bool) -> None:
        try:
            _load(clip.data)
            self._urgent = urgent
            self.voice_until = self._now() + clip.length + LAG
            self._balance()
            mixer.music.play()
        except (error, OSError):
            # One unreadable clip is not worth the game.
            self.stop_voice()

    def stop_voice(self) -> None:
        if self.voice_until:
            self.voice_until = 0
            mixer.music.stop()

    def stop_alarm(self) -> None:
        if self.alarm_until:
            self.alarm_until = 0
            self._alarm.stop()

    def retire(self, now: Millis) -> None:
        """Free the lanes that have ended. A sentence on a lagging card is let finish."""
        if 0 < self.alarm_until <= now:
            self.stop_alarm()
        if 0 < self.voice_until <= now:
            self.voice_until = now + LAG if mixer.music.get_busy() else 0
        if 0 < self.chime_until <= now:
            self._stop_chime()
            self._balance()

    def _stop_chime(self) -> None:
        if self.chime_until:
            self.chime_until = 0
            self._chime.stop()

    def _balance(self) -> None:
        voice, chime = self._alarm_gain if self._urgent else self._gain, self._gain
        if self.voice_until and self.chime_until:
            voice, chime = levels.shared(voice, chime)
        self._chime.set_volume(chime)
        if voice != self._voice_gain:
            self._voice_gain = voice
            mixer.music.set_volume(voice)
