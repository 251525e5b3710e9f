"""Writes licences.txt: each part of the image with its licences, and the notices that it lacks."""

import re
from collections.abc import Iterator
from email import message_from_string
from email.message import Message
from importlib import metadata
from pathlib import Path
from typing import cast

from image.host import require

HEADING = """\
What is on this card, with each part's version and licences. Notices follow the lists.

The other texts are on the card's second partition: Debian's in /usr/share/doc/NAME/copyright, and
Python's in /opt/tablemate/current/lib/*/site-packages/NAME-*.dist-info. Debian keeps the source
of every version at https://snapshot.debian.org, and Python packages have theirs at
https://pypi.org.
"""
SITE_PACKAGES = "opt/tablemate/release-*/lib/*/site-packages"
# The title of each notice, and its file in the image's system.
NOTICES = {
    "The Raspberry Pi's firmware": "usr/share/doc/raspi-firmware/copyright",
    "The lists of first names": f"{SITE_PACKAGES}/pi_app/assets/names/README.md",
    "The licence of the German first names": f"{SITE_PACKAGES}/pi_app/assets/names/GFDL-1.2",
    "The pictures of the words": f"{SITE_PACKAGES}/pi_app/assets/emoji/README.md",
    "The licence of the pictures": f"{SITE_PACKAGES}/pi_app/assets/emoji/LICENSE.txt",
    "The spoken clips and the Piper voice": f"{SITE_PACKAGES}/pi_app/assets/voice/LICENSE.md",
    "pygame-ce": f"{SITE_PACKAGES}/pygame/docs/generated/LGPL.txt",
}
# pygame-ce's wheel holds these libraries without their notices, so Debian's packages supply them.
DEBIAN_PACKAGE_OF = {
    "libFLAC": "libflac14",
    "libSDL2": "libsdl2-2.0-0",
    "libSDL2_image": "libsdl2-image-2.0-0",
    "libSDL2_mixer": "libsdl2-mixer-2.0-0",
    "libSDL2_ttf": "libsdl2-ttf-2.0-0",
    "libasound": "libasound2t64",
    "libbrotlicommon": "libbrotli1",
    "libbrotlidec": "libbrotli1",
    "libfluidsynth": "libfluidsynth3",
    "libfreetype": "libfreetype6",
    "libharfbuzz": "libharfbuzz0b",
    "libjpeg": "libjpeg62-turbo",
    "libmpg123": "libmpg123-0t64",
    "libogg": "libogg0",
    "libopus": "libopus0",
    "libopusfile": "libopusfile0",
    "libpng16": "libpng16-16t64",
    "libportmidi": "libportmidi0",
    "libsharpyuv": "libwebp7",
    "libsndfile": "libsndfile1",
    "libtiff": "libtiff6",
    "libvorbis": "libvorbis0a",
    "libvorbisenc": "libvorbis0a",
    "libvorbisfile": "libvorbis0a",
    "libwavpack": "libwavpack1",
    "libwebp": "libwebp7",
    "libwebpdemux": "libwebp7",
    "libxmp": "libxmp4",
}

# A part's name, version and licences.
Row = tuple[str, str, str]


def common_licences(text: str) -> list[str]:
    """Those that a Debian copyright file points to, and does not quote."""
    return re.findall(r"common-licenses/([\w.+-]*\w)", text)


def named_in(copyright_: str) -> str:
    """Most of Debian's copyright files have License fields; older ones point to a common text."""
    names = re.findall(r"(?m)^License: *(\S.*?)\s*$", copyright_) or common_licences(copyright_)
    return "; ".join(dict.fromkeys(names)) or "its own: see its copyright file"


def debian_packages(root: Path) -> Iterator[Row]:
    for stanza in (root / "var/lib/dpkg/status").read_text().strip().split("\n\n"):
        package = message_from_string(stanza)
        path = root / "usr/share/doc" / package["Package"] / "copyright"
        text = read(path) if path.exists() else ""
        yield package["Package"], package["Version"], named_in(text)


def python_packages(root: Path) -> Iterator[Row]:
    for package in metadata.distributions(path=[str(path) for path in root.glob(SITE_PACKAGES)]):
        # Its declared type has no `get` before Python 3.12.
        about = cast(Message, package.metadata)
        classes = [c for c in about.get_all("Classifier", []) if c.startswith("License ::")]
        licence = (
            about.get("License-Expression")
            or "; ".join(each.rpartition(":: ")[2] for each in classes)
            or about.get("License", "").strip().partition("\n")[0]
        )
        yield package.name, package.version, licence or "none named"


def bundled_libraries(root: Path) -> dict[str, str]:
    """The name of each library in pygame-ce's wheel, and the Debian package with its notice."""
    files = sorted(root.glob(f"{SITE_PACKAGES}/pygame_ce.libs/*"))
    require(files, "pygame-ce's libraries are no longer in pygame_ce.libs.")
    names = [file.name.partition("-")[0] for file in files]
    unknown = ", ".join(name for name in names if name not in DEBIAN_PACKAGE_OF)
    require(not unknown, f"pygame-ce now holds {unknown}: add a row to image/licences.py.")
    return {name: DEBIAN_PACKAGE_OF[name] for name in names}


def notices(root: Path, copyrights: Path) -> dict[str, str]:
    """By title. `copyrights` has a file for each package in DEBIAN_PACKAGE_OF."""
    texts = {}
    for title, pattern in NOTICES.items():
        path = next(root.glob(pattern), None)
        require(path, f"The image has no {pattern} for licences.txt.")
        assert path
        texts[title] = read(path)
    for package in sorted(set(bundled_libraries(root).values())):
        texts[f"{package}, in pygame-ce (Debian's copyright file)"] = read(copyrights / package)
    for name in sorted(set(common_licences("\n".join(texts.values())))):
        if (path := root / "usr/share/common-licenses" / name).exists():
            texts[f"/usr/share/common-licenses/{name}"] = read(path)
    return texts


def listing(root: Path, copyrights: Path) -> str:
    voices = root.glob("usr/local/share/tablemate/voices/*.onnx")
    libraries = bundled_libraries(root).items()
    parts = {
        "Debian packages": debian_packages(root),
        "Python packages": python_packages(root),
        "Libraries in pygame-ce": ((name, "", f"see {it}, below") for name, it in libraries),
        "Piper voices": ((voice.stem, "", "see below") for voice in voices),
    }
    lines = [HEADING]
    for title, rows in parts.items():
        lines += [title, *(f"  {a:<32} {b:<28} {c}" for a, b, c in sorted(rows)), ""]
    for title, text in notices(root, copyrights).items():
        lines += ["=" * 80, title, "=" * 80, text]
    return "\n".join(lines)


def read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
