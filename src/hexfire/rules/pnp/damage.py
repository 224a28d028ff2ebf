"""From damage rolled to hit points lost."""

from msgspec import Struct

from hexfire.dice.notation import Expression, parse
from hexfire.rules.pnp import armour, health
from hexfire.rules.pnp.character import Character, Pool
from hexfire.rules.pnp.gear import DamageType, Weapon, read_multiplier
from hexfire.rules.pnp.health import PnpScene
from hexfire.rules.pnp.options import Options


class Damage(Struct, frozen=True, gc=False):
    """What each bullet or blow of a weapon does."""

    dice: Expression
    type: DamageType
    melee: int = 0
    multiplier: tuple[int, int] = (1, 1)
    dr_shift: int = 0

    def scaled(self, roll: int, percent: int = 100) -> int:
        """The critical's percentage and the ammunition multiply together, and round down once."""
        times, over = self.multiplier
        total = roll + self.melee
        return total * percent * times // (100 * over) if total > 0 else 0


class Boost(Struct, frozen=True, gc=False):
    """What is special about the first `hits` of an attack's hits."""

    hits: int = 0
    percent: int = 100
    bypass: bool = False


PLAIN = Boost()


def of_weapon(who: Character, weapon: Weapon, options: Options) -> Damage:
    model, ammo = weapon.model, weapon.ammo
    text = f"{ammo.damage}{model.damage}" if ammo and model.adds_to_ammo else model.damage
    melee = who.melee_damage if model.close and not model.flat_damage else 0
    if ammo and options.ammo_modifiers:
        multiplier = read_multiplier(ammo.damage_multiplier)
        return Damage(parse(text), model.damage_type, melee, multiplier, ammo.dr_modifier)
    return Damage(parse(text), model.damage_type, melee)


def deal(
    scene: PnpScene,
    attacker: Character,
    victim: Character,
    damage: Damage,
    rolls: list[int],
    boost: Boost = PLAIN,
) -> None:
    """One attack's hits on one victim, a whole burst being one attack."""
    hits: list[int] = []
    for roll in rolls:
        hits.append(damage.scaled(roll, boost.percent if len(hits) < boost.hits else 100))
    if scene.explains:
        _explain_rolls(scene, attacker, victim, damage, rolls, hits, boost)
    printed = _protection(scene, victim, damage.type)
    if printed is None:
        return
    loss = 0
    if boost.bypass:
        special, hits = hits[: boost.hits], hits[boost.hits :]
        loss = sum(special)
        if scene.explains:
            text = f"{_sum(special)} bypasses armour."
            scene.work(text, attacker, origin="core", secret=[victim])
    if hits:
        loss += _through_armour(scene, attacker, victim, damage, printed, hits)
    if loss >= 0:
        health.lose(scene, victim, loss)
    elif not victim.gone:
        health.regain(scene, victim, -loss, "ours", plain=health.struck(victim))


def deal_unpooled(scene: PnpScene, victim: Character, kind: DamageType, amount: int) -> None:
    """Harm that comes from no attacker, such as a fall. It meets DT and DR, and joins no pool."""
    if printed := _protection(scene, victim, kind):
        dt, dr = armour.effective(*printed)
        left = armour.past_dt(amount, dt)
        text = f"{amount} {kind} damage meets {_armour_text(printed, 0)}: {left} past DT."
        scene.work(text, origin="core", secret=[victim])
        if dr:
            scene.work(_cost_text(left, dr), origin="core", secret=[victim])
        health.lose(scene, victim, armour.pool_cost(left, dr), "GM")


def _protection(scene: PnpScene, victim: Character, kind: DamageType) -> tuple[int, int] | None:
    printed = victim.protection_from(kind)
    if printed is None:
        text = f"{victim.name} is immune to {kind} damage."
        scene.say(text, secret=[victim], plain=health.struck(victim))
    return printed


def _through_armour(
    scene: PnpScene,
    attacker: Character,
    victim: Character,
    damage: Damage,
    printed: tuple[int, int],
    hits: list[int],
) -> int:
    dt, dr = armour.effective(printed[0], printed[1], damage.dr_shift)
    added = 0
    for hit in hits:
        added += armour.past_dt(hit, dt)
    pool = armour.pool_of(victim, attacker.name, damage.type, dr)
    loss = armour.pool_loss(pool, added, scene.options.pool_refund)
    if scene.explains:
        left = [armour.past_dt(hit, dt) for hit in hits]
        text = f"{_armour_text(printed, damage.dr_shift)}: {_sum(left)} past DT."
        scene.work(text, attacker, origin="core", secret=[victim])
        if dr and added:
            _explain_pool(scene, attacker, victim, pool, added)
    if added and not pool.size:
        victim.pools.append(pool)
    pool.size += added
    pool.taken += loss
    return loss


def _armour_text(printed: tuple[int, int], dr_shift: int) -> str:
    dt, dr = armour.effective(*printed, dr_shift)
    text = f"DT {printed[0]}, DR {printed[1]}"
    text += f" {dr_shift:+} for the ammunition" if dr_shift else ""
    return text + (f" (counted as DT {dt}, DR {dr})" if (dt, dr) != printed else "")


def _cost_text(size: int, dr: int, of: str = "") -> str:
    if size < 10:
        return f"DR takes nothing off{of.removeprefix(' of')}: {size} is less than a full ten."
    working = f"{size} - {size // 10} x {dr // 10} = {armour.pool_cost(size, dr)}"
    return f"DR takes {dr // 10} off each full ten{of}: {working}."


def _explain_pool(
    scene: PnpScene, attacker: Character, victim: Character, pool: Pool, added: int
) -> None:
    of = f" of this round's pool, {pool.size} + {added}" if pool.size else ""
    scene.work(_cost_text(pool.size + added, pool.dr, of), attacker, origin="core", secret=[victim])
    if not pool.size:
        return
    text = f"The pool has already taken {pool.taken}"
    if armour.pool_loss(pool, added, refund=True) < 0:
        refund = scene.options.pool_refund
        text += ", so the difference is given back" if refund else ", and an attack never heals"
    scene.work(f"{text}.", attacker, origin="ours", secret=[victim])


def _explain_rolls(
    scene: PnpScene,
    attacker: Character,
    victim: Character,
    damage: Damage,
    rolls: list[int],
    scaled: list[int],
    boost: Boost,
) -> None:
    kind = "" if damage.type == "normal" else f" {damage.type}"
    text = f"Damage {damage.dice.text}{kind} on {victim.name}: {', '.join(map(str, rolls))}"
    if damage.melee:
        text += f", +{damage.melee} melee damage"
    if boost.percent != 100:
        text += f", {'the first ' if boost.hits < len(rolls) else ''}at {boost.percent}%"
    if damage.multiplier != (1, 1):
        times, over = damage.multiplier
        text += f", x{times / over:g} for the ammunition"
    if scaled != rolls:
        text += f" = {', '.join(map(str, scaled))}"
    scene.work(f"{text}.", victim, origin="parent", secret=[attacker])


def _sum(parts: list[int]) -> str:
    return f"{' + '.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(parts[0])
