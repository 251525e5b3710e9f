"""How many words get through a loud table: `make bench-words`.

Every line is played by the box's own speaker into a recording of the mixer, laid over babble, and
written down by openai/whisper-base, which stands in for ears.
"""

import argparse
import difflib
import multiprocessing
import os
import random
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from pi_app import catalogue
from tests.audio import listening

BABBLE_DBFS = -20
TALKERS = 8
MODEL = "openai/whisper-base"
MODEL_RATE = 16_000
MARGIN_SECONDS = 0.5
TARGETS = {"shipped clips": 0.95, "pyttsx3, mastered": 0.75, "pyttsx3, stock": None}

# No game words, so that overhearing the table cannot earn a point.
CHATTER = [
    "My cousin drove all the way to the coast and forgot the tent",
    "Could somebody pass the crisps before they disappear",
    "The bakery on the corner closes early on Mondays",
    "Honestly I thought the film was far too long",
    "We painted the kitchen yellow and regretted it immediately",
    "Her train was delayed because of sheep on the line",
    "There is more lemonade in the fridge behind the cheese",
    "He swears the recipe came from his grandmother",
    "Apparently it will rain for the whole of the weekend",
    "The neighbours have bought a trumpet for their daughter",
    "I never found out who borrowed my ladder",
    "That dog has eaten another slipper this morning",
]
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
TENS = {20: "twenty", 30: "thirty", 40: "forty", 50: "fifty", 60: "sixty", 90: "ninety"}
DIGITS = {word: str(n) for n, word in [*enumerate(NUMBERS), *TENS.items()]}


def words_of(text):
    """Case, punctuation and whether a number is spelt out are not heard."""
    return [DIGITS.get(word, word) for word in re.findall(r"\w+", text.lower().replace("'", ""))]


def words_right(said, heard):
    matcher = difflib.SequenceMatcher(None, words_of(said), words_of(heard), autojunk=False)
    return sum(block.size for block in matcher.get_matching_blocks())


def resampled(samples, rate, to):
    size = (len(samples) // rate + 1) * rate
    whole = np.fft.irfft(np.fft.rfft(samples, size), size // rate * to) * to / rate
    return whole[: len(samples) * to // rate]


def babble(model, seconds=60):
    """Half the talkers are Piper and half espeak-ng, each at a pitch and pace of its own."""
    # First, because it turns off onnxruntime's telemetry.
    from pi_app.audio import engines

    # isort: split
    import onnxruntime

    onnxruntime.set_seed(1)
    rng = random.Random(1)
    table = np.zeros(seconds * MODEL_RATE)
    for talker in range(TALKERS):
        text = ", ".join(rng.sample(CHATTER, len(CHATTER)))
        if talker % 2:
            voice = engines.espeak(text, ("en-us", "en+f3", "en+m3", "en+f2")[talker // 2], 170)
        else:
            voice = engines.piper(text, model)
        shifted = voice.rate * (85 + 4 * talker) // 100
        speech = np.resize(resampled(voice.samples, shifted, MODEL_RATE), len(table))
        table += np.roll(speech / speech.std(), rng.randrange(len(table)))
    return table / table.std() * 10 ** (BABBLE_DBFS / 20)


def stock(texts):
    """pyttsx3 as it comes: its default voice and rate, and no mastering."""
    from pi_app.audio import engines

    return [resampled(*engines.espeak(text, "gmw/en", 200), MODEL_RATE) for text in texts]


def played(lines, shipped):
    """What the mixer puts out for each line. Without the shipped clips the worker renders them."""
    from pi_app.audio import clips
    from tests.audio.rig import Rig

    with tempfile.TemporaryDirectory() as folder:
        if not shipped:
            clips.VOICE = Path(folder)
        with Rig(Path(folder)) as rig:
            takes = [rig.hear(line)[:, 0] for line in lines]
    return [resampled(np.trim_zeros(take), listening.RATE, MODEL_RATE) for take in takes]


def quietly(function, *arguments):
    """In a process of its own, since pyttsx3 prints and the mixer is one to a process."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, initializer=_mute) as pool:
        return pool.submit(function, *arguments).result()


def _mute():
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # pyttsx3 complains as Python exits.
    sys.unraisablehook = lambda _: None


def over(noise, takes, seed=2):
    """The same line meets the same stretch of babble in every voice."""
    rng = random.Random(seed)
    for take in takes:
        padded = np.pad(take, int(MARGIN_SECONDS * MODEL_RATE))
        yield padded + np.resize(np.roll(noise, -rng.randrange(len(noise))), len(padded))


class Listener:
    def __init__(self):
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.processor = transformers.WhisperProcessor.from_pretrained(MODEL)
        self.model = transformers.WhisperForConditionalGeneration.from_pretrained(MODEL)

    def write_down(self, takes, batch=8):
        takes = list(takes)
        for start in range(0, len(takes), batch):
            some = takes[start : start + batch]
            heard = self.processor(some, sampling_rate=MODEL_RATE, return_tensors="pt")
            most = 12 + 6 * max(map(len, some)) // MODEL_RATE
            tokens = self.model.generate(
                heard.input_features, language="en", task="transcribe", max_new_tokens=most
            )
            yield from self.processor.batch_decode(tokens, skip_special_tokens=True)


def each_phrase_once():
    """With its seats and numbers drawn at random, so that 99 chip totals do not swamp the rest."""
    lines = catalogue.fixed_lines("en")
    random.Random(3).shuffle(lines)
    # Lines of one length share a batch, and nothing waits for a long one.
    return sorted({line.key: line for line in lines}.values(), key=lambda line: len(line.text))


def main():
    from pi_app.audio import voices

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="every seat and number of each phrase")
    parser.add_argument("--misses", action="store_true", help="print each misheard line")
    options = parser.parse_args()
    lines = catalogue.fixed_lines("en") if options.all else each_phrase_once()
    texts = [line.text for line in lines]
    noise = quietly(babble, str(voices.download("en", Path(sys.prefix) / "voices")))
    takes = [quietly(played, lines, True), quietly(played, lines, False), quietly(stock, texts)]
    listener = Listener()
    total = sum(len(words_of(text)) for text in texts)
    print(f"{len(lines)} lines, {total} words, babble at {BABBLE_DBFS} dBFS RMS, {MODEL}")
    missed = False
    for (name, target), voice in zip(TARGETS.items(), takes, strict=True):
        right = 0
        for text, heard in zip(texts, listener.write_down(over(noise, voice)), strict=True):
            right += (score := words_right(text, heard))
            if options.misses and target and score < len(words_of(text)):
                print(f"    {text} ->{heard}")
        verdict = "baseline"
        if target:
            missed |= right / total < target
            verdict = f"at least {target:.0%}: {'ok' if right / total >= target else 'MISSED'}"
        print(f"{name:20}{right:6} words {right / total:7.1%}   {verdict}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
