"""Wheels and voices, fetched on the host so that the installer needs no network."""

import sys
import tomllib

from image.debian import PYTHON, in_arm
from image.host import BUILD, cached, copy_tree, remove, run, tablemate

LGPIO = "lgpio>=0.2.2.0"
# pip takes no older tag for granted. 2.41 is Debian 13's C library.
PLATFORMS = ("manylinux2014_aarch64", *(f"manylinux_2_{n}_aarch64" for n in range(17, 42)))


def requirements(source, piper):
    project = tomllib.loads((source / "pyproject.toml").read_text())
    wanted = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    return wanted + (project["project"]["optional-dependencies"]["piper"] if piper else [])


def download(folder, *arguments):
    run(sys.executable, "-m", "pip", "download", "--dest", folder, *arguments)


def wheels(source):
    wanted = requirements(source, piper=True)
    binary = ("--python-version", PYTHON, "--only-binary", ":all:")
    binary += tuple(f"--platform={platform}" for platform in PLATFORMS)

    def build(folder):
        download(folder, *binary, *wanted)
        download(folder, *binary, "--no-deps", "rpi-lgpio")

    return cached("image/wheels", [wanted, binary], build)


def lgpio_wheel(base):
    """There is none for Python 3.13. Built apart, its compiler never touches the image."""

    def build(folder):
        scratch = BUILD / "image/lgpio-builder"
        copy_tree(base, scratch)
        download(scratch / "wheels", "--no-binary", "lgpio", LGPIO, "setuptools", "wheel")
        in_arm(
            scratch,
            """apt-get update
            apt-get install -y --no-install-recommends gcc libc6-dev python3-dev swig
            PYPI=1 python3 "$(echo /usr/share/python-wheels/pip-*.whl)/pip" wheel \\
                --no-index --find-links /wheels --wheel-dir /out /wheels/lgpio-*""",
        )
        (scratch / "out").rename(folder)
        remove(scratch)

    return cached("image/lgpio", [LGPIO, PYTHON], build)


def voices(source):
    """Each language's voice. One that cannot be had is asked for again by the next build."""
    folder = BUILD / "image/voices"
    folder.mkdir(parents=True, exist_ok=True)
    done = tablemate(source, "voice", "all", "--state-dir", folder.parent, check=False)
    if done.returncode:
        print(
            f"WARNING: Pico or espeak-ng will stand in for a voice. {done.stdout.splitlines()[-1]}"
        )
    return folder
