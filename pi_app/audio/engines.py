"""Turns text into raw speech with Piper or pyttsx3. Never imported by the main process."""

import functools
import threading
import time
import unicodedata
import wave
from typing import Any

import numpy as np

from pi_app.audio.mastering import Recording
from pi_app.audio.memory_file import memory_file
from pi_app.audio.renderer import ESPEAK

ESPEAK_VOICES = {"en": "en-us", "de": "de"}
WORDS_A_MINUTE = 150
SENTENCE_GAP_SECONDS = 0.18


def plain(text: str) -> str:
    """Letters, digits and prose punctuation. Both engines take [[x]] and the like as commands."""
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    kept = (char if char.isalnum() or char in ".,!?:;'-&+" else " " for char in text)
    return " ".join("".join(kept).split())


def speak(voice: str, language: str, text: str) -> Recording:
    text = plain(text)
    if not any(char.isalnum() for char in text):
        return Recording(np.zeros(1), 22_050)
    if voice == ESPEAK:
        return espeak(text, ESPEAK_VOICES[language], WORDS_A_MINUTE)
    return piper(text, voice)


@functools.lru_cache(maxsize=1)
def _piper_voice(model: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(model)


def piper(text: str, model: str, pace: float = 1.0) -> Recording:
    from piper import SynthesisConfig

    voice = _piper_voice(model)
    rate = voice.config.sample_rate
    gap = np.zeros(int(SENTENCE_GAP_SECONDS * rate))
    sentences = voice.synthesize(text, SynthesisConfig(length_scale=pace))
    parts = [part for sentence in sentences for part in (sentence.audio_float_array, gap)]
    return Recording(np.concatenate([gap, *parts]), rate)


@functools.cache
def _pyttsx3_engine() -> Any:
    import pyttsx3

    return pyttsx3.init("espeak")


def espeak(text: str, voice: str, words_a_minute: int) -> Recording:
    """pyttsx3 returns before the file is written, and drops a phrase begun while it is busy."""
    engine = _pyttsx3_engine()
    from pyttsx3.drivers import _espeak

    while _espeak.IsPlaying():
        time.sleep(0.005)
    finished = threading.Event()
    listener = engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("voice", voice)
    engine.setProperty("rate", words_a_minute)
    with memory_file() as path:
        engine.save_to_file(text, path)
        engine.runAndWait()
        finished.wait()
        engine.disconnect(listener)
        with wave.open(path) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
            rate = file.getframerate()
    if not samples.any():
        raise RuntimeError("espeak-ng made no sound")
    return Recording(samples, rate)
