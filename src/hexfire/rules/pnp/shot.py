"""An attack before any die is rolled: whether it is legal, what it costs, and its chance."""

from typing import Annotated

from msgspec import Struct

from hexfire import limits
from hexfire.errors import IllegalAction
from hexfire.fight import field
from hexfire.fight.command import AttackCommand
from hexfire.fight.explain import Term
from hexfire.fight.schema import about
from hexfire.grid.hexes import Hex
from hexfire.names import fold, listing
from hexfire.rules.pnp import burst, costs, criticals, damage, to_hit
from hexfire.rules.pnp.character import CRIPPLED_ARMS, Character
from hexfire.rules.pnp.gear import Weapon
from hexfire.rules.pnp.health import PnpScene
from hexfire.rules.pnp.options import Darkness
from hexfire.rules.pnp.to_hit import Part

PUNCH = "Punch"
THROW_PER_ST = 3
FULL_COVER = 100

_DARKNESS: dict[str, Darkness] = {name: name for name in to_hit.DARKNESS}


class Order(AttackCommand, kw_only=True):
    """What an attack command asks for."""

    aim: Annotated[Part | None, about("Call the shot on a part of the body")] = None
    burst: Annotated[
        int | None, about("Fire a burst of this many bullets", low=2, high=limits.BURST)
    ] = None
    darkness: Annotated[Darkness | None, about("How dark it is at the target", gm=True)] = None
    cover: Annotated[
        int | None, about("The percentage of the target covered", low=0, high=100, gm=True)
    ] = None
    effect_modifier: Annotated[int, about("Added to a critical's effect roll", gm=True)] = 0
    caught: Annotated[
        list[str], about("Who is in the blast besides the target", role="combatant", gm=True)
    ] = []


class Shot(Struct, frozen=True, gc=False):
    order: Order
    attacker: Character
    target: Character | None  # None when thrown at a hex
    place: Hex | None
    weapon: Weapon
    distance: int
    bullets: int  # 0 unless it is a burst
    cost: int
    changes_weapon: bool
    terms: list[Term]
    uncapped: int
    chance: int
    critical_chance: int
    damage: damage.Damage

    @property
    def cast(self) -> list[Character]:
        """Those whom a line about this attack speaks of."""
        return [self.attacker, self.target] if self.target else [self.attacker]


def punch(scene: PnpScene) -> Weapon:
    return Weapon(name=PUNCH, model=scene.rules.catalogue.find("weapon", PUNCH))


def weapon_named(scene: PnpScene, who: Character, name: str | None) -> Weapon:
    """The weapon named or in hand. Everybody can punch."""
    name = name or who.holding or next((w.name for w in who.weapons if w.natural), PUNCH)
    if fold(name) == fold(PUNCH) and not any(w.name == PUNCH for w in who.weapons):
        return punch(scene)
    weapon: Weapon = who.carried(name)
    return weapon


def reach(who: Character, weapon: Weapon) -> int | None:
    """The furthest that they can attack with it, or None if there is no limit."""
    model = weapon.model
    if model.thrown:
        arm = THROW_PER_ST * who.attributes.st
        return min(arm, model.range or arm)
    return model.range or (1 if model.close else None)


def unusable(who: Character, weapon: Weapon) -> str | None:
    """Why they cannot attack with it now, if they cannot."""
    if weapon.broken:
        return f"{who.name}'s {weapon.name} is broken."
    if why := weapon.trouble(who.name):
        return why
    if weapon.jammed:
        return f"{who.name}'s {weapon.name} is jammed: reload to clear it."
    if who.conditions and not weapon.natural:
        hands = 2 - who.crippled(CRIPPLED_ARMS)
        if hands < max(1, weapon.model.hands):
            arms = "a crippled arm" if hands else "both arms crippled"
            return f"{who.name} cannot use {weapon.name} with {arms}."
    return None


def plan(scene: PnpScene, order: Order) -> Shot:
    attacker = scene.actor(order.who)
    weapon = weapon_named(scene, attacker, order.weapon)
    model = weapon.model
    if why := unusable(attacker, weapon):
        scene.refuse(why)
    target, place, distance = field.aim(
        scene, attacker, order, blast=bool(model.blast), unknown=1 if model.close else None
    )
    furthest = reach(attacker, weapon)
    if furthest is not None and distance > furthest:
        scene.refuse(f"The target is {distance} hexes away, and {weapon.name} reaches {furthest}.")
    darkness, cover = surroundings(scene, order, attacker, place)
    if cover >= FULL_COVER and not model.close:
        scene.refuse("The target is wholly behind cover.")
    bullets = _bullets(scene, order, weapon)
    if order.aim and (bullets or model.blast):
        scene.refuse(f"A {'burst' if bullets else 'blast'} cannot be a called shot.")
    changes = weapon.name != attacker.holding and not weapon.natural
    cost = model.burst_cost if bullets else model.single_cost
    cost += (costs.CALLED_SHOT if order.aim else 0) + (costs.CHANGE_WEAPON if changes else 0)
    terms = to_hit.terms(
        attacker,
        target,
        weapon,
        distance,
        scene.options,
        order.aim,
        darkness,
        cover,
        order.modifier,
    )
    uncapped = int(sum([term.value for term in terms]))
    return Shot(
        order,
        attacker,
        target,
        place,
        weapon,
        distance,
        bullets,
        cost,
        changes,
        terms,
        uncapped,
        to_hit.capped(uncapped),
        criticals.chance(attacker, order.aim),
        damage.of_weapon(attacker, weapon, scene.options),
    )


def label(shot: Shot) -> str:
    text = shot.weapon.name + (f", burst of {shot.bullets}" if shot.bullets else "")
    return text + (f", at the {shot.order.aim}" if shot.order.aim else "")


def explain(scene: PnpScene, shot: Shot) -> None:
    text = f"Chance {shot.chance}"
    text += f" ({shot.uncapped} before the cap)" if shot.uncapped != shot.chance else ""
    scene.work(text, terms=shot.terms, secret=shot.cast, plain="Known modifiers")
    if shot.bullets < (shot.order.burst or 0) < limits.BURST:  # the limit asks for a full burst
        why = "its burst size" if shot.bullets == shot.weapon.model.burst else "all that it holds"
        text = f"{shot.weapon.name} fires {shot.bullets}, not {shot.order.burst}: that is {why}."
        scene.work(text, *shot.cast, origin="ours", secret=[shot.attacker])
    fire = field.line_of_fire(scene, shot.attacker.position, shot.place)
    if fire and shot.order.cover is None and (bodies := field.bodies_on(scene, fire.crossed)):
        names = listing((who.name for who in bodies), "and")
        text = f"In the line of fire: {names}. Give a cover figure if that counts."
        scene.work(text, *bodies, gm_only=True)


def _bullets(scene: PnpScene, order: Order, weapon: Weapon) -> int:
    if order.burst is None and not weapon.model.burst_only:
        return 0
    if not weapon.model.burst:
        if weapon.model.blast or weapon.model.close or weapon.model.thrown:
            raise IllegalAction(f"{weapon.name} is not a gun that could fire a burst.")
        scene.refuse(f"{weapon.name} cannot fire bursts.")
        return min(order.burst or 1, weapon.loaded or limits.BURST)
    return burst.bullets_fired(weapon, order.burst)


def surroundings(
    scene: PnpScene, order: Order, attacker: Character, place: Hex | None
) -> tuple[Darkness, int]:
    """Darkness and cover: what the GM says, or else what the map says."""
    darkness, cover, ground = scene.options.darkness, 0, scene.state.map
    fire = field.line_of_fire(scene, attacker.position, place)
    if ground and fire and place and attacker.position:
        if fire.blocked and order.cover is None:
            scene.refuse(field.no_sight(scene, attacker, place))
        darkness = _DARKNESS.get(ground.cell(place).darkness, darkness)
        cover = max((int(cell) for cell in field.covers(ground, fire, place)), default=0)
    return order.darkness or darkness, cover if order.cover is None else order.cover
