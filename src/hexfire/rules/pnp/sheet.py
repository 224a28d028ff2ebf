"""The character sheet, with the modified skill for each weapon that the house rules advise."""

from typing import get_args

from msgspec import structs

from hexfire.fight.explain import Table
from hexfire.rules.pnp import armour, damage, shot, to_hit
from hexfire.rules.pnp.character import Character
from hexfire.rules.pnp.gear import DAMAGE_TYPES, DamageType, Skill, Weapon
from hexfire.rules.pnp.options import Options


def tables(who: Character, options: Options) -> list[Table]:
    attributes = structs.astuple(structs.replace(who.attributes, pe=who.perception))
    figures: dict[str, str | int] = {
        "Level": who.level,
        "HP": f"{who.hp}/{who.max_hp}",
        "AP": who.ap,
        "AC": who.ac,
        "Sequence": who.sequence,
        "Critical": f"{who.critical_chance}%",
        "Melee damage": who.melee_damage,
    }
    if who.critical_bonus:
        figures["Critical bonus"] = f"{who.critical_bonus:+}"
    skills: tuple[Skill, ...] = get_args(Skill)
    worn = [_protection(who, kind) for kind in DAMAGE_TYPES]
    return [
        Table("Attributes", ("ST", "PE", "EN", "CH", "IN", "AG", "LK"), [attributes]),
        Table("Figures", tuple(figures), [tuple(figures.values())]),
        Table(
            "Skills",
            tuple(to_hit.SKILL_NAMES[skill] for skill in skills),
            [tuple(who.skill(skill) for skill in skills)],
        ),
        Table(
            "Weapons",
            ("Weapon", "Modified skill", "Range", "Damage", "AP", "State"),
            [_weapon(who, weapon, options) for weapon in who.weapons],
        ),
        Table(
            f"{who.armour.name if who.armour else 'Armour'}, DT/DR",
            ("", *(kind.title() for kind in DAMAGE_TYPES)),
            [("Printed", *(cell for cell, _ in worn)), ("Counts as", *(cell for _, cell in worn))],
        ),
    ]


def _weapon(who: Character, weapon: Weapon, options: Options) -> tuple[str | int, ...]:
    model = weapon.model
    skill = who.skill(model.skill) - to_hit.strength_penalty(who, weapon)
    modified, reach = str(skill), str(shot.reach(who, weapon) or "any")
    if not model.close:
        limit = to_hit.SCOPE_TOO_CLOSE
        bonus, free, _ = to_hit.weapon_bonus(weapon, who.perception, limit + 1, options)
        near = to_hit.weapon_bonus(weapon, who.perception, limit, options)[0]
        modified = str(skill + bonus) + (
            f" ({skill + near} within {limit})" if near != bonus else ""
        )
        reach += f" (first {free} free)" if free else ""
    harm = damage.of_weapon(who, weapon, options)
    dice = harm.dice.text + (f" +{harm.melee}" if harm.melee else "")
    dice += "" if harm.type == "normal" else f" {harm.type}"
    dice += f", blast {model.blast}" if model.blast else ""
    cost = [] if model.burst_only else [str(model.single_cost)]
    cost += [f"{model.burst_cost} (burst of {model.burst})"] if model.burst else []
    state = ["in hand"] if weapon.name == who.holding else []
    state += [weapon.status] if weapon.status else []
    state += [weapon.ammo.name] if weapon.ammo and options.ammo_modifiers else []
    return weapon.name, modified, reach, dice, ", ".join(cost), ", ".join(state)


def _protection(who: Character, kind: DamageType) -> tuple[str, str]:
    printed = who.protection_from(kind)
    if printed is None:
        return "immune", "immune"
    dt, dr = armour.effective(*printed)
    return f"{printed[0]}/{printed[1]}", f"{dt}/{dr}"
