"""Makes assets/voice: one mastered Piper clip for every fixed English line.

    make voice

Only missing clips are made, and clips of lines that are gone are removed. Piper never says a line
the same way twice, so delete a clip for another take; script.json says which file is which.
"""

import io
import itertools
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import soundfile

from pi_app import catalogue
from pi_app.audio import engines, mastering, voices
from pi_app.audio.clips import VOICE, Sentence, shipped_path
from pi_app.audio.levels import LOUD_PEAK
from pi_app.core.ports import ALARM_PERIOD, BURST

MODELS = Path(sys.prefix) / "voices"
# About 40, 50 and 70 kbit/s. The lower rates dull an S, so some lines need the higher.
COMPRESSION_LEVELS = (0.87, 0.83, 0.78)
QUIETEST_LUFS = -9.8
# A line that is auditioned gets one take at each of these paces.
SLOWER = (0, 0, 0.05, 0.1, 0.15)
SHORT_LINE_WORDS = 12
# A tiny line gets one take after each of these.
LEAD_INS = ("It was a", "It is,")
TINY_LINE_WORDS = 2
TINY_LINE_STRETCH = 1.35
# Each holds Piper and the judge, about 1 GB.
PROCESSES = 2


def longest(line):
    """In seconds: a count must end before the next, and time-up before the next burst."""
    if line.key.partition(".")[2] == "time_up":
        return (ALARM_PERIOD - BURST - 100) / 1000
    return 0.9 if line.key == "count" else float("inf")


def take(line, model, stretch):
    """As slow as asked, or as the line has room for."""
    while stretch > 0.8:
        samples = mastering.master(engines.piper(engines.plain(line.text), model, stretch))
        if len(samples) / mastering.RATE <= longest(line):
            return samples
        stretch -= 0.05
    sys.exit(f"{line.key} must be said in {longest(line)} s: shorten {line.text!r}")


def takes_of(line, model, again):
    """Most lines get one: other words make up for a swallowed one, and so does the screen."""
    from lead_in import after

    usual = engines.PIPER_STRETCH["en"]
    words = len(line.text.split())
    unseen = "eyes" in line.text.lower() or longest(line) < float("inf")
    if unseen and words <= SHORT_LINE_WORDS:
        return [take(line, model, usual + extra) for extra in SLOWER]
    if words <= TINY_LINE_WORDS and again < 2:
        return [mastering.master(after(it, line.text, model, TINY_LINE_STRETCH)) for it in LEAD_INS]
    # A line that keeps coming out too quiet is said in other ways.
    return [take(line, model, usual + extra) for extra in (SLOWER if again >= 2 else (0,))]


def record(line, model):
    """The clearest take that is still loud enough once it is encoded, or None."""
    from audition import clearest_first

    for again in range(5):
        takes = takes_of(line, model, again)
        for samples in clearest_first(takes, line.text) if takes[1:] else takes:
            single_word = len(samples) < 1.2 * mastering.RATE
            for level in COMPRESSION_LEVELS[1:] if single_word else COMPRESSION_LEVELS:
                data, decoded = encode(samples, level)
                if mastering.loudness(decoded) >= QUIETEST_LUFS:
                    return data
    return None


def encode(samples, level):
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


def record_all(lines):
    """`lines` gives each path its line. Each clip is saved as it is made."""
    model = str(voices.download("en", MODELS))
    with ProcessPoolExecutor(PROCESSES) as pool:
        clips = pool.map(partial(record, model=model), lines.values())
        for done, (path, clip) in enumerate(zip(lines, clips, strict=True), 1):
            print(f"{done}/{len(lines)} {lines[path].text}", file=sys.stderr)
            if clip:
                path.write_bytes(clip)
    if quiet := [line.text for path, line in lines.items() if not path.exists()]:
        sys.exit(f"No take was loud enough. Try again, or reword: {quiet}")


def main():
    lines = {shipped_path(Sentence("en", line.text)): line for line in catalogue.fixed_lines("en")}
    folder = VOICE / "en"
    folder.mkdir(exist_ok=True)
    for path in set(folder.iterdir()) - set(lines):
        path.unlink()
    if missing := {path: line for path, line in lines.items() if not path.exists()}:
        record_all(missing)
    script = {line.text: f"en/{path.name}" for path, line in lines.items()}
    (VOICE / "script.json").write_text(json.dumps(script, indent=0, sort_keys=True) + "\n")
    print(f"{len(lines)} clips, {sum(path.stat().st_size for path in lines) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
