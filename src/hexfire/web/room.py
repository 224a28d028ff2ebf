"""One open fight, and the screens that are watching it."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hexfire.fight.view import Viewer
from hexfire.session.session import Session
from hexfire.web.panels import Moment, Screen
from hexfire.web.simulation import Simulation

_MOST_VERSIONS = 1000


class Listener:
    """A connected screen. It is sent only the panels that differ from those that it has."""

    def __init__(self, viewer: Viewer, screen: Screen) -> None:
        self.viewer, self.screen = viewer, screen
        self.wake = asyncio.Event()
        self.closed = False
        self._loop = asyncio.get_running_loop()
        self._latest: tuple[str, dict[str, str]] = "", {}
        self._sent: tuple[str, dict[str, str]] = "", {}

    def offer(self, version: str, panels: dict[str, str]) -> None:
        """From any thread."""
        if (version, panels) != self._latest:
            self._latest = version, panels
            self.nudge()

    def nudge(self) -> None:
        self._loop.call_soon_threadsafe(self.wake.set)

    def news(self) -> dict[str, object] | None:
        (had, held), self._sent = self._sent, self._latest
        version, panels = self._sent
        changed = {name: html for name, html in panels.items() if held.get(name) != html}
        return {"version": version, "panels": changed} if changed or version != had else None


class Room:
    def __init__(self, session: Session, taken: Callable[[], set[str]]) -> None:
        self.rules = session.rules
        self.simulation: Simulation | None = None
        self._session, self._taken = session, taken
        self._lock = threading.RLock()
        self._revision = -1
        self._moments: dict[bool, Moment] = {}
        self._versions: dict[Viewer, tuple[bytes, str]] = {}
        self._listeners: set[Listener] = set()

    @contextmanager
    def using(self) -> Iterator[Session]:
        """The session, for this thread alone. Afterwards every screen gets what has changed."""
        with self._lock:
            try:
                yield self._session
            finally:
                self.catch_up()

    def catch_up(self) -> None:
        """Notice any change to the save, whoever made it."""
        with self._lock, self._session.save.reading():
            if self._session.save.revision != self._revision:
                self._revision, self._moments = self._session.save.revision, {}
                for viewer in self._versions:
                    self._version(viewer)
                self.publish()

    def version(self, viewer: Viewer) -> str:
        """An opaque token that changes when this viewer's view does, and never comes back."""
        with self._lock, self._session.save.reading():
            self.catch_up()
            return self._version(viewer)

    def moment(self, viewer: Viewer) -> Moment:
        with self._lock, self._session.save.reading():
            self.catch_up()
            return self._moment(viewer)

    def listen(self, listener: Listener) -> None:
        with self._lock, self._session.save.reading():
            self.catch_up()
            self._listeners = self._listeners | {listener}
            self._offer(listener)

    def publish(self) -> None:
        with self._lock, self._session.save.reading():
            self._listeners = {each for each in self._listeners if not each.closed}
            for listener in self._listeners:
                self._offer(listener)

    def redraw(self) -> None:
        """Something outside the save has changed that the panels show."""
        with self._lock:
            self._revision = -1
            self.catch_up()

    @property
    def watched(self) -> bool:
        return any(not listener.closed for listener in self._listeners)

    def close(self) -> None:
        if self.simulation:
            self.simulation.stop()
        with self._lock:
            self._listeners = set()
            self._session.close()

    def _offer(self, listener: Listener) -> None:
        viewer = listener.viewer
        panels = self._moment(viewer).panels(viewer, listener.screen, self._taken())
        listener.offer(self._version(viewer), panels)

    def _moment(self, viewer: Viewer) -> Moment:
        if viewer.gm not in self._moments:
            self._moments[viewer.gm] = Moment(self._session, gm=viewer.gm)
        return self._moments[viewer.gm]

    def _version(self, viewer: Viewer) -> str:
        digest = str(self._revision).encode() if viewer.gm else self._moment(viewer).digest(viewer)
        known = self._versions.get(viewer)
        if known is None and len(self._versions) >= _MOST_VERSIONS:
            self._versions = {}
        if known is None or known[0] != digest:
            known = self._versions[viewer] = digest, secrets.token_urlsafe(9)
        return known[1]
