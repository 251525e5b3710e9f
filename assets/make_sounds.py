"""Synthesises assets/sounds: the two alarm tunes and every cue.

    python assets/make_sounds.py

All are high in pitch: small speakers give little below 500 Hz, and talk hides little above 2 kHz.
"""

from pathlib import Path
from typing import cast

import numpy as np

from pi_app.audio.levels import BED_PEAK, CHIME_PEAK, CLICK_PEAK, LOUD_PEAK, RATE
from pi_app.audio.mastering import Samples, as_wav

FOLDER = Path(__file__).parent / "sounds"

# Each is (multiple of the pitch, strength, how much faster than the note it dies away).
Partials = tuple[tuple[float, float, float], ...]
WOOD = ((1, 1, 1), (2.76, 0.3, 2.5), (5.4, 0.08, 4))
MARIMBA = ((1, 1, 1), (2, 0.2, 1.5), (4, 0.25, 3))
GLASS = ((1, 1, 1), (2, 0.35, 1.4), (3, 0.12, 2))
BELL = ((1, 1, 1), (1.5, 0.3, 1.2), (2.01, 0.45, 1.3), (2.76, 0.15, 2))
# The strengths of a held note's harmonics.
HORN = (1, 0.8, 0.6, 0.35, 0.15, 0.06)
REED = (1, 0.35, 0.12)


def pitch(note: str) -> float:
    """Hertz of a note such as "C6"."""
    return 440 * 2 ** (("C.D.EF.G.A.B".index(note[0]) - 9) / 12 + int(note[1]) - 4)


def sample_times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def faded(samples: Samples, attack: float = 0.002, release: float = 0.02) -> Samples:
    time = np.arange(len(samples)) / RATE
    return samples * np.minimum(1, time / attack) * np.minimum(1, time[::-1] / release)


def struck(
    note: str, seconds: float, timbre: Partials, damping: float = 4.0, attack: float = 0.002
) -> Samples:
    time = sample_times(seconds)
    partials = (
        strength
        * np.sin(2 * np.pi * pitch(note) * ratio * time)
        * np.exp(-damping * faster * time / seconds)
        for ratio, strength, faster in timbre
    )
    return faded(cast(Samples, sum(partials)), attack, release=seconds / 5)


def blown(first: str, last: str, seconds: float, timbre: tuple[float, ...]) -> Samples:
    """A held note, gliding from one pitch to another."""
    hertz = np.geomspace(pitch(first), pitch(last), len(sample_times(seconds)))
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    harmonics = (strength * np.sin(n * phase) for n, strength in enumerate(timbre, 1))
    return faded(cast(Samples, sum(harmonics)), attack=0.004)


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Each part is (start in seconds, samples)."""
    placed = [np.pad(samples, (round(start * RATE), 0)) for start, samples in parts]
    length = max(map(len, placed))
    return cast(Samples, sum(np.pad(samples, (0, length - len(samples))) for samples in placed))


def melody(
    notes: str, gap: float, seconds: float, timbre: Partials, damping: float = 4.0
) -> Samples:
    return mix(
        *((i * gap, struck(n, seconds, timbre, damping)) for i, n in enumerate(notes.split()))
    )


def bell() -> Samples:
    """A kitchen timer: a hammer rattling between two bells, then left to ring."""
    rattle = melody("E6 G6 " * 7, 0.058, 0.13, BELL, damping=1.5)
    whole = mix((0, rattle), (0.812, struck("E6", 0.33, BELL, damping=2)))
    return cast(Samples, np.tanh(2.6 * whole / np.abs(whole).max()))


def siren() -> Samples:
    """Three rising whoops. No one voice, or weak pitch of a speaker, can hide a whole sweep."""
    return mix(*((i * 0.39, blown("C6", "E7", 0.36, REED)) for i in range(3)))


def start() -> Samples:
    """A short and a long horn note, lower than either alarm and steady."""
    chord = blown("C5", "C5", 0.36, HORN) * 0.6 + blown("G5", "G5", 0.36, HORN)
    return mix((0, blown("C5", "C5", 0.1, HORN) * 1.3), (0.12, faded(chord, release=0.12)))


def win() -> Samples:
    chord = mix(*((0, struck(note, 0.85, GLASS) * 0.5) for note in ("C5", "G5", "E6", "C7")))
    return mix((0, melody("G5 C6 E6 G6", 0.1, 0.25, GLASS)), (0.42, chord))


def verdict() -> Samples:
    """Two short notes and a held minor chord, which do not tell who has won."""
    stab = blown("E5", "E5", 0.07, HORN) + blown("E4", "E4", 0.07, HORN)
    chord = cast(Samples, sum(blown(note, note, 0.36, HORN) for note in ("A4", "E5", "A5", "C6")))
    return mix((0, stab), (0.1, stab), (0.2, faded(chord * 0.7, release=0.25)))


def noise(seconds: float, low: float, high: float, seed: int) -> Samples:
    """Noise that is equally strong in each octave between two pitches, and loops with no seam."""
    white = np.random.RandomState(seed).normal(size=len(sample_times(seconds)))
    hertz = np.fft.rfftfreq(len(white), 1 / RATE) + 1
    band = 1 / np.sqrt(hertz * (1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4))
    filtered = np.fft.irfft(np.fft.rfft(white) * band, len(white))
    return cast(Samples, filtered / filtered.std())


def flip() -> Samples:
    """A flick, a swish of air, and the card lands."""
    swish = noise(0.14, 1500, 6000, seed=1) * (
        0.2 + 0.12 * np.sin(np.pi * sample_times(0.14) / 0.14)
    )
    return mix((0, faded(swish, release=0.06)), (0.13, struck("D6", 0.08, WOOD)))


def bed() -> Samples:
    """One turn of a loop: a stream that swells a little, and a slow tune on five notes."""
    seconds = 6
    time = sample_times(seconds)
    swell = np.sin(2 * np.pi * time / seconds)
    low, high = noise(seconds, 250, 1500, seed=2), noise(seconds, 1200, 6000, seed=3)
    water = low * (1 + 0.15 * swell) + high * (0.8 - 0.12 * swell)
    tune = melody("C5 E5 G5 A5 G5 E5 D5 G5", seconds / 8, 1.5, MARIMBA)
    # The last note rings on into the loop's start.
    tune = np.pad(tune, (0, 2 * len(time) - len(tune))).reshape(2, -1).sum(axis=0)
    # Rounding off the rare peaks lets the whole be fuller.
    return cast(Samples, np.tanh((water + 1.8 * tune) / 4))


def sounds() -> dict[str, tuple[Samples, float]]:
    """Each sound with its peak."""
    return {
        "bell": (bell(), LOUD_PEAK),
        "siren": (siren(), LOUD_PEAK),
        "press": (struck("E6", 0.07, MARIMBA, damping=3), CLICK_PEAK),
        "move": (struck("A5", 0.045, WOOD, damping=3), CLICK_PEAK),
        "pulse": (struck("E5", 0.16, GLASS, attack=0.012), CLICK_PEAK),
        "undo": (blown("C6", "E5", 0.16, REED), CHIME_PEAK * 0.4),
        "start": (start(), CHIME_PEAK),
        "half": (melody("A5 A6", 0.1, 0.3, GLASS), CHIME_PEAK * 0.8),
        "tick": (struck("G6", 0.06, WOOD), CHIME_PEAK * 0.7),
        "stop": (melody("G5 C5", 0.09, 0.2, MARIMBA), CHIME_PEAK),
        "score": (melody("C6 E6 G6 C7", 0.06, 0.28, MARIMBA), CHIME_PEAK),
        "miss": (melody("F5 E5 D5", 0.12, 0.22, GLASS), CHIME_PEAK * 0.6),
        "call": (melody("E6 C6", 0.18, 0.4, GLASS), CHIME_PEAK * 0.8),
        "point": (mix(*((0, struck(note, 0.3, GLASS)) for note in ("D6", "A6"))), CHIME_PEAK),
        "win": (win(), CHIME_PEAK),
        "verdict": (verdict(), CHIME_PEAK),
        "flip": (flip(), CHIME_PEAK * 0.7),
        "bed": (bed(), BED_PEAK),
    }


def main() -> None:
    for name, (samples, peak) in sounds().items():
        wav = as_wav(samples * peak / np.abs(samples).max(), RATE)
        (FOLDER / f"{name}.wav").write_bytes(wav)


if __name__ == "__main__":
    main()
