"""The command on a real pseudo-terminal."""

import os
import re
import select
import struct
import subprocess
import time

import pytest

from tests.core.support import HEXFIRE

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")
_PATIENCE = 60


class Terminal:
    def __init__(self, *words, columns=80):
        termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
        import fcntl

        self._end, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, columns, 0, 0))
        settings = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        settings |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(
            [*HEXFIRE, *map(str, words)], stdin=theirs, stdout=theirs, stderr=theirs, env=settings
        )
        os.close(theirs)
        self._bytes, self._read_to = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        self.process.kill()
        self.process.wait()
        os.close(self._end)

    @property
    def text(self):
        return _ESCAPES.sub("", self._bytes.decode(errors="ignore"))

    def expect(self, wanted):
        """Wait for this, after whatever was last waited for."""
        self._wait(lambda: wanted in self.text[self._read_to :], wanted)
        self._read_to = self.text.index(wanted, self._read_to) + len(wanted)

    def press(self, keys):
        """Keys wait for the prompt, which turns bracketed paste on while it is reading."""
        self._wait(
            lambda: self._bytes.rfind(b"\x1b[?2004h") > self._bytes.rfind(b"\x1b[?2004l"),
            "a prompt",
        )
        os.write(self._end, keys.encode())

    def enter(self, line, until):
        self.press(f"{line}\r")
        self.expect(until)

    def finish(self):
        while self._read(time.monotonic() + _PATIENCE):
            pass
        return self.process.wait(_PATIENCE)

    def _wait(self, arrived, what):
        deadline = time.monotonic() + _PATIENCE
        while not arrived():
            assert self._read(deadline), f"Never saw {what!r} in:\n{self.text}"

    def _read(self, deadline):
        if not select.select([self._end], [], [], max(0, deadline - time.monotonic()))[0]:
            return False
        try:
            more = os.read(self._end, 65536)
        except OSError:  # the other end has closed
            return False
        self._bytes += more
        return bool(more)
