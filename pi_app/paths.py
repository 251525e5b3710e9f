"""Where the box's own files and the players' files live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the assets inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"

# The commented settings file, which the installer and a stick both get.
SETTINGS_TEMPLATE = (
    ASSETS if ASSETS.parent == _PACKAGE else ASSETS.parent / "systemd"
) / "settings.toml"

APPLIANCE_SETTINGS = Path("/etc/tablemate/settings.toml")
APPLIANCE_STATE = Path("/var/lib/tablemate")


def _user_folders() -> tuple[Path, Path]:
    """For state and for settings. The service names both itself, and never loads this."""
    from platformdirs.unix import Unix

    # On macOS too, so that one manual fits every computer.
    folders = Unix("tablemate")
    return folders.user_state_path, folders.user_config_path


def default_state_dir() -> Path:
    """The installed box's folder if there is one, else the user's own."""
    if APPLIANCE_STATE.is_dir():
        return APPLIANCE_STATE
    return _user_folders()[0]


def default_settings_file() -> Path | None:
    own = _user_folders()[1] / "settings.toml"
    # Path.exists() raises in a folder that may not be entered.
    return next((path for path in (own, APPLIANCE_SETTINGS) if os.access(path, os.F_OK)), None)
