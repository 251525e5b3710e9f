"""Makes speech from a small speaker carry over a loud table. Only the speech worker imports this.

The bass is cut, the range of the consonants is lifted, and the whole is compressed 6:1. Then it is
turned up into a limiter until it reaches TARGET_LUFS.
"""

import io
import wave
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pi_app.audio.levels import LOUD_PEAK

Samples = NDArray[np.float64]

# Half the mixer's rate, and one that Opus takes.
RATE = 24_000
# As played on two channels.
TARGET_LUFS = -8.0
# More gain than this only brings up the breaths.
MOST_GAIN = 10.0
LONGEST_PAUSE_SECONDS = 0.22
BASS_CUT_DB, BASS_HERTZ = 30, 600
# The mixer's resampler overshoots a little.
CEILING = LOUD_PEAK * 0.97


class Recording(NamedTuple):
    samples: Samples
    rate: int


def master(raw: Recording) -> Samples:
    if not raw.samples.any():
        return np.zeros(RATE // 20)
    samples = _compress(_trim(_equalise(raw)))
    gain = 4.0
    for _ in range(6):
        limited = samples * gain * limiter(samples * gain)
        short_by = TARGET_LUFS - loudness(limited)
        if abs(short_by) < 0.1 or (short_by > 0 and gain == MOST_GAIN):
            break
        gain = min(MOST_GAIN, gain * 10 ** (2 * short_by / 20))
    return limited


def reduce_bass(raw: Recording) -> Recording:
    """For a voice whose bass would use up the loudness that its consonants need."""
    spectrum, hertz, size = _spectrum(raw.samples, raw.rate)
    shelf = 10 ** (-BASS_CUT_DB / 20 / (1 + (hertz / BASS_HERTZ) ** 2))
    return Recording(np.fft.irfft(spectrum * shelf, size)[: len(raw.samples)], raw.rate)


def as_wav(samples: Samples, rate: int = RATE) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())
    return data.getvalue()


def loudness(samples: Samples) -> float:
    """LUFS after ITU-R BS.1770, with its weighting curve applied to the spectrum."""
    spectrum, hertz, size = _spectrum(samples, RATE)
    shelf = (1 + 2.512 * (hertz / 1682) ** 4) / (1 + (hertz / 1682) ** 4)
    weighted = np.fft.irfft(spectrum * np.sqrt(shelf) * hertz**2 / (hertz**2 + 38**2), size)
    block = RATE * 4 // 10
    power = sliding_window_view(weighted[: max(len(samples), block)] ** 2, block)
    blocks = power[:: block // 4].mean(axis=1)
    return float(10 * np.log10(2 * blocks[blocks > blocks.mean() / 10].mean()) - 0.691)


def peaks(samples: Samples) -> Samples:
    """Each sample's height, counting what the wave reaches between it and the next."""
    spectrum, _, size = _spectrum(samples, RATE)
    doubled = np.abs(np.fft.irfft(spectrum * 2, size * 2)[: len(samples) * 2])
    return np.maximum(doubled[::2], doubled[1::2])


def limiter(samples: Samples, ceiling: float = CEILING) -> Samples:
    """The gain, sample by sample, that keeps these under the ceiling."""
    # Averaging the lowest gain nearby, over no more than that reach, never exceeds the one needed.
    reach = RATE // 400
    needed = ceiling / np.maximum(peaks(samples), ceiling)
    lowest = sliding_window_view(np.pad(needed, reach, "edge"), 2 * reach + 1).min(axis=1)
    return _smooth(lowest, reach)


def _spectrum(samples: Samples, rate: int) -> tuple[NDArray[np.complex128], Samples, int]:
    # Whole seconds resample exactly, and the silence keeps the end from wrapping to the start.
    size = (len(samples) // rate + 2) * rate
    return np.fft.rfft(samples, size), np.fft.rfftfreq(size, 1 / rate).astype(np.float64), size


def _equalise(raw: Recording) -> Samples:
    spectrum, hertz, size = _spectrum(raw.samples, raw.rate)
    high_pass = hertz**2 / np.sqrt(hertz**4 + 150.0**4)
    presence = 10 ** (6 / 20 * np.exp(-0.5 * (np.log2((hertz + 1) / 2500) / 0.9) ** 2))
    # Hiss above 8 kHz adds nothing but peaks, and resamplers disagree about it.
    low_pass = 1 / np.sqrt(1 + (hertz / 8000) ** 24)
    return np.fft.irfft(spectrum * high_pass * presence * low_pass, size // raw.rate * RATE)


def _trim(samples: Samples) -> Samples:
    """Cuts the silence at both ends, so that a count sounds at once, and shortens long pauses."""
    heard = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 100)
    keep = np.zeros(len(samples), bool)
    keep[max(0, heard[0] - RATE // 100) : heard[-1] + RATE // 25] = True
    half = int(LONGEST_PAUSE_SECONDS * RATE / 2)
    for pause in np.flatnonzero(np.diff(heard) > 2 * half):
        keep[heard[pause] + half : heard[pause + 1] - half] = False
    kept = samples[keep]
    edge = np.minimum(np.arange(len(kept)), np.arange(len(kept))[::-1])
    faded: Samples = kept * np.minimum(1, edge / (RATE // 200)) / np.abs(kept).max()
    return faded


def _compress(samples: Samples) -> Samples:
    level = np.sqrt(_smooth(samples**2, RATE // 80))
    over = np.maximum(level / 10 ** (-24 / 20), 1)
    compressed: Samples = samples * over ** (1 / 6 - 1)
    return compressed


def _smooth(values: Samples, reach: int) -> Samples:
    window = np.hanning(2 * reach + 1)
    smoothed = np.convolve(np.pad(values, reach, "edge"), window / window.sum(), "valid")
    return smoothed.astype(np.float64)
