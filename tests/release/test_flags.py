"""The release's flags."""

import pytest

from pi_app.cli import main

PLAY = "--config f --state-dir d --windowed --game wombat --players 5 --advanced"


@pytest.mark.parametrize(
    "command",
    [
        f"run {PLAY} --boot",
        f"simulate - {PLAY} --game watndat --size 480x320 --seed 3",
        "doctor --config f --state-dir d",
        "history --state-dir d --json",
        "history --csv",
        "voice de --state-dir d",
    ],
)
def test_every_flag_is_understood(command, capsys):
    """One unknown flag keeps the command from running, and must be the only complaint."""
    assert main([*command.split(), "--unheard-of"]) == 2
    complaint = capsys.readouterr().err
    assert "--unheard-of" in complaint
    assert not [word for word in command.split() if word.startswith("--") and word in complaint]
