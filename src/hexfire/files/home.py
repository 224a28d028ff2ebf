"""Where Hexfire keeps a user's things."""

import os
from pathlib import Path


def folder() -> Path:
    if given := os.environ.get("HEXFIRE_HOME"):
        return Path(given)
    import platformdirs

    return platformdirs.user_data_path("hexfire", appauthor=False)


def saves() -> Path:
    return folder() / "saves"
