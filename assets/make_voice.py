"""Makes assets/voice: one mastered Piper clip for every fixed English line.

    make voice

Only missing clips are made, and clips of lines that are gone are removed. Piper never says a line
the same way twice, so delete a clip for another take; script.json says which file is which.
"""

import io
import itertools
import json
import sys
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
# A short line gets one take at each of these paces.
SLOWER = (0, 0, 0.05, 0.1, 0.15)
SHORT_LINE_WORDS = 12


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


def record(line, model):
    """The clearest take that is still loud enough once it is encoded."""
    from audition import clearest_first

    usual = engines.PIPER_STRETCH["en"]
    # In a long sentence the other words make up for a swallowed one.
    slower = SLOWER if len(line.text.split()) <= SHORT_LINE_WORDS else (0,)
    for _ in range(5):
        takes = [take(line, model, usual + extra) for extra in slower]
        for samples in clearest_first(takes, line.text) if takes[1:] else takes:
            single_word = len(samples) < 1.2 * mastering.RATE
            for level in COMPRESSION_LEVELS[-1:] if single_word else COMPRESSION_LEVELS:
                data, decoded = encode(samples, level)
                if mastering.loudness(decoded) >= QUIETEST_LUFS:
                    return data
    sys.exit(f"No take of {line.key} was loud enough: reword {line.text!r}")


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


def main():
    lines = {shipped_path(Sentence("en", line.text)): line for line in catalogue.fixed_lines("en")}
    folder = VOICE / "en"
    folder.mkdir(exist_ok=True)
    for path in set(folder.iterdir()) - set(lines):
        path.unlink()
    if missing := [path for path in lines if not path.exists()]:
        model = str(voices.download("en", MODELS))
        for done, path in enumerate(missing, 1):
            print(f"{done}/{len(missing)} {lines[path].text}", file=sys.stderr)
            path.write_bytes(record(lines[path], model))
    script = {line.text: f"en/{path.name}" for path, line in lines.items()}
    (VOICE / "script.json").write_text(json.dumps(script, indent=0, sort_keys=True) + "\n")
    print(f"{len(lines)} clips, {sum(path.stat().st_size for path in lines) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
