"""The ladder of MFDs. A place is an index into it, and a step moves one place."""

from typing import Literal

Mfd = Literal["2", "3/2", "1", "3/4", "1/2", "1/4", "1/10"]

NAMES: tuple[Mfd, ...] = ("2", "3/2", "1", "3/4", "1/2", "1/4", "1/10")
_FRACTIONS = ((2, 1), (3, 2), (1, 1), (3, 4), (1, 2), (1, 4), (1, 10))
NORMAL, THREE_QUARTERS, HALF, HARDEST = 2, 3, 4, 6
ALWAYS_UP_TO, NEVER_FROM = 5, 96


def name(place: int) -> str:
    return "harder than 1/10" if place > HARDEST else NAMES[max(0, place)]


def target(base: int, place: int, flat: int = 0) -> int:
    """The number to roll at or under. Past the end of the ladder, only a critical succeeds."""
    if place > HARDEST:
        return ALWAYS_UP_TO
    times, over = _FRACTIONS[max(0, place)]
    return base * times // over + flat


def highest_success(needed: int) -> int:
    """The highest d100 that succeeds, once natural successes and failures are allowed for."""
    return max(ALWAYS_UP_TO, min(NEVER_FROM - 1, needed))


def rungs(base: int, steps: int, flat: int) -> list[int]:
    """The highest d100 that meets each MFD, for somebody whose injuries add `steps`."""
    return [highest_success(target(base, place + steps, flat)) for place in range(HARDEST + 1)]


def hardest_met(roll: int, highest: list[int]) -> int:
    """The place of the hardest MFD that a roll meets, or -1 if it meets none."""
    return max((place for place, most in enumerate(highest) if roll <= most), default=-1)
