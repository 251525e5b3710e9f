"""Lists all that is on the image, each with its version and the licences that it names."""

import re
from email import message_from_string
from importlib import metadata

HEADING = """\
What is on this card, with each part's version and licences.

The full texts are on the card's second partition: Debian's in /usr/share/doc/NAME/copyright, and
Python's in /opt/tablemate/current/lib/*/site-packages/NAME-*.dist-info. Debian keeps the source
of every version at https://snapshot.debian.org, and Python packages have theirs at
https://pypi.org. Each voice's MODEL_CARD at https://huggingface.co/rhasspy/piper-voices names
its licence.
"""


def named_in(copyright_):
    """Most of Debian's copyright files have License fields; older ones point to a common text."""
    fields = re.findall(r"(?m)^License: *(\S.*?)\s*$", copyright_)
    common = re.findall(r"common-licenses/([\w.+-]*\w)", copyright_)
    return "; ".join(dict.fromkeys(fields or common)) or "its own: see its copyright file"


def debian_packages(root):
    for stanza in (root / "var/lib/dpkg/status").read_text().strip().split("\n\n"):
        package = message_from_string(stanza)
        path = root / "usr/share/doc" / package["Package"] / "copyright"
        text = path.read_text(errors="replace") if path.exists() else ""
        yield package["Package"], package["Version"], named_in(text)


def python_packages(root):
    folders = [str(path) for path in root.glob("opt/tablemate/release-*/lib/*/site-packages")]
    for package in metadata.distributions(path=folders):
        about = package.metadata
        classes = [c for c in about.get_all("Classifier", []) if c.startswith("License ::")]
        licence = (
            about.get("License-Expression")
            or "; ".join(each.rpartition(":: ")[2] for each in classes)
            or about.get("License", "").strip().partition("\n")[0]
        )
        yield package.name, package.version, licence or "none named"


def listing(root):
    voices = root.glob("usr/local/share/tablemate/voices/*.onnx")
    parts = {
        "Debian packages": debian_packages(root),
        "Python packages": python_packages(root),
        "Piper voices": ((voice.stem, "", "see its MODEL_CARD") for voice in voices),
    }
    lines = [HEADING]
    for title, rows in parts.items():
        lines += [title, *(f"  {a:<32} {b:<28} {c}" for a, b, c in sorted(rows)), ""]
    return "\n".join(lines)
