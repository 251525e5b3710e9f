"""The clip with which the stand-in worker answers every sentence, and lines to give it."""

import numpy as np

from pi_app.audio import mastering
from pi_app.model.phrases import Line

WAV = mastering.as_wav(np.full(12_000, 0.5))


def german(text, **more):
    return Line("key", text, "de", **more)
