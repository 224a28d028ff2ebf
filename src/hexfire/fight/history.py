"""What is kept of each command: what was asked, its dice, and its explanation."""

from typing import Any

from msgspec import Struct

from hexfire.dice.sources import Answer, Question
from hexfire.fight.explain import Line


class Act(Struct, kw_only=True, omit_defaults=True):
    """A command with all that it takes to run it again."""

    verb: str
    fields: dict[str, Any]
    seed_step: int  # the step whose dice it rolls, which an amendment does not change
    force: bool = False
    override: bool = False
    by_player: bool = False
    answers: list[Answer] = []
    given: dict[str, str] = {}  # typed with the command; kept only while it is pending


class Step(Struct, kw_only=True, omit_defaults=True):
    """One entry of the log. An amendment has several acts: the attack and all that followed it."""

    number: int
    round: int
    acts: list[Act] = []
    lines: list[Line] = []
    replaces: int | None = None  # the first of the steps that an amendment did again
    unseen: list[str] = []  # of those it speaks of, whom the players could not see
    foes: list[str] = []  # and who was not on the players' side


class Pending(Struct, kw_only=True):
    """A step that is waiting for an answer. Nothing of it has happened yet."""

    step: Step
    act: int  # which of its acts asked
    question: Question
