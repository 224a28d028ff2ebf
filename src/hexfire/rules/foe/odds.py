"""The exact odds of an attack. The rules' own functions are applied to every result of the dice."""

from collections import Counter
from typing import Any

from hexfire.dice import distribution
from hexfire.dice.distribution import Distribution
from hexfire.fight.combatant import DEAD
from hexfire.fight.odds import Odds, named_fields, working_of
from hexfire.names import counted
from hexfire.rules.foe import body, costs, damage, defence, knockdown, mfd, shot, wear, wounds
from hexfire.rules.foe.body import Part
from hexfire.rules.foe.character import Character, FoeScene
from hexfire.rules.foe.shot import Order, Shot

_P_FUMBLE = (101 - mfd.NEVER_FROM) / 100

# The chance of each kind of hit, by whether it goes through cover and is a natural critical.
_Hits = dict[tuple[bool, bool], float]
# Damage before armour, and the DT that cover adds to it.
_Blow = tuple[Distribution, int]


def preview(scene: FoeScene, attack: Order) -> Odds:
    planned = shot.plan(scene, attack)
    shot.check(scene, planned)
    return of_shot(scene, planned)


def attacks(scene: FoeScene, attacker: Character, target: Character) -> list[dict[str, Any]]:
    """The fields of every attack to consider. Some may be illegal, which `preview` will say."""
    held, hooves = (shot.weapon_named(scene, attacker, name) for name in (None, shot.HOOVES))
    weapons = {w.name: w for w in (held, *attacker.weapons, hooves)}
    aims: list[dict[str, Any]] = [{}, *({"aim": aim} for aim in _aims(target))]
    found: list[dict[str, Any]] = []
    for weapon in weapons.values():
        plain = {"who": attacker.name, "target": target.name, "weapon": weapon.name}
        for sats in ({}, {"sats": True})[: 1 + attacker.sats]:
            found += [plain | aim | sats for aim in (aims[:1] if weapon.model.splash else aims)]
    return found


def _aims(target: Character) -> list[body.Aim]:
    """The torso needs no called shot, and of legs that are equally wounded one stands for all."""
    legs = {target.wounds.get(leg, 0): leg for leg in reversed(body.LEGS)}.values()
    return [
        aim
        for aim, location in body.LOCATIONS.items()
        if aim != "torso"
        and (location.part in target.parts or (aim == "weapon" and shot.struck_weapon(target)))
        and (aim in legs or aim not in body.LEGS)
    ]


def of_shot(scene: FoeScene, planned: Shot) -> Odds:
    victim, acts = planned.target, _holds_up(planned)
    hits = _hits(scene, planned, acts)
    p_hit = sum(hits.values())
    p_critical = p_kill = p_down = p_cripple = 0.0
    suffered, blows = distribution.certain(0), []
    if victim is not None:
        natural = sum([chance for (_, critical), chance in hits.items() if critical])
        p_critical = p_hit if planned.sneak else 0.0 if planned.blast else natural
        blows = _blows(scene, planned, victim, hits)
    if victim is not None and planned.order.aim != "weapon":
        taken = [_wounds(planned, victim, blow) for blow in blows]
        aimed = [each[planned.part or "torso"] for each in taken]
        suffered = distribution.mix([distribution.weighted(1 - p_hit, suffered), *aimed])
        p_kill, lives, p_cripple = map(sum, zip(*(_fates(victim, t) for t in taken), strict=True))
        p_down = lives * _knocks_down(planned, victim)
    working = working_of(scene, lambda: _explain(scene, planned, acts, blows))
    return Odds(
        attack=named_fields(planned.order, planned.attacker, victim),
        label=shot.label(planned),
        cost=planned.cost,
        target=planned.target_number,
        uncapped=planned.target_number,
        working=working,
        p_hit=p_hit,
        p_critical=p_critical,
        p_fumble=acts * _P_FUMBLE,
        p_kill=p_kill,
        p_knockdown=p_down,
        p_knockout=0.0,
        p_cripple=p_cripple,
        mean=suffered.mean,
        spread=suffered.spread,
        distribution=suffered.as_dict(),
    )


def _holds_up(planned: Shot) -> float:
    """The chance that the attacker's wounds let them make the attack at all."""
    who = planned.attacker
    return (costs.holds_up_to(who) / 100) ** planned.cost if who.failing else 1.0


def _hits(scene: FoeScene, planned: Shot, acts: float) -> _Hits:
    """The outcome is the same for every roll in a band, so the band's highest stands for it."""
    needed = planned.needed, planned.needed - planned.shield.concealment
    faces: Counter[tuple[bool, bool]] = Counter()
    below = 0
    for top in sorted({mfd.ALWAYS_UP_TO, *map(mfd.highest_success, needed)}):
        if (outcome := planned.outcome(top, scene)) in ("clean", "through"):
            faces[outcome == "through", top <= mfd.ALWAYS_UP_TO] += top - below
        below = top
    return {kind: acts * count / 100 for kind, count in faces.items()}


def _blows(scene: FoeScene, planned: Shot, victim: Character, hits: _Hits) -> list[_Blow]:
    alike: dict[tuple[int, int], float] = {}
    for (through, critical), chance in hits.items():
        kind = planned.percent(critical, scene), planned.shield.dt(scene.options) if through else 0
        alike[kind] = alike.get(kind, 0.0) + chance
    harm, struck = planned.damage, None if planned.order.aim == "weapon" else victim
    faces = distribution.count_totals(planned.dice)
    most = harm.scaled(planned.dice.high, max(percent for percent, _ in alike), struck)
    count = min(wounds.from_damage(most, 0, victim.per_wound), faces * len(alike)) + 1
    distribution.require_size(max(faces, count), f"This attack with {planned.weapon.name}")
    rolled = distribution.of_expression(planned.dice)

    def scaled(percent: int) -> Distribution:
        return rolled.map(lambda roll: harm.scaled(roll, percent, struck))

    return [
        (distribution.weighted(chance, scaled(percent)), cover_dt)
        for (percent, cover_dt), chance in alike.items()
    ]


def _wounds(planned: Shot, victim: Character, blow: _Blow) -> dict[Part, Distribution]:
    """The wounds on each part that is struck. All line up with the totals of one roll."""
    amount, cover_dt = blow
    per_wound = victim.per_wound
    dts = {
        part: damage.total_dt(
            damage.dt_terms(victim, part, planned.damage, cover_dt, planned.part is None)
        )
        for part in ((planned.part,) if planned.part else victim.parts)
    }

    def past(dt: int) -> Distribution:
        return amount.map(lambda total: wounds.from_damage(total, dt, per_wound))

    by_dt = {dt: past(dt) for dt in set(dts.values())}
    return {part: by_dt[dt] for part, dt in dts.items()}


def _fates(victim: Character, taken: dict[Part, Distribution]) -> tuple[float, float, float]:
    """The chances that one kind of hit kills; leaves them alive; and does that, but cripples."""
    chances = next(iter(taken.values())).chances
    dies, maimed = chances < 0, chances < 0
    for part, new in taken.items():
        had = victim.wounds.get(part, 0)
        if victim.mortally_wounded:  # and kept alive by the GM, until the next wound
            dies |= new.totals > 0
        elif part in body.VITAL:
            dies |= new.totals >= victim.destroys_at - had
        if not victim.crippled(part):
            maimed |= new.totals >= victim.cripples_at - had
    kills = 0.0 if DEAD in victim.conditions else float(chances @ dies)
    if victim.gone:
        return kills, 0.0, 0.0
    return kills, float(chances @ ~dies), float(chances @ (maimed & ~dies))


def _knocks_down(planned: Shot, victim: Character) -> float:
    """The chance that a hit floors somebody whom it does not kill."""
    if victim.prone:
        return 0.0
    if planned.blast:
        return 1.0
    close = planned.kind == "close"
    return close * knockdown.slam_chance(planned.attacker, planned.weapon.model) / 100


def _explain(scene: FoeScene, planned: Shot, acts: float, blows: list[_Blow]) -> None:
    shot.explain(scene, planned)
    attacker, victim = planned.attacker, planned.target
    if planned.order.react not in (None, defence.DECLINE):
        scene.work("These odds leave out the target's reaction.")
    if acts < 1:
        text = f"{attacker.name} must first pass {counted(planned.cost, 'END roll')}: {acts:.1%}."
        scene.work(text, origin="parent", secret=[attacker])
    if victim and planned.order.aim == "weapon" and (held := shot.struck_weapon(victim)):
        lost = distribution.join([amount for amount, _ in blows]).map(wear.steps_from_damage)
        text = (
            f"{victim.name}'s {held.name} loses a step or more {lost.at_least(1):.1%} of the time, "
            f"and is scrap {lost.at_least(held.dice):.1%} of the time."
        )
        scene.work(text, origin="core", secret=[attacker, victim])
