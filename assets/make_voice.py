"""Makes assets/voice: a mastered clip for each line that a language's file asks to have shipped.

    make voice

Only missing clips are made, and clips of lines that are gone are removed. Piper never says a line
the same way twice, so delete a clip for another take; script.json says which file is which. After
changing a voice or its pace, delete the language's folder.
"""

import io
import itertools
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import soundfile

from pi_app.audio import engines, mastering, voices
from pi_app.audio.clips import VOICE, Sentence, shipped_path
from pi_app.audio.levels import LOUD_PEAK
from pi_app.content import catalogue
from pi_app.content.languages import languages
from pi_app.core.ports import ALARM_PERIOD, BURST
from pi_app.model.phrases import Line

MODELS = Path(sys.prefix) / "voices"
# About 40, 50 and 70 kbit/s. The lower rates dull an S, so some lines need the higher.
COMPRESSION_LEVELS = (0.87, 0.83, 0.78)
# Pico has nothing above 8 kHz, so about 30 kbit/s mostly do.
PICO_LEVELS = (0.91, *COMPRESSION_LEVELS)
FASTEST_PICO = 115
QUIETEST_LUFS = -9.8
# A short line that is said to closed eyes or against a clock gets a take at each of these paces,
# and a speech recogniser picks the clearest.
SLOWER = (0, 0, 0.05, 0.1, 0.15)
SHORT_LINE_WORDS = 12
# Piper garbles the start of a line of one or two words. So it says the line after each of these,
# and the lead-in is cut off.
LEAD_INS = ("It was a", "It is,")
TINY_LINE_WORDS = 2
TINY_LINE_STRETCH = 1.35
# Each holds Piper and the recogniser, about 1 GB.
PROCESSES = 2


def longest(line: Line) -> float:
    """In seconds: a count must end before the next, and time-up before the next burst."""
    if line.key.split(".", 1)[-1] in ("time_up", "bang"):
        return (ALARM_PERIOD - BURST - 100) / 1000
    return 0.9 if line.key == "count" else float("inf")


def take(line: Line, model: str, stretch: float) -> mastering.Samples:
    """As slow as asked, or as the line has room for."""
    noise = languages()[line.language].piper_noise
    while stretch > 0.8:
        samples = mastering.master(engines.piper(engines.plain(line.text), model, stretch, noise))
        if len(samples) / mastering.RATE <= longest(line):
            return samples
        stretch -= 0.05
    sys.exit(f"{line.key} must be said in {longest(line)} s: shorten {line.text!r}")


def pico_take(line: Line, slower: int = 0) -> mastering.Samples:
    """At the language's pace, or as fast as the line's room demands."""
    about = languages()[line.language]
    for speed in range(about.pico_speed - slower, FASTEST_PICO + 1, 3):
        samples = mastering.master(engines.pico(line.text, about.pico, speed))
        if len(samples) / mastering.RATE <= longest(line):
            return samples
    sys.exit(f"{line.key} must be said in {longest(line)} s: shorten {line.text!r}")


def pico_takes(line: Line) -> Iterator[mastering.Samples]:
    """A single word may come out too quiet, so it is also tried slower, and mastered twice."""
    yield from (pico_take(line, slower) for slower in (0, 15, 30, 45))
    yield mastering.master(mastering.Recording(pico_take(line), mastering.RATE))


def takes_of(line: Line, model: str, attempt: int) -> list[mastering.Samples]:
    """Most lines get one take, since the other words and the screen make up for an unclear word."""
    # This needs Piper, which the languages that Pico records can do without.
    from lead_in import after

    usual = languages()[line.language].piper_stretch
    if line.language != "en":
        # The recogniser and the lead-ins know only English.
        return [take(line, model, usual)]
    words = len(line.text.split())
    unseen = "eyes" in line.text.lower() or longest(line) < float("inf")
    if unseen and words <= SHORT_LINE_WORDS:
        return [take(line, model, usual + extra) for extra in SLOWER]
    if words <= TINY_LINE_WORDS and attempt < 2:
        return [mastering.master(after(it, line.text, model, TINY_LINE_STRETCH)) for it in LEAD_INS]
    # A line that keeps coming out too quiet is said in other ways.
    return [take(line, model, usual + extra) for extra in (SLOWER if attempt >= 2 else (0,))]


def loud_enough(samples: mastering.Samples, levels: Iterable[float]) -> bytes | None:
    for level in levels:
        data, decoded = encode(samples, level)
        if mastering.loudness(decoded) >= QUIETEST_LUFS:
            return data
    return None


def record(line: Line, model: str | None) -> bytes | None:
    """The clearest take that is still loud enough once encoded. With no model, Pico speaks."""
    if not model:
        clips = (loud_enough(samples, PICO_LEVELS) for samples in pico_takes(line))
        return next(filter(None, clips), None)
    # This loads the recogniser, which only Piper's takes need.
    from audition import clearest_first

    for attempt in range(5):
        takes = takes_of(line, model, attempt)
        for samples in clearest_first(takes, line.text) if takes[1:] else takes:
            single_word = len(samples) < 1.2 * mastering.RATE
            if data := loud_enough(samples, COMPRESSION_LEVELS[single_word:]):
                return data
    return None


def encode(samples: mastering.Samples, level: float) -> tuple[bytes, mastering.Samples]:
    """Opus moves the peaks, so the clip is decoded again and turned down where it is over."""
    for attempt in itertools.count():
        file = io.BytesIO()
        soundfile.write(
            file, samples, mastering.RATE, "OPUS", format="OGG", compression_level=level
        )
        decoded, _ = soundfile.read(io.BytesIO(file.getvalue()))
        if mastering.peaks(decoded).max() <= LOUD_PEAK:
            break
        # Each encoding makes new peaks elsewhere, so aim lower every time.
        samples = samples * mastering.limiter(decoded, LOUD_PEAK * (0.94 - 0.02 * attempt))
    return file.getvalue(), decoded


def record_all(lines: Mapping[Path, Line]) -> None:
    """`lines` gives each path its line. Each clip is saved as it is made."""
    models: dict[str, str | None] = {
        code: str(voices.download(code, MODELS)) if languages()[code].clips == "piper" else None
        for code in {line.language for line in lines.values()}
    }
    with ProcessPoolExecutor(PROCESSES) as pool:
        clips = pool.map(record, lines.values(), (models[it.language] for it in lines.values()))
        for done, (path, clip) in enumerate(zip(lines, clips, strict=True), 1):
            print(f"{done}/{len(lines)} {lines[path].text}", file=sys.stderr)
            if clip:
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(clip)
    if quiet := [line.text for path, line in lines.items() if not path.exists()]:
        sys.exit(f"No take was loud enough. Try again, or reword: {quiet}")


def main() -> None:
    wanted = (line for code in languages() for line in catalogue.shipped_lines(code))
    lines = {shipped_path(Sentence(line.language, line.text)): line for line in wanted}
    for path in set(VOICE.glob("*/*")) - set(lines):
        path.unlink()
    if missing := {path: line for path, line in lines.items() if not path.exists()}:
        record_all(missing)
    script = {f"{line.language}/{path.name}": line.text for path, line in lines.items()}
    listing = json.dumps(script, indent=0, sort_keys=True, ensure_ascii=False)
    (VOICE / "script.json").write_text(listing + "\n", "utf-8")
    print(f"{len(lines)} clips, {sum(path.stat().st_size for path in lines) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
