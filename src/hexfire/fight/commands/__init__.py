"""The commands that every game has, and the lookup of a game's commands by verb."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from hexfire.fight.command import Command
from hexfire.fight.commands import fiat, gear, ground, order, people, setup
from hexfire.fight.commands.arrivals import Import
from hexfire.fight.reading import at, build
from hexfire.fight.ruleset import AnyRules
from hexfire.names import pick, squash

COMMON: tuple[type[Command], ...] = (
    *order.COMMANDS,
    *fiat.COMMANDS,
    *people.COMMANDS,
    *gear.COMMANDS,
    *ground.COMMANDS,
    *setup.COMMANDS,
    Import,
)


@cache
def verbs(rules: AnyRules) -> dict[str, type[Command]]:
    """A game's own command takes the place of a common one with the same verb."""
    own = {command.verb: command for command in rules.commands}
    return own | {command.verb: command for command in COMMON if command.verb not in own}


def lookup(rules: AnyRules, verb: str) -> type[Command]:
    known = verbs(rules)
    return known[pick(verb, known, "command", squash)]


def read(rules: AnyRules, verb: str, fields: Mapping[str, Any]) -> Command:
    kind = lookup(rules, verb)
    with at(kind.verb):
        return build(kind, fields)
