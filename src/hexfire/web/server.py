"""Putting the routes together, and running them."""

import asyncio
import mimetypes
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from hexfire.web import rendering
from hexfire.web.guard import Guard
from hexfire.web.routes import api, attack, dialogs, files, pages, players, stream
from hexfire.web.table import Table

_POLL_SECONDS = 0.2


def application(table: Table) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it registered as plain text
    groups = (api, stream, pages, players, attack, dialogs, files)
    static = Mount("/static", StaticFiles(packages=[("hexfire.web", "static")]))
    app = Starlette(
        routes=[*(each for group in groups for each in group.ROUTES), static],
        exception_handlers={404: _lost},
    )
    app.state.table = table
    return Guard(app, table.network)


def _lost(request: Request, error: Exception) -> Response:
    text = "Players: scan the code on the GM's screen. GM: open the link that Hexfire printed."
    return HTMLResponse(rendering.render("notice.html", text=text), 404)


class Server(uvicorn.Server):
    """Serves on loopback, and on the local network's addresses as they are opened."""

    def __init__(self, table: Table) -> None:
        config = uvicorn.Config(
            application(table),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._table = table
        self._opened: list[socket.socket] = []
        self._others: list[_Other] = []
        table.network.serve_on = self._opened.extend

    def serve_until_stopped(self) -> None:
        try:
            asyncio.run(self._serve_all())
        finally:
            self._table.close()

    def stop(self) -> None:
        self._table.closing = True
        for server in (self, *self._others):
            server.should_exit = True
        for listener in list(self._table.listeners):
            listener.nudge()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.stop()

    async def _serve_all(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            main = tasks.create_task(self.serve([self._table.network.loopback]))
            while not main.done() and not self.should_exit:
                while self._opened:
                    self._others.append(other := _Other(self.config))
                    tasks.create_task(other.serve([self._opened.pop()]))
                await asyncio.sleep(_POLL_SECONDS)
                await run_in_threadpool(self._table.catch_up)
            self.stop()


class _Other(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they are the first server's to catch
