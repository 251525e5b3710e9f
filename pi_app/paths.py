"""Where the box's own files and the players' files live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the assets inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"

APPLIANCE_SETTINGS = Path("/etc/tablemate/settings.toml")
APPLIANCE_STATE = Path("/var/lib/tablemate")


def _user_folder(variable: str, fallback: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / fallback) / "tablemate"


def default_state_dir() -> Path:
    """The installed box's folder if there is one, else the user's own."""
    if APPLIANCE_STATE.is_dir():
        return APPLIANCE_STATE
    return _user_folder("XDG_STATE_HOME", ".local/state")


def default_settings_file() -> Path | None:
    own = _user_folder("XDG_CONFIG_HOME", ".config") / "settings.toml"
    return next((path for path in (own, APPLIANCE_SETTINGS) if path.exists()), None)
