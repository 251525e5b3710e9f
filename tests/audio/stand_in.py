"""A speech worker that answers every sentence with the same clip."""

import numpy as np

from pi_app.audio import mastering
from pi_app.model.phrases import Line

WAV = mastering.as_wav(np.full(12_000, 0.5))

# Logs each request, and hangs, dies or babbles while a file of that name is there.
# A file that ends in a voice's name, a sentence, or a request's number is for that alone.
STAND_IN = """
import json, os, sys, time
from pathlib import Path
folder = Path(sys.argv[1])
for number, request in enumerate(sys.stdin, 1):
    voice, _, text = json.loads(request)
    with (folder / "log").open("a") as log:
        print(json.dumps([os.getpid(), Path(voice).stem, text]), file=log)
    endings = ("", f"-{Path(voice).stem}", f"-{text}", f"-{number}")
    if any((folder / f"hang{ending}").exists() for ending in endings):
        time.sleep(100)
    if any((folder / f"die{ending}").exists() for ending in endings):
        sys.exit(1)
    if any((folder / f"kill{ending}").exists() for ending in endings):
        os.kill(os.getpid(), 9)
    wav = b"nonsense" if (folder / "babble").exists() else (folder / "wav").read_bytes()
    sys.stdout.buffer.write(len(wav).to_bytes(4) + wav)
    sys.stdout.flush()
"""


def german(text):
    return Line("key", text, "de")
