"""No stored value keeps the box from playing."""

import random
from contextlib import closing

import pytest
from msgspec import Raw, json
from msgspec.structs import replace

from pi_app.errors import UserError
from pi_app.model.phrases import MissingPhraseWarning, Phrase
from pi_app.model.records import Setup, Turn
from pi_app.reports.doctor.stored import check_stored
from pi_app.storage.store import SqliteStore
from tests.play.table import MemoryStore, Table, on_disk


def with_state(step, **fields):
    return replace(step, state=Raw(json.encode(json.decode(step.state) | fields)))


def stored(folder, memory=None, step=None, index=3, setup=None):
    with closing(on_disk(folder, "watndat")) as table:
        table.guess()
    with closing(SqliteStore(folder, lambda event: None)) as store:
        saved = store.saved
        store.remember(replace(saved.memory, **(memory or {})))
        progress = replace(saved.progress, setup=setup or saved.progress.setup)
        store.save(progress, {index: step(saved.steps[index])} if step else {})


@pytest.mark.parametrize(
    "spoilt",
    [
        {"memory": {"language": "tlh"}},
        {"memory": {"volume": 99, "seconds": {"watndat": -1}, "encoder": {"a": "turbo"}}},
        {"step": lambda step: replace(step, decision=Phrase("watndat.undo.bonus"))},
    ],
)
def test_the_game_goes_on_and_the_screen_and_the_doctor_say_so(tmp_path, spoilt):
    stored(tmp_path, **spoilt)
    with pytest.raises(UserError, match="this version does not know"):
        check_stored(tmp_path)
    with closing(on_disk(tmp_path)) as table:
        assert "another version" in table["notices"][-1]
        table.press("back")
        table.pick("seat-4")
        table.guess()
        table.expect(chips=[2, 1, 1, 2])
        table.power_cut()
        assert table.store.saved.memory.language == spoilt.get("memory", {}).get("language", "en")


@pytest.mark.parametrize(
    "spoilt",
    [
        {"step": lambda step: with_state(step, phase="bonus")},
        {"step": lambda step: with_state(step, plan=[])},
        {"step": lambda step: with_state(step, chips="many")},
        {"setup": Setup("chess", 2)},
        {"setup": Setup("watndat", 40)},
    ],
)
def test_a_game_that_cannot_be_played_is_set_aside_and_kept(tmp_path, spoilt):
    stored(tmp_path, **spoilt)
    with pytest.raises(UserError, match="the game on the table"):
        check_stored(tmp_path)
    with closing(on_disk(tmp_path)) as table:
        assert "set aside" in table["notices"][0]
        table.pick("watndat", "players-4", "start")
        table.guess()
        table.power_cut()
        table.expect(chips=[1, 1, 1, 0])
        assert [len(game.steps) for game in table.store.saved.put_away.values()] == [4]
    assert "1 set aside" in check_stored(tmp_path).text


def test_undo_stops_before_a_step_that_cannot_be_played(tmp_path):
    stored(tmp_path, step=lambda step: with_state(step, phase="bonus"), index=2)
    with closing(on_disk(tmp_path)) as table:
        table.press("back")
        table.expect(phase="ready", chips=[1, 1, 1, 0])
        assert "another version" in table["notices"][0]


def test_the_recap_shows_a_turn_that_it_has_no_words_for(tmp_path):
    stored(tmp_path, step=lambda step: replace(step, turn=Turn(1, "bonus")))
    with closing(on_disk(tmp_path)) as table:
        with pytest.warns(MissingPhraseWarning):
            table.menu("finish", "yes", "recap")
        assert table.look().stage.rows[0].text == "bonus"


@pytest.mark.parametrize("seed", range(60))
def test_whatever_a_stored_state_holds_the_box_starts(seed):
    dice, store = random.Random(seed), MemoryStore()
    table = Table(("watndat", "wombat")[seed % 2], store=store.open, options={"roles": "on"})
    for _ in range(dice.randrange(4)):
        table.big()
    for index, data in store._steps.items():
        step = json.decode(data)
        field = dice.choice([*step["state"], "looking", "clock", "paused"])
        odd = [0, -1, 99, "", "x", True, [], [0], [[]], {"total": 1, "left": -5, "since": 3}]
        step["state"][field] = dice.choice(odd)
        store._steps[index] = json.encode(step)
    table = Table(store=store.open)
    table.hold("menu", 2)
    table.expect(page="menu")
