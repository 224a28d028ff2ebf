"""What a command costs in a long fight beside a short one, and how soon `--help` appears.

Run it alone with `python benchmarks/saves.py`.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from hexfire import Fight, IllegalAction
from hexfire.files import encounter
from hexfire.session.session import Session

HEXFIRE = [sys.executable, "-m", "hexfire"]


def long_fight(path: Path, steps: int) -> Path:
    """The water tower, with attacks and ended turns in equal parts, and nobody dying."""
    with closing(Session.create(encounter.locate("water-tower"), path, seed=1)) as session:
        with session.as_one():
            for name in session.state().turns.order:
                session.run("set", {"who": name, "figures": {"max_hp": 900_000, "hp": 900_000}})
            while session.save.head < steps - 1:
                try:
                    session.run("attack", {"who": "Mari", "target": "Raider 1"}, override=True)
                except IllegalAction:  # a fumble has cost her the weapon
                    session.run("note", {"text": "No shot."})
                session.run("end-turn", {})
        return path


def medians(works: list[Callable[[], object]], repeats: int) -> list[float]:
    """Seconds for each. They take turns, so that a busy machine slows all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def process(*command: object) -> Callable[[], object]:
    return lambda: subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def ratio(seconds: list[float]) -> str:
    return f"{seconds[0] / seconds[1]:.2f} ({seconds[0] * 1000:.1f} ms to {seconds[1] * 1000:.1f})"


def measure() -> list[tuple[str, str, str]]:
    """Rows of the work, the measured ratio and the goal."""
    with tempfile.TemporaryDirectory() as folder:
        saves = [long_fight(Path(folder, f"{n}.hexfire"), n) for n in (10_000, 100)]
        with Fight.open(saves[0]) as long, Fight.open(saves[1]) as short:
            held = medians(
                [lambda f=f: f.attack("Zoë", "Raider 2", override=True) for f in (long, short)], 51
            )
        attack = ("Doc Ayo", "Raider 3", "--override")
        whole = medians([process(*HEXFIRE, "attack", save, *attack) for save in saves], 15)
    helped = medians([process(*HEXFIRE, "--help"), process(sys.executable, "-c", "pass")], 21)
    return [
        ("An attack after 10,000 steps, to one after 100: open save", ratio(held), "at most 2"),
        ("The same as a whole run of hexfire", ratio(whole), "at most 2"),
        ("hexfire --help, to bare Python", ratio(helped), "under 300 ms"),
    ]


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=" | ")
