from pi_app import paths


def test_the_users_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "APPLIANCE_STATE", tmp_path / "none")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    own = tmp_path / ".config/tablemate/settings.toml"
    own.parent.mkdir(parents=True)
    own.touch()
    assert paths.default_settings_file() == own
    assert paths.default_state_dir() == tmp_path / ".local/state/tablemate"


def test_a_settings_folder_that_cannot_be_entered_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "APPLIANCE_SETTINGS", tmp_path / "none")
    # Permissions do not stop root; a name that is too long stops everyone.
    monkeypatch.setenv("XDG_CONFIG_HOME", "/" + "x" * 300)
    assert paths.default_settings_file() is None
