"""Measures what the mixer really played, with none of the box's own signal code."""

import wave
from functools import cache

import numpy as np

from pi_app.paths import ASSETS

RATE = 48_000

# ITU-R BS.1770's two weighting filters at 48 kHz, as (numerator, denominator).
K_WEIGHTING = (
    (
        (1.53512485958697, -2.69169618940638, 1.19839281085285),
        (1.0, -1.69065929318241, 0.73248077421585),
    ),
    ((1.0, -2.0, 1.0), (1.0, -1.99004745483398, 0.99007225036621)),
)


def recording_to(path):
    """The environment that makes SDL write the mixer's output to a file."""
    return {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(path)}


def recorded(path):
    """One row a frame, one column a channel; full scale is 1."""
    samples = np.fromfile(path, "<i2")
    return samples[: len(samples) // 2 * 2].reshape(-1, 2) / 32768


def clipped(frames):
    return int((np.abs(frames) >= 32767 / 32768).sum())


def shipped_sound(name):
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


@cache
def _weighting(size):
    z = np.exp(2j * np.pi * np.fft.rfftfreq(size))
    return np.prod([np.polyval(b, z) / np.polyval(a, z) for b, a in K_WEIGHTING], axis=0)


def _block_powers(frames):
    """Of 400 ms blocks, 100 ms apart, summed over the channels."""
    size = (len(frames) // RATE + 2) * RATE
    weighted = np.fft.irfft(np.fft.rfft(frames.T, size) * _weighting(size), size)
    energy = np.concatenate([[0], np.cumsum((weighted**2).sum(axis=0))])
    block = RATE * 4 // 10
    starts = np.arange(0, max(1, len(frames) - block + 1), block // 4)
    return (energy[starts + block] - energy[starts]) / block


def _lufs(power):
    return 10 * np.log10(np.maximum(power, 1e-12)) - 0.691


def momentary(frames):
    """The loudness of each 400 ms block, in LUFS."""
    return _lufs(_block_powers(frames))


def integrated(frames):
    """Gated loudness in LUFS."""
    powers = _block_powers(frames)
    powers = powers[_lufs(powers) > -70]
    return float(_lufs(powers[powers > powers.mean() / 10].mean())) if len(powers) else -70.0


def share_between(samples, low, high):
    """How much of the energy lies between two frequencies."""
    energy = np.abs(np.fft.rfft(samples)) ** 2
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    return energy[(low <= hertz) & (hertz <= high)].sum() / energy.sum()


def likeness(samples, pattern):
    """For each place in `samples`, how well `pattern` fits there, from -1 to 1."""
    samples = np.pad(samples, (0, len(pattern)))
    size = 1 << len(samples).bit_length()
    fit = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(pattern, size).conj(), size)
    energy = np.concatenate([[0], np.cumsum(samples**2)])
    under = energy[len(pattern) :] - energy[: -len(pattern)]
    return fit[: len(under)] / np.sqrt(np.maximum(under, 1e-4) * (pattern**2).sum())


def find(samples, sound, at_least=0.9):
    """The seconds at which a shipped sound (by name) or any other (as samples) starts."""
    pattern = shipped_sound(sound) if isinstance(sound, str) else sound
    fit = likeness(samples, pattern)
    starts = []
    while fit[best := int(fit.argmax())] >= at_least:
        starts.append(best / RATE)
        fit[max(0, best - len(pattern) + 1) : best + len(pattern)] = 0
    return sorted(starts)
