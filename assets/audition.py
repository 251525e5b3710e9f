"""Picks the clearest of several takes of a line, for make_voice.py.

Piper swallows a different sound in every take. The judge is whisper-tiny over plain noise, so the
benchmark's larger model and its babble have no part in the choice.
"""

from functools import cache
from typing import cast

import numpy as np
import torch
import transformers

from pi_app.audio import mastering

JUDGE = "openai/whisper-tiny"
RATE = 16_000
NOISE_DBFS = -22
# The judge listens in steps of this many samples.
STEP = 320
FEWEST_STEPS = 150


# Quoted, because transformers loads a class as soon as it is named.
@cache
def _judge() -> tuple[
    "transformers.WhisperProcessor", "transformers.WhisperForConditionalGeneration", torch.Tensor
]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # make_voice.py runs a process on each core.
    torch.set_num_threads(1)
    processor = transformers.WhisperProcessor.from_pretrained(JUDGE)
    processor.tokenizer.set_prefix_tokens(language="en", task="transcribe")
    model = transformers.WhisperForConditionalGeneration.from_pretrained(JUDGE)
    return processor, model, model.model.encoder.embed_positions.weight


def _in_noise(samples: mastering.Samples) -> mastering.Samples:
    seconds = len(samples) // mastering.RATE + 2
    late = np.pad(samples, (mastering.RATE // 2, 0))
    speech = np.fft.irfft(np.fft.rfft(late, seconds * mastering.RATE), seconds * RATE)
    hiss = np.fft.rfft(np.random.default_rng(0).normal(size=len(speech)))
    # Like talk, it falls away above 500 Hz.
    noise = np.fft.irfft(hiss / np.hypot(1, np.fft.rfftfreq(len(speech), 1 / RATE) / 500))
    noisy = speech * RATE / mastering.RATE + noise / noise.std() * 10 ** (NOISE_DBFS / 20)
    return cast(mastering.Samples, noisy)


def clearest_first(takes: list[mastering.Samples], text: str) -> list[mastering.Samples]:
    """By how likely the judge finds it that `text` was said."""
    processor, model, positions = _judge()
    noisy = [*map(_in_noise, takes)]
    # Whisper pads everything to 30 s, and would spend nine tenths of its time on the padding.
    steps = max(FEWEST_STEPS, max(map(len, noisy)) // STEP)
    model.model.encoder.embed_positions = torch.nn.Embedding.from_pretrained(positions[:steps])
    model.config.max_source_positions = steps
    heard = processor(noisy, sampling_rate=RATE, return_tensors="pt", max_length=steps * STEP)
    tokens = torch.tensor([processor.tokenizer(f" {text}").input_ids] * len(takes))
    with torch.no_grad():
        guesses = model(heard.input_features, decoder_input_ids=tokens[:, :-1]).logits
    # The first three tokens only name the language and the task.
    doubts = torch.nn.functional.cross_entropy(guesses.mT, tokens[:, 1:], reduction="none")[:, 3:]
    return [takes[place] for place in doubts.sum(dim=1).argsort()]
