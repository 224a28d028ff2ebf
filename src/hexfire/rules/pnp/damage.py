"""From damage rolled to hit points lost."""

from msgspec import Struct

from hexfire.dice.notation import Expression, parse
from hexfire.rules.pnp import armour, health
from hexfire.rules.pnp.character import Character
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
        return max(0, roll + self.melee) * percent * times // (100 * over)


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
    special = [damage.scaled(roll, boost.percent) for roll in rolls[: boost.hits]]
    ordinary = [damage.scaled(roll) for roll in rolls[boost.hits :]]
    if scene.explains:
        _explain_rolls(scene, attacker, victim, damage, rolls, special + ordinary, boost)
    printed = victim.protection_from(damage.type)
    if printed is None:
        text = f"{victim.name} is immune to {damage.type} damage."
        scene.say(text, secret=[victim], plain=f"{victim.name} is struck.")
        return
    loss = 0
    if boost.bypass:
        loss = sum(special)
        scene.work(f"{loss} bypasses armour.", attacker, origin="core", secret=[victim])
    if stopped := ordinary if boost.bypass else special + ordinary:
        loss += _through_armour(scene, attacker, victim, damage, printed, stopped)
    if loss >= 0:
        health.lose(scene, victim, loss)
    elif not victim.gone:
        health.regain(scene, victim, -loss, "ours")


def _through_armour(
    scene: PnpScene,
    attacker: Character,
    victim: Character,
    damage: Damage,
    printed: tuple[int, int],
    hits: list[int],
) -> int:
    dt, dr = armour.effective(*printed, damage.dr_shift)
    left = [armour.past_dt(hit, dt) for hit in hits]
    added = sum(left)
    pool = armour.pool_of(victim, attacker.name, damage.type, dr)
    loss = armour.pool_loss(pool, added, scene.options.pool_refund)
    if scene.explains:
        text = f"DT {printed[0]}, DR {printed[1]}"
        text += f" ({damage.dr_shift:+} for the ammunition)" if damage.dr_shift else ""
        text += f" count as DT {dt}, DR {dr}" if (dt, dr) != printed else ""
        scene.work(f"{text}: {_sum(left)} past DT.", attacker, origin="core", secret=[victim])
        size = pool.size + added
        text = (
            f"This round's pool, {pool.size} + {added} = {size},"
            if pool.size
            else f"A pool of {size}"
        )
        text += f" costs {size} - {size // 10} x {dr // 10} = {armour.pool_cost(size, dr)}"
        text += f", of which {pool.taken} is already taken." if pool.size else "."
        if dr:
            scene.work(text, attacker, origin="core", secret=[victim])
    if added and not pool.size:
        victim.pools.append(pool)
    pool.size += added
    pool.taken += loss
    return loss


def _explain_rolls(
    scene: PnpScene,
    attacker: Character,
    victim: Character,
    damage: Damage,
    rolls: list[int],
    scaled: list[int],
    boost: Boost,
) -> None:
    text = f"Damage {damage.dice.text} on {victim.name}: {', '.join(map(str, rolls))}"
    if damage.melee:
        text += f", +{damage.melee} melee damage"
    if boost.percent != 100:
        text += f", {'the first ' if boost.hits < len(rolls) else ''}at {boost.percent}%"
    if damage.multiplier != (1, 1):
        times, over = damage.multiplier
        text += f", x{times / over:g} for the ammunition"
    if scaled != rolls:
        text += f" = {', '.join(map(str, scaled))}"
    scene.work(f"{text}.", victim, secret=[attacker])


def _sum(parts: list[int]) -> str:
    return f"{' + '.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(parts[0])
