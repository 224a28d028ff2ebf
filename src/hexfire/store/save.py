"""A save's contents: the present state as records, and for each step the records it touched."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hexfire.fight.history import Pending, Step
from hexfire.store import database

T = TypeVar("T")

Records = dict[str, bytes]
_Changes = dict[str, tuple[msgspec.Raw, msgspec.Raw]]  # before and after; null for no record
_ABSENT = b"null"
_PAGE = 64


class Save:
    """Read inside `reading` or `writing`. Either may be nested in `writing`."""

    def __init__(self, connection: sqlite3.Connection, label: str) -> None:
        self.label = label
        self.rules = self.seed = ""
        self.head = 0
        self.revision = -1
        self.records: Records = {}
        self.pending: Pending | None = None
        self._db = connection

    @classmethod
    def open(cls, path: Path, *, thorough: bool = True) -> "Save":
        return cls(database.connect(path, thorough=thorough), str(path))

    @classmethod
    def in_memory(cls, rules: str, seed: int, records: Records, first: Step) -> "Save":
        save = cls(database.in_memory(), "The fight")
        save._db.execute("INSERT INTO fight VALUES (?, ?, 0, 0, NULL)", (rules, str(seed)))
        save._db.execute("INSERT INTO steps VALUES (0, ?, ?)", (_pack(first), _pack({})))
        with save.writing():
            save._put(records)
        return save

    def write_out(self, path: Path, *, overwrite: bool) -> None:
        database.write_out(self._db, path, overwrite=overwrite)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes the lock before reading, so that no other process's write can be lost."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    def append(self, step: Step, records: Records) -> None:
        """Make `records` the state. Whatever had been undone can no longer be redone."""
        keys = sorted(k for k in {*self.records, *records} if self.records.get(k) != records.get(k))
        changes = {
            key: (
                msgspec.Raw(self.records.get(key, _ABSENT)),
                msgspec.Raw(records.get(key, _ABSENT)),
            )
            for key in keys
        }
        self._db.execute("DELETE FROM steps WHERE number > ?", (self.head,))
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?)", (step.number, _pack(step), _pack(changes))
        )
        self._put({key: records.get(key, _ABSENT) for key in keys})
        self._advance(step.number, None)

    def hold(self, pending: Pending | None) -> None:
        self._advance(self.head, pending)

    def undo(self) -> Step:
        step, changes = self._step(self.head)
        self._put({key: bytes(before) for key, (before, _) in changes.items()})
        self._advance(self.head - 1, None)
        return step

    def redo(self) -> Step:
        step, changes = self._step(self.head + 1)
        self._put({key: bytes(after) for key, (_, after) in changes.items()})
        self._advance(self.head + 1, None)
        return step

    def can_redo(self) -> bool:
        return bool(self._one("SELECT 1 FROM steps WHERE number = ?", self.head + 1))

    def records_before(self, number: int) -> Records:
        records = dict(self.records)
        for each in range(self.head, number - 1, -1):
            records |= {key: bytes(before) for key, (before, _) in self._step(each)[1].items()}
        return {key: value for key, value in records.items() if value != _ABSENT}

    def steps(self) -> Iterator[Step]:
        """The steps in force, the latest first."""
        for top in range(self.head, -1, -_PAGE):
            query = "SELECT step FROM steps WHERE number BETWEEN ? AND ? ORDER BY number DESC"
            for (blob,) in self._db.execute(query, (top - _PAGE + 1, top)).fetchall():
                yield self._unpack(blob, Step)

    def first_sight_of(self, request: str) -> bool:
        return (
            self._db.execute("INSERT OR IGNORE INTO requests VALUES (?)", (request,)).rowcount == 1
        )

    def put_picture(self, media_type: str, data: bytes) -> str:
        name = hashlib.sha256(data).hexdigest()[:32]
        self._db.execute(
            "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (name, media_type, data)
        )
        return name

    def picture(self, name: str) -> tuple[str, bytes] | None:
        found = self._one("SELECT media_type, data FROM pictures WHERE id = ?", name)
        return (found[0], found[1]) if found else None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with database.explained(self.label):
            if self._db.in_transaction:
                yield
                return
            self._db.execute(begin)
            written = self._db.total_changes
            try:
                self._refresh()
                yield
                self._db.execute("COMMIT")
            except BaseException:
                if self._db.total_changes != written:
                    self.revision = -1  # what is held in memory never reached the disk
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
                raise

    def _refresh(self) -> None:
        row = self._one("SELECT rules, seed, head, revision, pending FROM fight")
        if not row or tuple(map(type, row[:4])) != (str, str, int, int):
            raise database.damaged(self.label)
        if row[3] != self.revision:
            if row[3] < 0 or not self._one("SELECT 1 FROM steps WHERE number = ?", row[2]):
                raise database.damaged(self.label)
            stored = self._db.execute("SELECT key, value FROM records").fetchall()
            self.records = {key: self._inflate(value) for key, value in stored}
            self.pending = None if row[4] is None else self._unpack(row[4], Pending)
            self.rules, self.seed, self.head, self.revision = row[:4]

    def _put(self, records: Records) -> None:
        for key, value in records.items():
            if value == _ABSENT:
                self._db.execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                self._db.execute("REPLACE INTO records VALUES (?, ?)", (key, zlib.compress(value)))
        self.records = {k: v for k, v in (self.records | records).items() if v != _ABSENT}

    def _advance(self, head: int, pending: Pending | None) -> None:
        row = head, self.revision + 1, pending and _pack(pending)
        self._db.execute("UPDATE fight SET head = ?, revision = ?, pending = ?", row)
        self.head, self.revision, self.pending = head, self.revision + 1, pending

    def _step(self, number: int) -> tuple[Step, _Changes]:
        row = self._one("SELECT step, changes FROM steps WHERE number = ?", number)
        if not row:
            raise database.damaged(self.label)
        return self._unpack(row[0], Step), self._unpack(row[1], _Changes)

    def _one(self, query: str, *values: object) -> Any:
        return self._db.execute(query, values).fetchone()

    def _inflate(self, blob: bytes) -> bytes:
        # Compressing every blob gives each a checksum too.
        try:
            return zlib.decompress(blob)
        except (zlib.error, TypeError):
            raise database.damaged(self.label) from None

    def _unpack(self, blob: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self._inflate(blob), type=kind)
        except msgspec.DecodeError:
            raise database.damaged(self.label) from None


def _pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))
