"""Dice as people type them: `1D12+8`, `9 + 2d6`, `d%`, and ranges such as `8-16`."""

import re
from functools import lru_cache

from msgspec import Struct

from hexfire import limits
from hexfire.errors import InputError
from hexfire.names import fold, quoted

_RANGE = re.compile(r"([0-9]{1,9})(?:-|to)([0-9]{1,9})(?=$|[+-])")
_TERM = re.compile(r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))(?=$|[+-])")


class Expression(Struct, frozen=True):
    """A sum of dice and a constant. A negative count subtracts those dice."""

    text: str
    dice: tuple[tuple[int, int], ...]  # (count, sides)
    constant: int

    @property
    def low(self) -> int:
        return self.constant + sum(n if n > 0 else n * sides for n, sides in self.dice)

    @property
    def high(self) -> int:
        return self.constant + sum(n * sides if n > 0 else n for n, sides in self.dice)

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    def read(self, typed: str) -> int:
        """What a person rolled. A d10 shows 10 as `0`, and a d100 shows 100 as `00`."""
        digits = typed.strip()
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits):
            raise InputError(f"{quoted(typed)} is not a whole number.")
        value = int(digits)
        if value == 0 and self.constant == 0 and self.dice in (((1, 10),), ((1, 100),)):
            return self.high
        if not self.low <= value <= self.high:
            raise InputError(f"{self.text} gives {self.low} to {self.high}, never {value}.")
        return value


@lru_cache(maxsize=2048)
def parse(text: str) -> Expression:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise InputError(f"Dice can be at most {limits.EXPRESSION_LENGTH:,} characters long.")
    spaced = fold(text)
    compact = spaced.replace(" ", "")
    if not compact or re.search(r"[0-9%] [0-9]", spaced):
        raise _not_dice(text)
    dice: list[tuple[int, int]] = []
    constant = position = 0
    if span := _RANGE.match(compact):
        low, high = int(span[1]), int(span[2])
        if low > high:
            raise InputError(f"The range {quoted(text)} runs backwards: put the low end first.")
        dice, constant, position = [(1, high - low + 1)], low - 1, span.end()
    while position < len(compact):
        term = _TERM.match(compact, position)
        if term is None:
            raise _not_dice(text)
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            constant += sign * int(term[4])
        else:
            dice.append((sign * int(term[2] or 1), 100 if term[3] == "%" else int(term[3])))
        position = term.end()
    _check_limits(text, dice, constant)
    return Expression(compact.replace("to", "-"), tuple(dice), constant)


def _not_dice(text: str) -> InputError:
    return InputError(f"{quoted(text)} is not dice. Write them like 2d6+3, d% or 8-16.")


def _check_limits(text: str, dice: list[tuple[int, int]], constant: int) -> None:
    if any(count == 0 or sides == 0 for count, sides in dice):
        raise InputError(f"{quoted(text)} needs at least one die, with at least one side.")
    if sum(abs(count) for count, _ in dice) > limits.DICE:
        raise InputError(f"{quoted(text)} has more than the limit of {limits.DICE:,} dice.")
    if any(sides > limits.SIDES for _, sides in dice):
        raise InputError(f"{quoted(text)} has a die past the limit of {limits.SIDES:,} sides.")
    if abs(constant) > limits.NUMBER:
        raise InputError(f"{quoted(text)} adds more than the limit of {limits.NUMBER:,}.")


D10 = parse("d10")
D100 = parse("d100")
