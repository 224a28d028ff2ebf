"""The whole table: the saves folder, the fights that are open, and who is let in."""

import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from hexfire.errors import HexfireError, InputError
from hexfire.names import quoted
from hexfire.session import opening
from hexfire.session.session import Session
from hexfire.store.database import explained
from hexfire.web.access import Access
from hexfire.web.network import Network
from hexfire.web.room import Listener, Room


class Listed(Struct):
    name: str
    changed: datetime
    title: str = ""
    game: str = ""
    status: str = ""
    trouble: str = ""


class Table:
    def __init__(self, folder: Path, network: Network, given: Path | None = None) -> None:
        """`given` is a save named on the command line, which may lie outside the folder."""
        self.folder, self.network, self.access = folder, network, Access(folder)
        self.listeners: set[Listener] = set()
        self.closing = False
        self._given = given and given.resolve()
        self._rooms: dict[str, Room] = {}
        self._lock = threading.RLock()

    def name_of(self, path: Path) -> str:
        """What a link calls a save. No name in the folder can hold a slash."""
        inside = path.resolve().parent == self.folder.resolve() and path.suffix == opening.SUFFIX
        return path.stem if inside else f"/{path.name}"

    def paths(self) -> dict[str, Path]:
        """Requests choose among these by name, so that no request ever spells a path."""
        found = [p for p in self.folder.glob(f"*{opening.SUFFIX}") if not p.is_symlink()]
        return {self.name_of(path): path for path in (*found, self._given) if path}

    def room(self, name: str) -> Room:
        with self._lock:
            if name not in self._rooms:
                if name not in (paths := self.paths()):
                    raise InputError(f"There is no fight called {quoted(name)}.")
                self._rooms[name] = Room(Session.open(paths[name]), self.access.taken)
            return self._rooms[name]

    def shown(self) -> str | None:
        name = self.access.keys.shown
        return name if name and (name in self._rooms or name in self.paths()) else None

    def keep(self, session: Session) -> str:
        """Give a fight that was made in memory a save in the folder, and return its name."""
        with self._lock:
            path = opening.free_path(session.state().settings.title, self.folder)
            self._rooms[path.stem] = Room(session.stored_at(path), self.access.taken)
            return path.stem

    def discard(self, name: str) -> None:
        """Move a save into the folder's `deleted`, from where it can still be fetched by hand."""
        with self._lock:
            path = self.paths().get(name)
            if path is None or name.startswith("/"):
                raise InputError(f"There is no fight called {quoted(name)} in the saves folder.")
            if room := self._rooms.pop(name, None):
                room.close()
            with explained(str(path)):
                path.rename(opening.free_path(name, self.folder / "deleted"))
        if self.access.keys.shown == name:
            self.access.show(None)
        self.access_changed()

    def listing(self) -> list[Listed]:
        return sorted(self._listed(), key=lambda each: each.changed, reverse=True)

    def access_changed(self) -> None:
        for room in list(self._rooms.values()):
            room.publish()
        for listener in list(self.listeners):
            listener.nudge()

    def catalogue_changed(self) -> None:
        for room in list(self._rooms.values()):
            room.redraw()

    def catch_up(self) -> None:
        """Look for writes by the command. A save that is busy now is looked at again later."""
        for room in list(self._rooms.values()):
            if room.watched:
                with suppress(HexfireError):
                    room.catch_up()

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()

    def _listed(self) -> Iterator[Listed]:
        for name, path in self.paths().items():
            with suppress(OSError):
                listed = Listed(name, datetime.fromtimestamp(path.stat().st_mtime))
                try:
                    with closing(Session.open(path, thorough=False)) as session:
                        state = session.state()
                        listed.title, listed.game = state.settings.title, session.rules.title
                        status = (
                            f"round {state.turns.round}" if state.turns.started else "not begun"
                        )
                        listed.status = f"{won} won" if (won := state.winner()) else status
                except HexfireError as error:
                    listed.trouble = str(error)
                yield listed
