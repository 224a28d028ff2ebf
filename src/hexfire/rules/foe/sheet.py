"""The character sheet."""

from hexfire.fight.explain import Table
from hexfire.rules.foe import body, checks, damage, gear, mfd, shot, wear
from hexfire.rules.foe.character import GOVERNS, Character
from hexfire.rules.foe.gear import Weapon
from hexfire.rules.foe.options import Options


def tables(who: Character, options: Options) -> list[Table]:
    figures: dict[str, str | int] = {
        "Level": who.level,
        "Damage per wound": who.per_wound,
        "Crippled at": who.cripples_at,
        "Destroyed at": who.destroys_at,
        "Move": f"{who.speed()} ft",
        "Initiative": who.rank[0],
        "SATS": f"{who.sats_left}/{who.sats_pool}{', EFS' * who.efs}" if who.sats else "no",
        "Strain": f"{who.strain_left}/{who.strain_pool}",
    }
    if who.super_slam:
        figures["Perks"] = "Super Slam"
    names = [
        *(s for s in GOVERNS if who.skill_rank(s) is not None),
        *(s.name for s in who.other_skills),
    ]
    skills = [checks.ability(who, name) for name in names]
    found = [
        Table(
            "Attributes",
            tuple(name.upper() for name in checks.ATTRIBUTES),
            [tuple(who.attributes.of(name) for name in checks.ATTRIBUTES.values())],
        ),
        Table("Figures", tuple(figures), [tuple(figures.values())]),
        Table(
            "Weapons",
            ("Weapon", "Target", "Increment", "Damage", "Critical", "SATS", "State"),
            [_weapon(who, weapon, options) for weapon in who.weapons],
        ),
        Table(
            ", ".join(["Body", *(piece.name for piece in who.armour)]),
            ("Part", "DT", "Wounds"),
            [
                (body.spoken(part), who.worn_dt(part) + who.hide.on(part), who.wounds.get(part, 0))
                for part in who.parts
            ],
        ),
        Table(
            "Skills, and the target at each MFD",
            ("Skill", "Rank", *mfd.NAMES),
            [
                (
                    s.label,
                    s.rank or 0,
                    *(mfd.target(s.base, place) for place in range(len(mfd.NAMES))),
                )
                for s in skills
            ],
        ),
    ]
    return found


def notes(who: Character) -> list[str]:
    """What only the GM may read."""
    found = []
    if who.sneaking:
        seen = ", ".join(who.sneaking.noticed_by) or "nobody"
        found.append(f"hiding at MFD {mfd.name(who.sneaking.place)}, noticed by {seen}")
    if who.cover:
        what = who.cover.kind.name if who.cover.kind else who.cover.body
        found.append(f"behind {what}, {who.cover.concealment}% concealed")
    if who.dodge:
        found.append(f"attacks on them start at MFD {mfd.name(who.dodge)}")
    if who.located_by:
        found.append(f"located by {', '.join(who.located_by)}")
    limbs = (f"{body.spoken(p)} {n}" for p, n in who.wounds.items() if p not in body.VITAL)
    return found + ([f"wounds: {text}"] if (text := ", ".join(limbs)) else [])


def _weapon(who: Character, weapon: Weapon, options: Options) -> tuple[str | int, ...]:
    model, harm = weapon.model, damage.of_weapon(who, weapon)
    skill = checks.ability(who, model.skill)
    place = (mfd.THREE_QUARTERS if model.splash else mfd.NORMAL) + int(
        sum(term.value for term in checks.injury_steps(who, skill, accuracy=True))
    )
    dice = [gear.with_dice(model.damage, weapon.dice).text] if weapon.dice else []
    dice += [f"+{harm.bonus}"] if harm.bonus and not weapon.scrap else []
    dice += [f"at {harm.share}%"] if harm.share != 100 else []
    dice += [f"ignoring DT {harm.ignores}"] if harm.ignores else []
    length = shot.increment(who, weapon)
    state = ("in hand" * (weapon.name == who.holding), weapon.status, wear.status(weapon, options))
    return (
        weapon.name,
        mfd.target(skill.base, place),
        f"{length} ft" if length else "close",
        " ".join(dice),
        f"x{model.critical:g}",
        model.sats,
        ", ".join(dict.fromkeys(filter(None, state))),
    )
