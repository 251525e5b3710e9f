"""The installer's functions, with shell functions in place of apt, dpkg and pip."""

import subprocess

import pytest

from image.host import PROJECT

pytestmark = pytest.mark.needs("bash")

FUNCTIONS = (PROJECT / "systemd/install.sh").read_text().partition("\nsource=")[0]
# The file `packages` lists what is installed. gcc brings cpp, and there is no lgpio but the source.
SYSTEM = r"""
borrowed=() source=.
dpkg-query() {
    if (($# == 2)); then sed 's/^/installed /' packages
    elif grep -qx "$3" packages; then echo installed; fi
}
apt-get() {
    [[ $* != *python3-lgpio* ]] || return 100
    [[ $* != *update ]] || return 0
    while [[ $1 != --no-install-recommends ]]; do shift; done
    printf '%s\n' "${@:2}" | sed 's/^gcc$/gcc\ncpp/' >>packages
}
dpkg() { for name in "${@:2}"; do sed -i "/^$name$/d" packages; done; }
pip_install() { [[ $* != *:all:* ]] && cp packages while-building; }
as_service() { echo "$*"; }
"""


def run(folder, script):
    command = ["bash", "-c", "\n".join((FUNCTIONS, SYSTEM, script))]
    return subprocess.check_output(command, cwd=folder, text=True)


@pytest.mark.parametrize("had", ["bash\n", "bash\ngcc\ncpp\n"])
def test_building_lgpio_leaves_the_packages_as_they_were(tmp_path, had):
    (tmp_path / "packages").write_text(had)
    run(tmp_path, "install_lgpio")
    assert {"gcc", "cpp", "swig"} <= set((tmp_path / "while-building").read_text().split())
    assert (tmp_path / "packages").read_text() == had


@pytest.mark.parametrize(
    ("booted", "kilobytes", "voices"),
    [("true", 430_000, False), ("true", 930_000, True), ("false", 430_000, True)],
)
def test_piper_is_judged_only_by_the_boards_own_memory(tmp_path, booted, kilobytes, voices):
    (tmp_path / "packages").touch()
    said = run(tmp_path, f"booted() {{ {booted}; }}; awk() {{ echo {kilobytes}; }}; install_piper")
    assert ("tablemate voice all" in said) == voices
    assert ("--no-piper" in said) == (booted == "false")


def test_the_tools_that_make_the_user_are_installed(tmp_path):
    assert "passwd" in run(tmp_path, 'echo "${PACKAGES[@]}"').split()


@pytest.mark.parametrize("on_offer", [True, False])
def test_pico_is_installed_if_apt_has_it_and_is_no_loss_otherwise(tmp_path, on_offer):
    (tmp_path / "packages").touch()
    apt = "" if on_offer else "apt-get() { [[ $* == *update ]]; };"
    said = run(tmp_path, f"{apt} install_pico 2>&1; echo went on")
    assert said.endswith("went on\n") and ("non-free" in said) != on_offer
    assert ("libttspico-utils" in (tmp_path / "packages").read_text()) == on_offer
