"""A file that has a path, for libraries that want one, and on Linux never touches the disk."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def memory_file(data: bytes = b"") -> Iterator[str]:
    """Whoever opens the path may keep reading after the block ends."""
    if sys.platform == "linux":
        with os.fdopen(os.memfd_create("speech"), "wb", buffering=0) as file:
            file.write(data)
            yield f"/proc/self/fd/{file.fileno()}"
    else:
        with tempfile.NamedTemporaryFile(buffering=0) as temporary:
            temporary.write(data)
            yield temporary.name
