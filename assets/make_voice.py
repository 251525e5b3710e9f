"""Makes assets/voice: one mastered Piper clip for every fixed English line.

    make voice

Only missing clips are made, and clips of lines that are gone are removed. Piper never says a line
the same way twice, so delete a clip for another take; script.json says which file is which.
"""

import io
import json
import sys
from pathlib import Path

import soundfile

from pi_app import catalogue
from pi_app.audio import engines, mastering, voices
from pi_app.audio.clips import VOICE, Words, shipped_path

MODELS = Path(sys.prefix) / "voices"
# About 50 kbit/s. Any less, and Opus dulls the S sounds.
COMPRESSION = 0.83


def encode(samples):
    """Opus moves the peaks, so the clip is decoded again and turned down where it is over."""
    while True:
        file = io.BytesIO()
        soundfile.write(
            file, samples, mastering.RATE, "OPUS", format="OGG", compression_level=COMPRESSION
        )
        decoded, _ = soundfile.read(io.BytesIO(file.getvalue()))
        if mastering.peaks(decoded).max() <= mastering.CEILING * 1.02:
            return file.getvalue()
        samples = samples * mastering.limiter(decoded, mastering.CEILING * 0.99)


def main():
    paths = {
        shipped_path(Words("en", line.text)): line.text for line in catalogue.fixed_lines("en")
    }
    folder = VOICE / "en"
    folder.mkdir(exist_ok=True)
    for path in set(folder.iterdir()) - set(paths):
        path.unlink()
    if missing := [path for path in paths if not path.exists()]:
        model = str(voices.download("en", MODELS))
        for done, path in enumerate(missing, 1):
            print(f"{done}/{len(missing)} {paths[path]}", file=sys.stderr)
            path.write_bytes(encode(mastering.master(engines.speak(model, "en", paths[path]))))
    script = {text: f"en/{path.name}" for path, text in paths.items()}
    (VOICE / "script.json").write_text(json.dumps(script, indent=0, sort_keys=True) + "\n")
    print(f"{len(paths)} clips, {sum(path.stat().st_size for path in paths) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
