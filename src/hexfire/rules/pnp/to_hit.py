"""The chance to hit: the weapon bonus, the marksman table, and all that comes off."""

from typing import Literal

from hexfire.fight.explain import Term
from hexfire.rules.pnp.character import BLIND, Character
from hexfire.rules.pnp.gear import Weapon
from hexfire.rules.pnp.options import Darkness, Options

Part = Literal["torso", "legs", "arms", "groin", "head", "eyes"]

CAP = 95
PER_HEX = 4
PER_MISSING_ST = 20
TARGET_DOWN = 40
DARKNESS: dict[Darkness, int] = {"none": 0, "partial": 10, "medium": 20, "full": 40}
CALLED_SHOT: dict[Part, int] = {
    "torso": 0,
    "legs": 20,
    "arms": 30,
    "groin": 30,
    "head": 40,
    "eyes": 50,
}

SCOPE_BASE, SCOPE_MULTI = -8, 4
SCOPE_TOO_CLOSE, SCOPE_CLOSE_BONUS = 7, -30

# By kind of rifle and PE: the bonus, and what is added to PE before it comes off the distance.
_PRINTED = {
    ("short", 8): (64, 0),
    ("short", 9): (72, 1),
    ("short", 10): (80, 1),
    ("long", 7): (62, -1),
    ("long", 8): (70, 0),
    ("long", 9): (78, 1),
    ("long", 10): (86, 2),
    ("scoped", 7): (66, 4),
    ("scoped", 8): (70, 6),
    ("scoped", 9): (78, 8),
    ("scoped", 10): (86, 10),
}
MARKSMAN = {
    "printed": _PRINTED,
    "consistent": _PRINTED | {("short", 10): (80, 2), ("scoped", 7): (62, 4)},
}

SKILL_NAMES = {
    "small_guns": "Small Guns",
    "big_guns": "Big Guns",
    "energy_weapons": "Energy Weapons",
    "unarmed": "Unarmed",
    "melee": "Melee",
    "throwing": "Throwing",
}


def weapon_bonus(
    weapon: Weapon, perception: int, distance: int, options: Options
) -> tuple[int, int, str]:
    """The bonus, the hexes that come off the distance, and where they come from."""
    model = weapon.model
    rifle = "scoped" if weapon.scope else model.rifle
    if rifle == "scoped" and distance <= SCOPE_TOO_CLOSE:
        return SCOPE_CLOSE_BONUS, 0, "scope too close"
    if rifle and (cell := MARKSMAN[options.marksman_table].get((rifle, perception))):
        return cell[0], perception + cell[1], "marksman table"
    base, multi = model.base, model.multi
    if weapon.scope:
        base, multi = base + SCOPE_BASE, multi + SCOPE_MULTI
    return base + multi * perception, 0, "weapon bonus"


def strength_penalty(who: Character, weapon: Weapon) -> int:
    return PER_MISSING_ST * max(0, weapon.model.min_st - who.attributes.st)


def terms(
    attacker: Character,
    target: Character | None,
    weapon: Weapon,
    distance: int,
    options: Options,
    aim: Part | None,
    darkness: Darkness,
    cover: int,
    modifier: int,
) -> list[Term]:
    """Everything in the chance to hit. Without a target, it is the chance to hit a hex."""
    model, mine = weapon.model, attacker.name
    close = model.close
    found = [Term(SKILL_NAMES[model.skill], attacker.skill(model.skill), "core", mine)]
    if not close:
        bonus, free, source = weapon_bonus(weapon, attacker.perception, distance, options)
        found.append(Term(source, bonus, "core", mine))
        label = f"range {distance} less {free}" if free else f"range {distance}"
        found.append(Term(label, -PER_HEX * max(0, distance - free), "core", mine))
    if target is not None:
        found.append(Term("AC", -target.ac, "core", target.name))
        if target.down:
            found.append(Term("target down", TARGET_DOWN, "parent"))
        elif target.spare_ac:
            found.append(Term("AC from unspent AP", -target.spare_ac, "parent", target.name))
    if BLIND in attacker.conditions:
        found.append(Term("blind", -DARKNESS["full"], "ours"))
    elif darkness == "full" or (darkness != "none" and not close):
        found.append(Term(f"{darkness} darkness", -DARKNESS[darkness], "core"))
    if cover and not close:
        found.append(Term("cover", -cover, "core"))
    if aim:
        found.append(Term(f"called shot, {aim}", -CALLED_SHOT[aim], "core"))
    if weak := strength_penalty(attacker, weapon):
        found.append(Term(f"ST below {model.min_st}", -weak, "parent", mine))
    if modifier:
        found.append(Term("modifier", modifier, "GM", target.name if target else ""))
    return found


def capped(chance: int) -> int:
    return max(0, min(CAP, chance))
