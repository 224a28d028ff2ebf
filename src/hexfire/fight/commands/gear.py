"""Handing things over and looting. These cost nothing: in a fight, the GM can `spend` for them."""

import copy
from typing import Annotated, Any

from hexfire.errors import IllegalAction
from hexfire.fight import roster
from hexfire.fight.combatant import DEAD, FLED, UNCONSCIOUS, Combatant, Weapon
from hexfire.fight.command import Action, Command, Who
from hexfire.fight.reading import at, build
from hexfire.fight.scene import AnyScene
from hexfire.fight.schema import about
from hexfire.names import counted, fold, listing, pick

_Thing = Annotated[str, about("A weapon, armour or item", role="thing")]
_Count = Annotated[int | None, about("How many; all if not given", low=1)]
_Rounds = Annotated[bool, about("Only the weapon's rounds, for a weapon of the same calibre")]


def belongings(who: Combatant) -> list[str]:
    weapons = [w.name for w in who.weapons if not w.natural and w.count > 0]
    return [*weapons, *who.armour_names(), *who.items]


def _hand_over(giver: Combatant, taker: Combatant | None, thing: str, count: int | None) -> str:
    """Move a thing to `taker`, or to nobody. Returns what was moved, in words."""
    name = pick(thing, belongings(giver), f"belonging of {giver.name}'s called")
    weapon = next((w for w in giver.weapons if w.name == name), None)
    if weapon is None and name not in giver.items:
        armour = giver.take_armour(name)
        if taker:
            taker.receive_armour(armour)
        return name
    held = weapon.count if weapon else giver.items[name]
    count = count or held
    if count > held:
        raise IllegalAction(f"{giver.name} has only {held} of {name}.")
    if weapon is None:
        giver.receive_item(name, -count)
        if taker:
            taker.receive_item(name, count)
    else:
        moved = copy.deepcopy(weapon)
        moved.count, moved.name, weapon.count = count, weapon.model.name, held - count
        moved.recover()
        if count == held:
            giver.take_weapon(weapon)
        if taker:
            taker.receive_weapon(moved)
    return name if count == 1 else f"{count} of {name}"


def _hand_rounds(giver: Combatant, taker: Combatant, thing: str, count: int | None) -> str:
    source: Weapon = giver.carried(thing)
    fitting = [w for w in taker.weapons if source.calibre and w.calibre == source.calibre]
    if not fitting:
        raise IllegalAction(f"{taker.name} has no weapon that takes the rounds of {source.name}.")
    if fitting[0].spare is None:
        raise IllegalAction(f"{taker.name}'s {fitting[0].name} has unlimited spare rounds.")
    held = (source.spare or 0) + (source.loaded or 0)
    count = count or held
    if not count or (count > held and source.spare is not None):
        raise IllegalAction(f"{giver.name} has {counted(held, 'round')} for {source.name}.")
    if source.spare is not None:
        source.loaded = (source.loaded or 0) - max(0, count - source.spare)
        source.spare = max(0, source.spare - count)
    elif count == held:  # nobody counted the spares, so these are the rounds in the weapon
        source.loaded = 0
    fitting[0].spare += count
    return f"{counted(count, 'round')} for {fitting[0].name}"


class Give(Action, kw_only=True):
    """Hand a weapon, armour, an item or rounds to somebody."""

    verb = "give"
    group = "gear"

    to: Who
    thing: _Thing
    count: _Count = None
    rounds: _Rounds = False

    def run(self, scene: AnyScene) -> None:
        giver, taker = scene.actor(self.who), scene.find(self.to)
        scene.require_able(giver)
        if giver is taker:
            raise IllegalAction(f"{giver.name} has that already.")
        if scene.by_player and taker.side != giver.side:
            raise IllegalAction("Only the GM can hand things to another side.")
        scene.require_lull("hand things over")
        what = (_hand_rounds if self.rounds else _hand_over)(giver, taker, self.thing, self.count)
        scene.say(f"{giver.name} gives {taker.name} {what}.", giver, taker)


class Loot(Action, kw_only=True):
    """Take one thing, or everything, from the fallen."""

    verb = "loot"
    group = "gear"

    body: Annotated[str, about("Who is looted, or a side for all its fallen", role="combatant")]
    thing: Annotated[str | None, about("What to take; everything if not given")] = None
    count: _Count = None
    rounds: _Rounds = False

    def run(self, scene: AnyScene) -> None:
        taker, bodies = scene.actor(self.who), roster.group(scene, [self.body])
        scene.require_able(taker)
        scene.require_lull("loot")
        if len(bodies) > 1:
            bodies = [body for body in bodies if _fallen(body) and self._things(body, strict=False)]
            if not bodies:
                raise IllegalAction("None of that side has fallen with anything of the kind.")
        for body in bodies:
            if taker is body:
                raise IllegalAction(f"{taker.name} cannot loot themselves.")
            if not _fallen(body):
                scene.refuse(f"{body.name} has not fallen, and cannot be looted.")
            if not (things := self._things(body, strict=True)):
                raise IllegalAction(f"{body.name} has nothing to take.")
            move = _hand_rounds if self.rounds else _hand_over
            taken = listing([move(body, taker, thing, self.count) for thing in things], "and")
            scene.say(f"{taker.name} takes {taken} from {body.name}.", taker, body)

    def _things(self, body: Combatant, *, strict: bool) -> list[str]:
        """`strict` keeps a thing that they do not have, so that it is refused by name."""
        if self.thing:
            held = fold(self.thing) in map(fold, belongings(body))
            return [self.thing] if held or strict else []
        if self.rounds:
            return [w.name for w in body.weapons if w.calibre and (w.loaded or w.spare)]
        return belongings(body)


def _fallen(who: Combatant) -> bool:
    return FLED not in who.conditions and bool({DEAD, UNCONSCIOUS} & set(who.conditions))


class Equip(Command, kw_only=True):
    """Give somebody a weapon or armour from the catalogue, or any item."""

    verb = "equip"
    group = "gear"

    who: Who
    weapon: Annotated[str | None, about("A weapon", role="catalogue:weapon")] = None
    armour: Annotated[str | None, about("Armour", role="catalogue:armour")] = None
    item: Annotated[str | None, about("An item, such as Stimpak", role="name")] = None
    count: Annotated[int, about("How many items or thrown weapons", low=1)] = 1
    keys: Annotated[
        dict[str, Any], about("The weapon's keys, such as spare=24", positional=True)
    ] = {}

    def run(self, scene: AnyScene) -> None:
        who: Combatant = scene.find(self.who)
        got = []
        if self.weapon:
            with at(self.weapon):
                keys = {"name": self.weapon, "count": self.count} | self.keys
                made = scene.rules.create_weapon(
                    build(scene.rules.weapon_entry, keys), scene.catalogue
                )
            got.append(who.receive_weapon(made).name)
            who.holding = who.holding or got[-1]
        if self.armour:
            armour = scene.catalogue.find("armour", self.armour)
            who.receive_armour(armour)
            got.append(armour.name)
        if self.item:
            who.receive_item(self.item, self.count)
            got.append(self.item)
        if not got:
            raise IllegalAction("Say what they get: a weapon, armour or an item.")
        times = f" (x{self.count})" if self.count > 1 else ""
        scene.say(f"{who.name} gets {listing(got, 'and')}{times}.", origin="GM", secret=[who])


class Discard(Action, kw_only=True):
    """Get rid of a weapon, armour or an item."""

    verb = "discard"
    group = "gear"

    thing: _Thing
    count: _Count = None

    def run(self, scene: AnyScene) -> None:
        who = scene.actor(self.who)
        what = _hand_over(who, None, self.thing, self.count)
        scene.say(f"{who.name} discards {what}.", secret=[who])


COMMANDS = (Give, Loot, Equip, Discard)
