"""The exact odds of one attack, in the form that every game gives them."""

from typing import Any

from msgspec import Struct

from hexfire.fight.explain import Line


class Odds(Struct, frozen=True, kw_only=True):
    """The target declines any reaction. What a fumble or a scattered miss does is left out.

    The last four chances are of a change: nobody prone is knocked down, and nobody dead is killed.
    Only a target who lives counts as knocked down, knocked out or crippled.
    """

    attack: dict[str, Any]  # the fields of the attack command that would make it
    label: str  # such as "Hunting Rifle, at the legs"
    cost: int  # in AP or actions
    target: int  # the d100 number to roll at or under
    uncapped: int
    working: tuple[Line, ...]
    p_hit: float  # with at least one bullet, whether or not it does harm
    p_critical: float
    p_fumble: float
    p_kill: float
    p_knockdown: float
    p_knockout: float
    p_cripple: float
    mean: float
    spread: float  # the standard deviation
    distribution: dict[int, float]  # over what the target suffers, in order
