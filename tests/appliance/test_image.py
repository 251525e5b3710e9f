"""Quick checks of the image's parts. The whole image: make image-test"""

import runpy

import numpy
import pytest

from image import debian, host, licences, splash
from image.host import PROJECT


def test_a_missing_host_package_is_named_once():
    wanted = {"sh": "dash", "no-such-tool": "tools", "/no/such/file": "tools", "/": "base-files"}
    assert host.missing_packages(wanted) == ["tools"]


def test_a_stage_is_built_again_only_when_something_before_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "BUILD", tmp_path)
    built = []

    def build(folder):
        folder.mkdir()
        built.append(folder.name)

    for text in ("one", "one", "two"):
        (tmp_path / "recipe").write_text(text)
        host.cached("second", [host.cached("first", [tmp_path / "recipe"], build)], build)
    assert built == ["first", "second"] * 2


def test_the_image_has_the_installers_packages():
    packages = debian.installers_packages(PROJECT)
    assert {"python3-venv", "ntfs-3g", "fonts-symbola"} <= set(packages)
    assert not {"#", "SDL"} & set(packages)


def test_every_package_is_listed_with_its_licence(tmp_path):
    site = "opt/tablemate/release-a/lib/python3/site-packages"
    for name, text in {
        "var/lib/dpkg/status": "Package: new\nVersion: 1\n\nPackage: old\nVersion: 2\n\n",
        "usr/share/doc/new/copyright": "License: MIT\n text\nLicense: Zlib\nLicense: MIT\n",
        "usr/share/doc/old/copyright": "See /usr/share/common-licenses/GPL-2.\n",
        f"{site}/it-3.dist-info/METADATA": "Name: it\nVersion: 3\nLicense-Expression: MPL-2.0\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    rows = [line.split(maxsplit=2) for line in licences.listing(tmp_path).splitlines()]
    for row in (["new", "1", "MIT; Zlib"], ["old", "2", "GPL-2"], ["it", "3", "MPL-2.0"]):
        assert row in rows


@pytest.mark.parametrize("bits", [16, 32])
def test_the_boot_picture_is_centred_on_its_own_ground(tmp_path, bits):
    rows = runpy.run_path(PROJECT / "image/root/usr/local/lib/tablemate/splash.py")["rows"]
    splash.write_pictures(tmp_path / "made")
    picture, pixel = (tmp_path / f"made/320-{bits}").read_bytes(), f"<u{bits // 8}"
    # The rows are longer in memory than on the screen.
    screen = b"".join(rows(picture, 320, 800, 480, 832 * bits // 8))
    square = numpy.frombuffer(picture, pixel).reshape(320, 320)
    wanted = numpy.pad(square, ((80, 80), (240, 272)), constant_values=square[0, 0])
    assert screen == wanted.tobytes() and len(numpy.unique(square)) > 10
