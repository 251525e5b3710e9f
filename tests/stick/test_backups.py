import os
import shutil
from itertools import count
from pathlib import Path

from pi_app.app import restore_backup
from pi_app.storage.backup import restore_awaited
from pi_app.storage.folder import AWAITED_BACKUP

FORMAT_1 = Path(__file__).parents[1] / "release" / "format-1"


def test_the_fullest_is_offered_and_a_fresh_box_gets_the_same_history(home):
    for games in (2, 1):
        home.play(games)
        home.give()
    (home.folder / "backups/backup-002.tablemate").rename(home.folder / "backups/a.tablemate")
    other = home.other_box()
    assert other.take("keep")[0][2] == "3 games"
    assert other.games == []
    assert [row[2] for row in other.take("other", "other", "restore")[::2]] == [
        *("3 games", "2 games", "3 games")
    ]
    assert other.games == home.games


def test_what_a_restore_replaces_is_kept_and_can_be_restored(home):
    home.play(2)
    home.give()
    other = home.other_box()
    other.play(towers=0)
    own = other.games
    other.take("restore")
    assert other.games == home.games
    shutil.rmtree(home.folder)
    assert other.take("backups", "restore")[0][1].startswith("Before a restore")
    assert other.games == own


def test_a_damaged_backup_is_named_and_an_older_one_offered(home):
    for _ in range(2):
        home.play()
        home.give()
    newest = home.folder / "backups/backup-002.tablemate"
    newest.write_bytes(newest.read_bytes()[:-20])
    other = home.other_box()
    rows = other.take("restore")
    assert other.games == home.games[:1]
    assert ("backup-002.tablemate", "This backup is damaged.", "skipped") in rows


def test_a_store_of_the_first_release_moves_to_a_new_box(home):
    shutil.copytree(next(FORMAT_1.rglob("*.journal")).parent, home.state)
    home.give()
    other = home.other_box()
    other.take("accept", "restore")
    assert other.games == home.games != []
    assert other.now.memory.regulars == home.now.memory.regulars


def test_a_power_cut_at_any_sync_of_a_restore_leaves_one_store_or_the_other(home):
    home.play(2)
    home.give()
    other = home.other_box()
    other.play(towers=0)
    old, first = other.games, other.state
    for allowed in count():
        other.state, calls = shutil.copytree(first, first.with_name(f"try-{allowed}")), count()
        shutil.copy(home.folder / "backups/backup-001.tablemate", other.state / AWAITED_BACKUP)
        if not (child := os.fork()):
            os.fsync = lambda file, n=allowed, calls=calls: next(calls) < n or os._exit(9)
            restore_awaited(other.state)
            os._exit(0)
        cut = os.waitpid(child, 0)[1]
        assert other.games in (old, home.games)
        assert restore_backup(other.state) == []
        assert other.games == home.games
        other.take("backups", "restore")
        assert other.games == old
        if not cut:
            break
    assert allowed > 1
