"""Stands in for the speech worker. It imports little, because tests start it very often."""

import itertools
import json
import os
import time
from pathlib import Path


def serve(folder, parent):
    """Logs each request, and hangs, dies or babbles while a file of that name is in the folder.

    A file that ends in a voice's name, a sentence, or a request's number is for that alone.
    """
    for number in itertools.count(1):
        voice, _, text, _ = parent.receive()
        with (folder / "log").open("a") as log:
            print(json.dumps([os.getpid(), Path(voice).stem, text]), file=log)
        faults = {path.name for path in folder.iterdir()}
        endings = ("", f"-{Path(voice).stem}", f"-{text}", f"-{number}")
        if any(f"hang{ending}" in faults for ending in endings):
            time.sleep(100)
        if any(f"die{ending}" in faults for ending in endings):
            return
        if any(f"kill{ending}" in faults for ending in endings):
            os.kill(os.getpid(), 9)
        parent.send(b"nonsense" if "babble" in faults else (folder / "wav").read_bytes())


def without_engine(parent):
    """Ends before its first answer, as the real worker does when no engine is installed."""
