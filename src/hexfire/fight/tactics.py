"""How a combatant fights when Hexfire plays them."""

from typing import Annotated, Literal

from msgspec import Struct

from hexfire.fight.schema import about


class Tactics(Struct, frozen=True, omit_defaults=True):
    approach: Annotated[
        Literal["auto", "close", "keep", "hold"],
        about("Tactics: move as the odds advise, close in, keep range, or hold still"),
    ] = "auto"
    focus: Annotated[
        Literal["nearest", "weakest"],
        about("Tactics: attack the nearest enemy, or focus fire on the weakest"),
    ] = "nearest"
    flee_below: Annotated[
        int, about("Tactics: flee below this percentage of health", low=0, high=100)
    ] = 0
