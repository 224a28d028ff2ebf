"""Whom to attack, and the places that it could be done from."""

from collections.abc import Container, Iterator, Mapping
from math import inf

from hexfire.errors import InputError
from hexfire.fight import field, movement
from hexfire.fight.combatant import DEAD, Combatant
from hexfire.fight.scene import AnyScene, Scene
from hexfire.fight.state import AnyState, C, O
from hexfire.grid import hexes, paths, sight
from hexfire.grid.hexes import Hex

_SIDESTEP = 2  # hexes to look around for a clear shot


def rivals(state: AnyState, who: Combatant) -> list[str]:
    """Their enemies, in the order that breaks ties. Friends start from different ones."""
    enemies = [c.name for c in state.combatants.values() if c.side != who.side]
    friends = [c.name for c in state.combatants.values() if c.side == who.side]
    start = friends.index(who.name) % len(enemies) if enemies else 0
    return enemies[start:] + enemies[:start]


def choose(
    scene: Scene[C, O], who: C, names: list[str], passed_over: Container[str] = ()
) -> tuple[C, int] | None:
    """The enemy to attack, and how far off they are.

    Those whom the GM hides come last, after the unconscious and then those out of sight.
    """
    state = scene.state
    if who.position is None and who.tactics.focus == "nearest" and not passed_over:
        # The usual case, which needs to look only at those who are nearer than the best so far.
        given, usual, nearest, least = who.distances, state.settings.range, None, inf
        for name in names:
            apart = given[name] if name in given else usual  # noqa: SIM401 (this is quicker)
            if apart is not None and apart < least:
                other = state.combatants[name]
                if other.conditions and (DEAD in other.conditions or not other.able):
                    continue
                if not other.hidden and who.notices(other):
                    nearest, least = (other, apart), apart
        if nearest:
            return nearest
    return _ranked_first(scene, who, names, passed_over)


def _ranked_first(
    scene: Scene[C, O], who: C, names: list[str], passed_over: Container[str]
) -> tuple[C, int] | None:
    everybody, ground, here = scene.state.combatants, scene.state.map, who.position
    weakest = who.tactics.focus == "weakest"
    found = best = unplaced = None
    for name in names:
        other = everybody[name]
        if (other.conditions and other.beaten) or name in passed_over or not who.notices(other):
            continue
        apart = field.distance(scene, who, other)
        if apart is None:
            unplaced = unplaced or other
            continue
        rank = 4 * other.hidden + (2 if other.conditions and not other.able else 0)
        if ground and here and other.position:
            rank += sight.between(ground, here, other.position) is None
        key = (rank, other.health if weakest else 0, apart)
        if best is None or key < best:
            found, best = (other, apart), key
    if found is None and unplaced is not None:
        raise InputError(
            f"How far is {unplaced.name} from {who.name}? There is no map, so give the usual "
            f"distance between enemies, in {scene.rules.unit}, with `setting range=N`."
        )
    return found


def nearest_friend(scene: AnyScene, who: Combatant, target: Combatant, most: int) -> int:
    """How far from the target the closest of their friends is, up to `most`."""
    everybody, usual = scene.state.combatants, scene.state.settings.range
    far = target.position is None and (usual is None or usual >= most)
    for name in target.distances if far else everybody:
        other = everybody[name]
        if other.side == who.side and other is not who and not other.gone:
            apart = field.distance(scene, other, target)
            if apart is not None and apart < most:
                most = apart
    return most


def places(
    scene: AnyScene, who: Combatant, target: Combatant, most: int, *, sidestep: bool
) -> Mapping[Hex, tuple[int, int | None]]:
    """Hexes within `most` steps, with the steps to each and the steps that remain to the target.

    Their own hex comes first. No steps remain to be counted if there is no way there.
    """
    here, there = who.position, target.position
    assert here is not None and there is not None
    walk, remaining = movement.walk_toward(scene, who, there)
    found: dict[Hex, tuple[int, int | None]] = {here: (0, remaining)}
    if most:
        for steps, place in enumerate(walk[:most], 1):
            found[place] = steps, remaining and remaining - steps
        for steps, place in _other_ways(scene, who, there, most, sidestep=sidestep):
            if place not in found:
                found[place] = steps, remaining and remaining + steps
    return found


def _other_ways(
    scene: AnyScene, who: Combatant, threat: Hex, most: int, *, sidestep: bool
) -> Iterator[tuple[int, Hex]]:
    if who.tactics.approach == "keep":
        yield from enumerate(movement.walk_away(scene, who, threat, most), 1)
    if sidestep:
        for place, steps in within(scene, who, min(most, _SIDESTEP)).items():
            yield steps, place


def within(scene: AnyScene, who: Combatant, most: int) -> dict[Hex, int]:
    """The free hexes that they can walk to, nearest first."""
    assert who.position is not None
    return paths.reach(field.require_map(scene), who.position, most, field.occupied(scene, but=who))


def apart_on_map(scene: AnyScene, place: Hex, target: Combatant) -> int:
    assert target.position is not None
    return hexes.distance(place, target.position) * scene.rules.unit_per_hex
