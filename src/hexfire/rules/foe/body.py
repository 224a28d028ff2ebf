"""The parts of a body, and what can be aimed at."""

from typing import Literal

from msgspec import Struct

Part = Literal[
    "head",
    "torso",
    "left_foreleg",
    "right_foreleg",
    "left_hindleg",
    "right_hindleg",
    "wings",
    "horn",
]
Aim = Literal[Part, "legs", "eye", "heart", "weapon"]

FORELEGS: tuple[Part, ...] = ("left_foreleg", "right_foreleg")
HINDLEGS: tuple[Part, ...] = ("left_hindleg", "right_hindleg")
LEGS = FORELEGS + HINDLEGS
USUAL: tuple[Part, ...] = ("head", "torso", *LEGS)
EVERY: tuple[Part, ...] = (*USUAL, "wings", "horn")
VITAL: tuple[Part, ...] = ("head", "torso")


class Location(Struct, frozen=True):
    steps: int
    percent: int  # of the damage
    part: Part | None  # None where it depends on the target


LOCATIONS: dict[Aim, Location] = {
    "torso": Location(0, 100, "torso"),
    "legs": Location(1, 100, None),
    **{leg: Location(1, 100, leg) for leg in LEGS},
    "wings": Location(1, 100, "wings"),
    "head": Location(2, 150, "head"),
    "horn": Location(3, 100, "horn"),
    "eye": Location(4, 150, "head"),
    "heart": Location(4, 200, "torso"),
    "weapon": Location(2, 100, None),
}


def spoken(part: str) -> str:
    return part.replace("_", " ")
