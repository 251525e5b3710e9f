"""The first copy: SQLite. Each row has a checksum, because SQLite does not notice changed text."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, Struct

from pi_app.core.evening.people import People
from pi_app.model.records import EarlierGame, Finished, Memory, Progress, Step
from pi_app.storage import connections
from pi_app.storage.changes import FORMAT, Change, DamagedError, NewerDataError, paced
from pi_app.storage.connections import closed_on_error, explained
from pi_app.storage.folder import DATABASE
from pi_app.storage.hall import Totals, as_known

T = TypeVar("T")

# Entry N takes a database from format N to N + 1. A new database goes through them all.
MIGRATIONS = (
    """
    CREATE TABLE box (key TEXT PRIMARY KEY, crc INTEGER, json TEXT);
    CREATE TABLE steps (key INTEGER PRIMARY KEY, crc INTEGER, json TEXT);
    CREATE TABLE games (key INTEGER PRIMARY KEY, crc INTEGER, json TEXT);
    """,
    # Format 2 has the same tables. `upgrade.py` fills in the people when the rows are read.
    "",
)
# A higher format number is taken to be damage, and not a newer version.
_LAST_FORMAT = 9999


class Head(Struct):
    revision: int = 0
    table: Progress | None = None
    last_number: int = 0
    # How many finished games are stored, so that a lost row is noticed.
    games: int = 0
    # The keys of the games that were put away, each of which has a row in `box`.
    put_away: tuple[int, ...] = ()


def _row_of(put_away: int) -> bytes:
    return b"put-away-%d" % put_away


def _checksum(key: int | bytes, body: bytes) -> int:
    return zlib.crc32(body, key if isinstance(key, int) else zlib.crc32(key))


def _decode(row: Any, kind: type[T]) -> T:
    key, crc, body = row
    with suppress(TypeError, msgspec.DecodeError):
        if crc == _checksum(key, body):
            return msgspec.json.decode(body, type=kind)
    raise DamagedError(f"{DATABASE} has a damaged row")


class Database:
    """Methods raise DamagedError or OSError, never SQLite's own errors."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self._folder = folder
        self._connection = connection
        self.head = Head()

    @classmethod
    def read_only(cls, folder: Path) -> "Database":
        """The database as it is at this moment, whatever a running box writes later."""
        with explained(folder):
            database = cls(folder, connections.for_reading(folder))
        with closed_on_error(database.close):
            # Each page is read once, so a cache would only take memory.
            database._run("PRAGMA cache_size = 16")
            database._run("BEGIN")
            database._version()
            database.head = database._get(b"head", Head)
        return database

    @classmethod
    def writable(cls, path: Path, *, new: bool = False) -> "Database":
        with explained(path.parent):
            database = cls(path.parent, connections.for_writing(path))
        with closed_on_error(database.close):
            database._migrate(0 if new else database._version())
            if new:
                database._put("box", [(b"memory", Memory()), (b"tally", Totals())])
            else:
                database.head = database._get(b"head", Head)
        return database

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._connection.close()

    def checkpoint(self) -> None:
        """Writes the WAL into the database.

        Closing does that too, but reports no error if the disk is full.
        """
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def _run(self, statement: str, *values: object) -> list[Any]:
        with explained(self._folder):
            return self._connection.execute(statement, values).fetchall()

    def _rows(self, table: str, rest: str = "", *values: object) -> Iterator[Any]:
        with explained(self._folder):
            cursor = self._connection.execute(f"SELECT key, crc, json FROM {table} {rest}", values)
            while rows := cursor.fetchmany(50):
                yield from rows

    def _get(self, key: bytes, kind: type[T]) -> T:
        for row in self._rows("box", "WHERE key = ?", key.decode()):
            return _decode(row, kind)
        raise DamagedError(f"{DATABASE} has lost its {key.decode()}")

    def _put(self, table: str, records: Iterable[tuple[int | bytes, Struct]]) -> None:
        for key, record in paced(records):
            body = msgspec.json.encode(record)
            self._run(
                f"INSERT OR REPLACE INTO {table} VALUES (?, ?, CAST(? AS TEXT))",
                key if isinstance(key, int) else key.decode(),
                _checksum(key, body),
                body,
            )

    def _version(self) -> int:
        version: int = self._run("PRAGMA user_version")[0][0]
        if not 0 < version <= _LAST_FORMAT:
            raise DamagedError(f"{DATABASE} has no format number")
        if version > FORMAT:
            raise NewerDataError(version)
        return version

    def _migrate(self, version: int) -> None:
        for reached, script in enumerate(MIGRATIONS[version:], version + 1):
            with explained(self._folder):
                self._connection.executescript(
                    f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;"
                )

    def current(self) -> Change:
        """Everything but the finished games."""
        head = self.head
        steps = {row[0]: _decode(row, Step) for row in self._rows("steps")}
        if list(steps) != list(range(head.table.length if head.table else 0)):
            raise DamagedError(f"{DATABASE} has lost a step")
        current = Change(
            head.revision, self.memory(), head.table, steps, last_number=head.last_number
        )
        current.put_away = {key: self._get(_row_of(key), EarlierGame) for key in head.put_away}
        return current

    def game(self, number: int) -> Finished | None:
        rows = self._rows("games", "WHERE key = ?", number)
        return next((_decode(row, Finished) for row in rows), None)

    def memory(self) -> Memory:
        return self._get(b"memory", Memory)

    def totals(self) -> Totals:
        return self._get(b"tally", Totals)

    def games(self, after: int | None = None) -> Iterator[Finished]:
        """Oldest first."""
        count = 0
        for row in paced(self._rows("games", "WHERE key > ? ORDER BY key", after or -1)):
            count += 1
            yield _decode(row, Finished)
        if not after and count != self.head.games:
            raise DamagedError(f"{DATABASE} has lost a game")

    def latest(self, count: int) -> list[Finished]:
        rows = self._rows("games", "ORDER BY key DESC LIMIT ?", count)
        return [_decode(row, Finished) for row in rows]

    def verify(self) -> None:
        """Read every page and row."""
        if self._run("PRAGMA integrity_check(1)") != [(b"ok",)]:
            raise DamagedError(f"{DATABASE} fails SQLite's check")
        self.current()
        self.totals()
        for _ in self.games():
            pass

    def salvage(self) -> Change:
        """Whatever can still be read."""
        head = self.head
        found = Change(head.revision, table=head.table, last_number=head.last_number)
        with suppress(DamagedError):
            found.memory = self.memory()
        for key in head.put_away:
            with suppress(DamagedError):
                found.put_away[key] = self._get(_row_of(key), EarlierGame)
        found.steps.update(self._readable("steps", head.table.length if head.table else 0, Step))
        found.games.update(self._readable("games", head.last_number + 1, Finished))
        return found

    def _readable(self, table: str, count: int, kind: type[T]) -> Iterator[tuple[int, T]]:
        # Row by row, because a scan ends at the first bad page.
        for key in paced(range(count)):
            with suppress(DamagedError):
                for row in self._rows(table, "WHERE key = ?", key):
                    yield key, _decode(row, kind)

    def apply(self, change: Change) -> None:
        """Writes the whole change or nothing. After an error the database must be opened again."""
        head = self.head
        self._run("BEGIN IMMEDIATE")
        if change.memory:
            self._put("box", [(b"memory", change.memory)])
        if change.table is not UNSET:
            same = head.table and change.table and head.table.number == change.table.number
            head.table = change.table
            self._run(
                "DELETE FROM steps WHERE key >= ?", head.table.length if head.table and same else 0
            )
        self._put("steps", change.steps.items())
        for key in change.put_away:
            self._run("DELETE FROM box WHERE key = ?", _row_of(key).decode())
        added = change.restorable()
        self._put("box", ((_row_of(key), game) for key, game in added.items()))
        head.put_away = (*(key for key in head.put_away if key not in change.put_away), *added)
        head.revision = change.revision
        head.last_number = max(head.last_number, change.last_number)
        if change.games:
            self._apply_games(change)
        self._put("box", [(b"head", head)])
        self._run("COMMIT")

    def _apply_games(self, change: Change) -> None:
        head = self.head
        for number in paced(change.games):
            self._run("DELETE FROM games WHERE key = ?", number)
            head.games -= self._run("SELECT changes()")[0][0]
        finished = [(game.number, game) for game in change.finished()]
        self._put("games", finished)
        head.games += len(finished)
        # The newest game stays out of the totals, because undo can still take it back.
        totals, joined = self.totals(), People(self.memory()).joined
        counted = totals.games
        if stale := min(change.games) <= totals.through or totals.joined != joined:
            totals = Totals(joined=joined)
        for game in self.games(after=totals.through):
            if game.number < head.last_number:
                totals.add(as_known(game, head.table))
        if stale or totals.games != counted:
            self._put("box", [(b"tally", totals)])
