"""The speech worker, a process of its own so that nothing it does can delay the alarm.

It reads one JSON line [voice, language, text] and answers with a WAV file, after its size in four
bytes. It ends on any failure, and the renderer starts another.
"""

import contextlib
import json
import os
import signal
import sys
from pathlib import Path

from pi_app.audio.renderer import PIPER_SECONDS


def _lower_priority() -> None:
    """Lets the game have the processor first, and has the kernel kill this first for memory."""
    os.nice(19)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    _lower_priority()
    answers = os.fdopen(os.dup(1), "wb")
    # pyttsx3 prints a line for every file.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    from pi_app.audio import engines, mastering

    for request in sys.stdin.buffer:
        voice, language, text = json.loads(request)
        # The worker ends itself if it hangs, since the box may have been killed meanwhile.
        signal.alarm(int(PIPER_SECONDS))
        wav = mastering.as_wav(mastering.master(engines.speak(voice, language, text)))
        signal.alarm(0)
        answers.write(len(wav).to_bytes(4) + wav)
        answers.flush()


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:
        pass
    except Exception as failure:
        print(f"tablemate: speech failed: {failure}", file=sys.stderr, flush=True)
    # espeak-ng's own thread can hang or crash an orderly exit.
    os._exit(0)
