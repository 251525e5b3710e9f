"""Writing files so that a power cut leaves the old one or the whole new one."""

import os
from pathlib import Path


def sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def install(draft: Path, target: Path) -> None:
    """After a power cut there is the old file or the whole new one."""
    sync(draft)
    draft.replace(target)
    # On FAT, the new name's entry gets its size only now.
    sync(target)
    sync(target.parent)
