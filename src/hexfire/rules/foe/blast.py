"""The splash of a blast, and where a miss lands."""

from hexfire.dice.notation import parse
from hexfire.dice.sources import GM
from hexfire.fight import field
from hexfire.fight.reading import at, whole_number
from hexfire.grid import hexes
from hexfire.names import fold
from hexfire.rules.foe import cover, damage, gear, knockdown
from hexfire.rules.foe.character import FEET_PER_HEX, Character, FoeScene
from hexfire.rules.foe.gear import Weapon
from hexfire.rules.foe.shot import Shot, extra_increments

RING = 5
SCATTER = {"thrown": parse("1d4"), "ranged": parse("1d8"), "close": parse("1d4")}
_CLEAR = "clear of it"


def splash_dice(weapon: Weapon, feet: int) -> int:
    """Wear takes as many dice from the splash as from the direct hit."""
    model, further = weapon.model, extra_increments(feet, RING)
    dice = gear.dice_in(model.splash) - (model.steps - weapon.dice)
    return max(0, dice - further * (model.falloff or dice))


def radius(weapon: Weapon) -> int:
    """In feet: the last ring that has a die left."""
    feet = RING
    while splash_dice(weapon, feet + RING):
        feet += RING
    return feet


def resolve(scene: FoeScene, shot: Shot, *, lands: bool) -> None:
    """Everybody but a target on whom, or on whose cover, it lands takes the splash."""
    attacker, weapon = shot.attacker, shot.weapon
    drift = 0 if lands else RING * scene.dice.roll("scatter", attacker.name, SCATTER[shot.kind])
    for victim, feet in _caught(scene, shot, drift):
        if victim.gone or (lands and victim is shot.target):
            continue
        if count := splash_dice(weapon, feet):
            dice = gear.with_dice(weapon.model.splash, count)
            # `--roll damage` is the target's, however the blast comes to reach them.
            name = "damage" if victim is shot.target else "splash"
            scene.say(f"{victim.name} is {feet} ft from the blast.", victim)
            roll = scene.dice.roll(
                name, field.roller(scene, attacker, victim), dice, about=victim.name
            )
            damage.explain(scene, attacker, victim, shot.damage, dice, roll)
            amount = shot.damage.scaled(roll, damage.ONCE, victim)
            damage.deal(scene, attacker, victim, shot.damage, amount, None)
        if feet <= RING:
            knockdown.concuss(scene, victim)


def _caught(scene: FoeScene, shot: Shot, drift: int) -> list[tuple[Character, int]]:
    """Who is how many feet from where it goes off."""
    attacker, reach = shot.attacker, radius(shot.weapon)
    given = (_named(scene, text) for text in shot.order.caught if fold(text) != cover.NONE)
    named = {who.name: (who, feet) for who, feet in given}
    if scene.state.map is not None and shot.place is not None:
        middle = shot.place
        if drift:
            middle = field.scatter(scene, attacker, middle, drift // FEET_PER_HEX)
            scene.say(
                f"It lands {drift} ft off, at {hexes.label(middle)}.", attacker, origin="parent"
            )
        around = field.around(scene, middle, reach // FEET_PER_HEX)
        if shot.order.caught:
            return list(named.values())
        return [(who, apart * FEET_PER_HEX) for who, apart in around]
    if drift:
        scene.say(f"It lands {drift} ft off.", attacker, origin="parent")
        near = ({shot.target.name: (shot.target, 0)} if shot.target else {}) | named
        found = [
            (who, _how_far(scene, who, max(feet, drift), reach)) for who, feet in near.values()
        ]
    else:
        found = list(named.values())
    if not shot.order.caught:
        found += [
            (who, _how_far(scene, who, RING, reach)) for who in field.who_else(scene, shot.target)
        ]
    return found


def _how_far(scene: FoeScene, who: Character, likely: int, reach: int) -> int:
    rings = {f"{feet} ft": feet for feet in range(RING, reach + 1, RING)} | {_CLEAR: reach + RING}
    default = next((answer for answer, feet in rings.items() if feet >= likely), _CLEAR)
    question = f"How far is {who.name} from where it lands?"
    return rings[scene.dice.choose("caught", GM, question, tuple(rings), default, who.name)]


def _named(scene: FoeScene, text: str) -> tuple[Character, int]:
    """`Raider:10`, or `Raider` for somebody in the first ring."""
    name, colon, feet = text.rpartition(":")
    if not colon or text in scene.state.combatants:
        return scene.find(text), RING
    with at(f"caught: {name}"):
        return scene.find(name), whole_number(feet, low=0, high=10_000)
