"""The exact odds of an attack. The rules' own functions are applied to every result of the dice."""

from itertools import groupby
from typing import Any, cast

from msgspec import Struct

from hexfire.dice import distribution
from hexfire.dice.distribution import Distribution, Totals
from hexfire.fight.combatant import DEAD, PRONE, UNCONSCIOUS
from hexfire.fight.odds import Odds, named_fields, working_of
from hexfire.rules.pnp import armour, burst, criticals, fumbles, shot, to_hit
from hexfire.rules.pnp.character import Character
from hexfire.rules.pnp.health import PnpScene
from hexfire.rules.pnp.shot import Order, Shot

_P_FUMBLE = (101 - fumbles.LOWEST) / 100

# A percentage of the damage, and whether it bypasses armour.
_Kind = tuple[int, bool]
_PLAIN: _Kind = (100, False)


class _Share(Struct, gc=False):
    """The chance that a hit is of one kind; and that it is, and the victim fails each check."""

    chance: float = 0.0
    down: float = 0.0
    out: float = 0.0


def preview(scene: PnpScene, attack: Order) -> Odds:
    return of_shot(scene, shot.plan(scene, attack))


def attacks(scene: PnpScene, attacker: Character, target: Character) -> list[dict[str, Any]]:
    """The fields of every attack to consider. Some may be illegal, which `preview` will say."""
    held = shot.weapon_named(scene, attacker, None)
    weapons = {w.name: w for w in (held, *attacker.weapons)}
    weapons.setdefault(shot.PUNCH, shot.punch(scene))
    found: list[dict[str, Any]] = []
    for weapon in weapons.values():
        model, modes = weapon.model, list[dict[str, Any]]()
        if not model.burst_only:
            modes.append({})
            modes += [] if model.blast else [{"aim": part} for part in to_hit.CALLED_SHOT]
        if model.burst:
            modes.append({"burst": model.burst})
            if burst.bullets_fired(weapon, None) > burst.SHORT_BURST:
                modes.append({"burst": burst.SHORT_BURST})
        plain = {"who": attacker.name, "target": target.name, "weapon": weapon.name}
        found += [plain | mode for mode in modes]
    return found


def of_shot(scene: PnpScene, planned: Shot) -> Odds:
    victim, tries = planned.target, planned.bullets or 1
    each, critical = _chances(scene, planned)
    p_miss = (1 - each) ** tries
    parts = [distribution.certain(0)]
    p_kill = p_down = p_out = p_cripple = 0.0
    if victim is None or not each:
        critical = 0.0
    else:
        shares = _shares(planned, victim, critical)
        losses = _losses(scene, planned, victim, each, list(shares))
        parts = [distribution.weighted(p_miss, parts[0])]
        for (kind, share), loss in zip(shares.items(), losses, strict=True):
            parts.append(distribution.weighted(share.chance, loss))
            if kind != _PLAIN and not victim.gone:
                lives = loss.under(victim.hp)
                p_down += share.down * lives
                p_out += share.out * lives
                p_cripple += share.chance * lives
    suffered = distribution.mix(parts)
    if victim is not None:
        p_kill = 0.0 if DEAD in victim.conditions else min(1.0, suffered.at_least(victim.hp))
        p_down *= PRONE not in victim.conditions
        p_out *= UNCONSCIOUS not in victim.conditions
        p_cripple *= criticals.maiming(victim, planned.order.aim) is not None
    working = working_of(scene, lambda: _explain(scene, planned))
    return Odds(
        attack=named_fields(planned.order, planned.attacker, victim),
        label=shot.label(planned),
        cost=planned.cost,
        target=planned.chance,
        uncapped=planned.uncapped,
        working=working,
        p_hit=1 - p_miss if planned.bullets else each,
        p_critical=critical * (1 - p_miss),
        p_fumble=_P_FUMBLE,
        p_kill=p_kill,
        p_knockdown=p_down,
        p_knockout=p_out,
        p_cripple=p_cripple,
        mean=suffered.mean,
        spread=suffered.spread,
        distribution=suffered.as_dict(),
    )


def _explain(scene: PnpScene, planned: Shot) -> None:
    shot.explain(scene, planned)
    if planned.bullets:
        both = [who for who in (planned.attacker, planned.target) if who]
        text = f"Each bullet needs {_bullet_target(scene, planned)} or less on a d10."
        scene.work(text, origin="core", secret=both)


def _bullet_target(scene: PnpScene, planned: Shot) -> int:
    only = planned.weapon.model.burst_only
    return burst.bullet_target(planned.chance, planned.bullets, only, scene.options)


def _chances(scene: PnpScene, planned: Shot) -> tuple[float, float]:
    """That each bullet or blow hits, and that an attack which has hit is critical."""
    critical = max(0, planned.critical_chance)
    if planned.bullets:
        return _bullet_target(scene, planned) / 10, min(critical, fumbles.LOWEST - 1) / 100
    return planned.chance / 100, min(critical, planned.chance) / max(1, planned.chance)


def _shares(planned: Shot, victim: Character, critical: float) -> dict[_Kind, _Share]:
    """The critical table, with the rows that do the same damage taken together."""
    shares = {_PLAIN: _Share(1 - critical)}
    if not critical:
        return shares

    def fails(modifier: int | None) -> float:
        if modifier is None:
            return 0.0
        return min(10, max(0, 10 - criticals.check_target(victim, modifier))) / 10

    order = planned.order
    terms = criticals.effect_terms(planned.attacker, order.aim, order.effect_modifier)
    bonus = int(sum([term.value for term in terms]))
    for effect, rolls in groupby(range(bonus + 1, bonus + 101), criticals.effect_of):
        faces = len(list(rolls))
        extra, down, out = fails(effect.extra), fails(effect.down), fails(effect.out)
        for more, part in ((0, 1 - extra), (effect.extra_percent, extra)):
            if chance := critical * faces / 100 * part:
                share = shares.setdefault((effect.percent + more, effect.bypass), _Share())
                share.chance += chance
                share.down += chance * down
                share.out += chance * out
    return shares


def _losses(
    scene: PnpScene, planned: Shot, victim: Character, each: float, kinds: list[_Kind]
) -> list[Distribution]:
    """The hit points lost to each kind of hit. The outcome where nothing hits is left out."""
    harm, tries = planned.damage, planned.bullets or 1
    printed = victim.protection_from(harm.type)
    if printed is None:
        return [distribution.weighted(1 - (1 - each) ** tries, distribution.certain(0))] * len(
            kinds
        )
    special = burst.critical_hits(tries, scene.options)
    _require_size(planned, kinds, special)
    dt, dr = armour.effective(*printed, harm.dr_shift)
    pool = armour.pool_of(victim, planned.attacker.name, harm.type, dr)
    rolled = distribution.of_expression(harm.dice)
    refund = scene.options.pool_refund

    def hit(percent: int, bypass: bool) -> Distribution:
        if bypass:
            return rolled.map(lambda roll: harm.scaled(roll, percent))
        return rolled.map(lambda roll: armour.past_dt(harm.scaled(roll, percent), dt))

    def pooled(added: Distribution) -> Distribution:
        # With a refund the rule is plain arithmetic, and takes a whole array. The switch matters
        # only to the few totals that then come out negative.
        loss = cast(Totals, armour.pool_loss(pool, cast(int, added.totals), True))
        for place in (loss < 0).nonzero()[0]:
            loss[place] = armour.pool_loss(pool, int(added.totals[place]), refund)
        return Distribution(loss, added.chances)

    found = []
    if special == tries:
        for percent, bypass in kinds:
            total = distribution.of_hits(hit(percent, bypass), tries, each)
            found.append(total if bypass else pooled(total))
    else:
        later = distribution.of_later_hits(hit(*_PLAIN), tries, each)
        later_loss = pooled(later)
        for percent, bypass in kinds:
            first = hit(percent, bypass)
            alone = distribution.weighted(distribution.exactly_one(tries, each), first)
            total = distribution.join([alone, first.plus(later_loss if bypass else later)])
            found.append(total if bypass else pooled(total))
    if refund:  # healing stops at full hit points
        room = 0 if victim.gone else max(0, victim.max_hp - victim.hp)
        return [Distribution(loss.totals.clip(-room), loss.chances) for loss in found]
    return found


def _require_size(planned: Shot, kinds: list[_Kind], special: int) -> None:
    """Every total up to the most damage counts, unless a single hit's dice show there are fewer."""
    harm, tries = planned.damage, planned.bullets or 1
    best = harm.scaled(harm.dice.high, max(percent for percent, _ in kinds))
    count = special * best + (tries - special) * harm.scaled(harm.dice.high) + 1
    faces = distribution.count_totals(harm.dice)
    if tries == 1:
        count = min(count, faces * len(kinds) + 1)
    distribution.require_size(max(faces, count), f"This attack with {planned.weapon.name}")
