"""The encounters that come with Hexfire."""

from importlib import resources

from hexfire import rules as games
from hexfire.names import pick


def encounters() -> dict[str, bytes]:
    """Each file's contents, by its name."""
    found = {}
    for game in games.GAMES:
        folder = resources.files("hexfire.rules") / game / "data" / "encounters"
        for file in sorted(folder.iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml"):
                found[file.name.removesuffix(".toml")] = file.read_bytes()
    return found


def encounter(name: str) -> bytes:
    every = encounters()
    return every[pick(name, every, "bundled encounter")]
