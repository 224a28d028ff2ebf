"""The state that a simulation starts from."""

import copy

from msgspec import structs

from hexfire.dice.sources import Seeded
from hexfire.errors import InputError
from hexfire.fight.state import AnyState, Turns
from hexfire.files import encounter
from hexfire.session.session import Session


def starting_state(session: Session, *, afresh: bool) -> AnyState:
    """The fight as it stands, or `afresh`, the encounter that it was made from."""
    if not afresh:
        return session.state()
    if session.source is None:
        raise InputError("Only a fight made from an encounter alone can be simulated afresh.")
    return unseated(session.source)


def unseated(source: encounter.Source) -> AnyState:
    """An encounter before anybody has rolled to join it, which leaves that to each playing."""
    rules = copy.copy(source.rules)
    vars(rules).update(enter=_nothing, arrived=_nothing)
    state = encounter.set_up(structs.replace(source, rules=rules), Seeded(0)).state
    state.turns = Turns(opening=state.turns.opening)
    return state


def _nothing(*given: object) -> None:
    pass
