import json
import time
from contextlib import closing

import pytest

from pi_app.commands.cli import main
from pi_app.hardware import system_clock
from pi_app.model.records import Result
from pi_app.storage.store import SqliteStore
from tests.storage.helpers import finish

NOW, A_WEEK_AGO, JUST_BOOTED = 1_800_000_000, 1_799_395_200, 40


@pytest.mark.parametrize(
    ("system", "battery", "synchronised", "date"),
    [
        (NOW, None, True, NOW),
        (NOW, NOW + 1, False, NOW),
        (A_WEEK_AGO, None, False, None),
        (A_WEEK_AGO, JUST_BOOTED, False, None),
        (JUST_BOOTED, JUST_BOOTED, False, None),
    ],
)
def test_a_date_needs_a_time_server_or_a_battery(
    tmp_path, monkeypatch, system, battery, synchronised, date
):
    if battery is not None:
        (tmp_path / "since_epoch").write_text(f"{battery}\n")
    monkeypatch.setattr(system_clock, "BATTERY_CLOCK", tmp_path / "since_epoch")
    monkeypatch.setattr(system_clock, "is_synchronised", lambda: synchronised)
    monkeypatch.setattr(time, "time", lambda: system)
    assert system_clock.CheckedClock().date() == date


@pytest.mark.parametrize("date", [None, JUST_BOOTED])
def test_a_game_without_a_date_is_exported_with_none(tmp_path, capsys, date):
    with closing(SqliteStore(tmp_path, lambda event: None, lambda: date)) as store:
        finish(store, 1, Result("watndat", ("Ada",), (1,), (2,)))

    def history(*form):
        main(["history", *form, "--state-dir", str(tmp_path)])
        return capsys.readouterr().out

    assert json.loads(history("--json"))[0]["date"] is None
    assert history("--csv").splitlines()[1] == "1,,watndat,1,Ada,2,yes,,"
    assert history().splitlines()[-1].split() == ["1", "Wat'n", "dat!?", "Ada", "won", "with", "2"]
