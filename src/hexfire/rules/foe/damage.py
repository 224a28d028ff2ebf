"""From a damage roll to the wounds on one part."""

from collections.abc import Sequence

from msgspec import Struct

from hexfire.dice.notation import Expression
from hexfire.fight.explain import Term
from hexfire.rules.foe import body, wounds
from hexfire.rules.foe.body import Part
from hexfire.rules.foe.character import Character, FoeScene
from hexfire.rules.foe.gear import Model, Weapon
from hexfire.rules.foe.options import Options

AP_IGNORES = 40
PIERCES_FROM = 20
PRONE_IN_BLAST = 10
SNEAK_PERCENT = 200


class Damage(Struct, frozen=True, gc=False):
    """What a weapon does in this character's hooves, whoever it hits."""

    bonus: int
    share: int  # the percentage of the roll that the Explosives rank allows
    ignores: int
    ap_rounds: bool

    @property
    def pierces_cover(self) -> bool:
        return self.ignores >= PIERCES_FROM

    def halved_on(self, victim: Character | None) -> bool:
        return self.ap_rounds and victim is not None and not victim.well_armoured

    def scaled(self, roll: int, percent: int, victim: Character | None) -> int:
        """Before armour, rounded down once. `percent` is the critical and location together."""
        over = 100 * 100 * 100 * (2 if self.halved_on(victim) else 1)
        return max(0, roll + self.bonus) * percent * self.share // over


ONCE = 100 * 100
"""A `percent` for `Damage.scaled` is a product of two percentages; this is x1."""


def of_weapon(who: Character, weapon: Weapon) -> Damage:
    model, ap = weapon.model, weapon.ammo == "ap"
    rank = who.skill_rank(model.skill) or 0
    if model.close:
        bonus = who.attributes.str_ * (1 + rank // 25)
    else:
        bonus = 0 if model.skill == "explosives" else rank // 10
    share = explosives_share(rank) if model.skill == "explosives" else 100
    return Damage(bonus, share, model.ignores_dt + AP_IGNORES * ap, ap)


def explosives_share(rank: int) -> int:
    return next((share for share in (25, 50, 75) if rank <= share), 100)


def critical_percent(model: Model, *, sneak: bool) -> int:
    """A sneak attack uses the weapon's multiplier if that is above 1, and otherwise doubles."""
    percent = round(model.critical * 100)
    if percent > 100:
        return percent
    return SNEAK_PERCENT if sneak else 100


def combined(critical: int, location: int, options: Options) -> int:
    """Two percentages as one `percent` for `Damage.scaled`."""
    if options.multipliers == "add" and critical > 100 and location > 100:
        return (critical + location) * 100
    return critical * location


def dt_terms(
    victim: Character, part: Part, damage: Damage, cover_dt: int, blast: bool
) -> list[Term]:
    terms = (
        Term("worn", victim.worn_dt(part), "parent", victim.name),
        Term("natural", victim.hide.on(part), "parent", victim.name),
        Term("cover", cover_dt, "core"),
        Term("prone", PRONE_IN_BLAST * (blast and victim.prone), "parent"),
        Term("ignored", -damage.ignores, "parent"),
    )
    return [term for term in terms if term.value]


def total_dt(terms: list[Term]) -> int:
    return max(0, int(sum([term.value for term in terms])))


def deal(
    scene: FoeScene,
    attacker: Character,
    victim: Character,
    damage: Damage,
    amount: int,
    part: Part | None,
    cover_dt: int = 0,
    bodies: Sequence[Character] = (),
) -> None:
    """Scaled damage on one part, or (with None) a blast's on every part.

    `bodies` are those whose armour is in `cover_dt`.
    """
    taken: dict[Part, int] = {}
    alike: dict[tuple[Term, ...], list[Part]] = {}
    for each in (part,) if part else victim.parts:
        terms = dt_terms(victim, each, damage, cover_dt, part is None)
        taken[each] = wounds.from_damage(amount, total_dt(terms), victim.per_wound)
        if scene.explains:
            alike.setdefault(tuple(terms), []).append(each)
    for shared, parts in alike.items():
        where, past = body.listed(parts), amount - total_dt(list(shared))
        text = f"Nothing reaches the {where}"
        if past > 0:
            text = f"{past} reaches the {where}, at {victim.per_wound} a wound"
        working = _less_dt(amount, shared)
        scene.work(text + "." * (not working), attacker, terms=working, secret=[victim, *bodies])
    victim.alert = True
    wounds.inflict(scene, victim, taken)


def _less_dt(amount: int, dts: Sequence[Term]) -> list[Term]:
    """The terms of what gets past. No more DT can be ignored than there is."""
    there = sum(max(0, term.value) for term in dts)
    less = [Term(f"{t.label} DT", min(-t.value, there), t.origin, t.of) for t in dts]
    return [Term("damage", amount, "parent"), *less] if there else []


def explain(
    scene: FoeScene,
    attacker: Character,
    victim: Character | None,
    damage: Damage,
    dice: Expression,
    roll: int,
    percent: int = ONCE,
    why: str = "",
) -> None:
    if not scene.explains:
        return
    text = f"Damage {dice.text}: {roll}" if dice.dice else "Damage: 0"
    if damage.bonus:
        text += f", +{damage.bonus} for skill [parent]"
    if percent != ONCE:
        text += f", x{percent / ONCE:g} ({why}) [core]"
    if damage.share != 100:
        text += f", {damage.share}% for Explosives rank [parent]"
    if (amount := damage.scaled(roll, percent, None)) != roll:
        text += f" = {amount}"
    scene.work(f"{text}.", *([victim] if victim else []), secret=[attacker])
    if victim is not None:
        explain_halving(scene, attacker, victim, damage, roll, percent)


def explain_halving(
    scene: FoeScene, attacker: Character, victim: Character, damage: Damage, roll: int, percent: int
) -> None:
    if scene.explains and damage.halved_on(victim):
        text = f"AP rounds on little armour do half: {damage.scaled(roll, percent, victim)}."
        scene.work(text, attacker, origin="parent", secret=[victim])
