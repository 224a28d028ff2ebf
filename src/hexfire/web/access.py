"""Who may come to the table. Each link holds a token, and the tokens outlive the server."""

import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from hexfire.errors import IllegalAction, SaveError
from hexfire.store.database import explained

Role = Literal["gm", "player", "watcher"]

_FORMAT = 1
_FILE = "table.json"
_MOST_PLAYERS = 100


def _token() -> str:
    return secrets.token_urlsafe(18)


class Keys(Struct):
    format: int = _FORMAT
    gm: str = field(default_factory=_token)
    join: str = field(default_factory=_token)
    watch: str = field(default_factory=_token)
    players: dict[str, list[str]] = {}  # each token's characters
    shown: str | None = None  # the fight that players see


def same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


class Access:
    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE
        self._lock = threading.Lock()
        with explained(str(self._path)):
            folder.mkdir(parents=True, exist_ok=True)
            stored = self._path.read_bytes() if self._path.exists() else None
        try:
            self.keys = Keys() if stored is None else msgspec.json.decode(stored, type=Keys)
        except msgspec.DecodeError:
            raise SaveError(f"{self._path} is damaged. Delete it to get new links.") from None
        if self.keys.format > _FORMAT:
            raise SaveError(f"{self._path} was written by a newer Hexfire. Upgrade to use it.")
        if stored is None:
            self._write(self.keys)

    def role(self, token: str) -> Role | None:
        if same(token, self.keys.gm):
            return "gm"
        if same(token, self.keys.watch):
            return "watcher"
        return "player" if any(same(token, known) for known in self.keys.players) else None

    def taken(self) -> set[str]:
        return {name for names in self.keys.players.values() for name in names}

    def admit(self) -> str:
        """A token for a new player. When the table is full, one who took nobody makes way."""
        with self._changing() as keys:
            if len(keys.players) >= _MOST_PLAYERS:
                idle = next((token for token, names in keys.players.items() if not names), None)
                if idle is None:
                    raise IllegalAction(f"The table is at its limit of {_MOST_PLAYERS} players.")
                del keys.players[idle]
            keys.players[token := _token()] = []
        return token

    def claim(self, token: str, name: str) -> None:
        with self._changing() as keys:
            if name in self.taken() and name not in keys.players[token]:
                raise IllegalAction(f"Somebody has {name} already. The GM can release them.")
            keys.players[token] = list(dict.fromkeys([*keys.players[token], name]))

    def relabel(self, old: str, new: str | None) -> None:
        """A character has been renamed, or (with None) is free for anybody to take."""
        with self._changing() as keys:
            for token, names in keys.players.items():
                keys.players[token] = [kept for n in names if (kept := new if n == old else n)]

    def show(self, fight: str | None) -> None:
        with self._changing() as keys:
            keys.shown = fight

    def renew(self) -> None:
        """Shut out every player and watcher, and make new links for them."""
        with self._changing() as keys:
            keys.join, keys.watch, keys.players = _token(), _token(), {}

    @contextmanager
    def _changing(self) -> Iterator[Keys]:
        with self._lock:
            keys = msgspec.json.decode(msgspec.json.encode(self.keys), type=Keys)
            yield keys
            self._write(keys)
            self.keys = keys

    def _write(self, keys: Keys) -> None:
        draft = self._path.with_name(f".{_token()}.tmp")
        with explained(str(self._path)):
            try:
                with open(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                    file.write(msgspec.json.encode(keys))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)
