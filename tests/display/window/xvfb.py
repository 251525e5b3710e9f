"""An X server of one's own."""

import os
import subprocess
from contextlib import contextmanager


@contextmanager
def x_server(width=800, height=480, *options):
    """Yields Xvfb's process, with the display's name as `.display`."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp", "-noreset", *options],
        pass_fds=[writer],
        stderr=subprocess.DEVNULL,
    ) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as pipe:
                server.display = f":{int(pipe.readline())}"
            yield server
        finally:
            server.terminate()
