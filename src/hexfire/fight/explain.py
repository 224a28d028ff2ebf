"""Explanations as data, which the terminal and the page both render."""

from typing import Literal

from msgspec import Struct

Origin = Literal["core", "parent", "ours", "GM"]


class Term(Struct, frozen=True, omit_defaults=True, gc=False):
    """One part of a sum. `of` names the combatant whose figure it gives away."""

    label: str
    value: int | float
    origin: Origin
    of: str = ""


class Line(Struct, frozen=True, omit_defaults=True):
    """One sentence of a result. Outcomes are always shown; `working` opens on demand.

    `about` names everybody that the line speaks of, and `secret` those whose figures it gives
    away. A player who may not know those reads `plain`, or nothing if that is empty.
    """

    text: str
    working: bool = False
    terms: tuple[Term, ...] = ()
    origin: Origin | None = None
    about: tuple[str, ...] = ()
    secret: tuple[str, ...] = ()
    plain: str = ""
    gm_only: bool = False


class Gauge(Struct, frozen=True):
    label: str
    value: int
    full: int


class Table(Struct, frozen=True):
    """A part of a character sheet."""

    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str | int, ...]]


def sum_text(terms: tuple[Term, ...]) -> str:
    """`70 Small Guns [core] -8 AC [core]`."""
    return "  ".join(
        f"{term.value:{'+' if index else ''}g} {term.label} [{term.origin}]"
        for index, term in enumerate(terms)
    )


def line_text(line: Line) -> str:
    text = f"{line.text}: {sum_text(line.terms)}" if line.terms else line.text
    return f"{text} [{line.origin}]" if line.origin else text
