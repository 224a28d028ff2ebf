"""Runs Python in the checkout's private virtual environment, making it first if need be.

    bootstrap.py run|dev [ARGUMENTS FOR PYTHON]

`dev` installs the development tools too. This file must parse in any Python 3.6 or later, so that
one that is too old gets a message.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv-hexfire"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed"


def fingerprint():
    """The path counts too: an editable install does not survive a move of the checkout."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", "constraints.txt"):
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def succeeds(*command, quiet=False):
    """Its output goes to standard error, which keeps `--json` clean on a first run."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        status = subprocess.call(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    except OSError:
        return False
    return status == 0


def install(level):
    stamp = fingerprint()
    installed = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if installed in (f"{stamp} {level}", f"{stamp} dev"):
        return
    print(f"Installing into {VENV.name}. Later runs start at once.", file=sys.stderr, flush=True)
    usable = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not usable and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(
            "The virtual environment could not be made. "
            "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )
    STAMP.unlink(missing_ok=True)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "-c", "constraints.txt", "-e", ".[dev]" if level == "dev" else "."):
        sys.exit("The install failed, for the reason above. It needs a network the first time.")
    STAMP.write_text(f"{stamp} {level}")


def main(level, *arguments):
    if sys.version_info < OLDEST:
        sys.exit(
            f"Hexfire needs Python {OLDEST[0]}.{OLDEST[1]} or later, and this is "
            f"{sys.version.split()[0]}. Get a newer one from https://www.python.org/downloads/"
        )
    install(level)
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the child as well, and is the child's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(*sys.argv[1:])
