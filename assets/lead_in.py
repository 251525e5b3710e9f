"""Has Piper say a word or two at the end of a sentence, and cuts them out, for make_voice.py.

Piper learnt from whole sentences. Given one word, it garbles the first sound.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

# First, because it turns off onnxruntime's telemetry.
from pi_app.audio import engines, mastering

# isort: split
import onnx
import onnxruntime
from piper import PiperConfig, PiperVoice

# The model counts each sound's length in frames of this many samples.
FRAME = 256
# Calmer than the voice's own, for its tone and for its timing.
NOISE, TIMING_NOISE = 0.33, 0.3


@cache
def _voice(model: str) -> PiperVoice:
    """The voice, with the length of each sound as a second output."""
    network = onnx.load(model)
    (lengths,) = (node.output[0] for node in network.graph.node if node.op_type == "Ceil")
    network.graph.output.add().name = lengths
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(network.SerializeToString(), options)
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_text())))


def after(lead_in: str, text: str, model: str, stretch: float) -> mastering.Recording:
    """A recording of `text` alone."""
    voice = _voice(model)
    (before,) = voice.phonemize(lead_in)
    sentences = voice.phonemize(engines.plain(text).replace("!", "."))
    ids = voice.phonemes_to_ids([*before, *(it for each in sentences for it in (" ", *each))])
    samples, lengths = voice.session.run(
        None,
        {
            "input": np.array([ids]),
            "input_lengths": np.array([len(ids)]),
            "scales": np.array([NOISE, stretch, TIMING_NOISE], "f"),
        },
    )
    # The start mark and each sound are followed by a blank.
    cut = int(lengths.ravel()[: 2 * (len(before) + 1)].sum()) * FRAME
    rate = voice.config.sample_rate
    return mastering.Recording(np.pad(samples.ravel()[cut:].astype(float), rate // 5), rate)
