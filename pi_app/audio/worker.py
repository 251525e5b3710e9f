"""The speech worker, a process of its own so that nothing it does can reach the alarm.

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


def _give_way() -> None:
    """The game comes first, for the processor and for memory."""
    os.nice(19)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    _give_way()
    answers = os.fdopen(os.dup(1), "wb")
    # pyttsx3 prints a line for every file.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    from pi_app.audio import engines, mastering

    for request in sys.stdin.buffer:
        voice, language, text = json.loads(request)
        # Should the box be killed while this hangs, nobody else would end it.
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
