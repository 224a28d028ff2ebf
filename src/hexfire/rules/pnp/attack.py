"""Resolving an attack."""

from hexfire.dice.notation import D10, D100
from hexfire.fight import field, turns
from hexfire.grid import hexes
from hexfire.rules.pnp import blast, burst, costs, criticals, damage, fumbles, shot
from hexfire.rules.pnp.character import Character
from hexfire.rules.pnp.health import PnpScene
from hexfire.rules.pnp.shot import Shot


class Attack(shot.Order, kw_only=True):
    """Shoot, strike or throw."""

    def run(self, scene: PnpScene) -> None:
        scene.require_turn(scene.actor(self.who), quietly=True)
        for name in self.caught:  # a slip should be refused before anybody has rolled
            scene.find(name)
        resolve(scene, shot.plan(scene, self))


def resolve(scene: PnpScene, planned: Shot) -> None:
    attacker, target, weapon = planned.attacker, planned.target, planned.weapon
    scene.attacks += 1
    if scene.explains:
        whom = target.name if target else hexes.label(planned.place or (0, 0))
        text = f"{attacker.name} attacks {whom}: {shot.label(planned)}."
        scene.say(text, *planned.cast)
    what = "Changing weapon and attacking" if planned.changes_weapon else "The attack"
    costs.pay(scene, attacker, planned.cost, what)
    if planned.changes_weapon:
        attacker.holding = weapon.name
        weapon.recover()
    if target and planned.order.range is not None:
        field.remember(attacker, target, planned.order.range)
    if scene.explains:
        shot.explain(scene, planned)
    if weapon.loaded is not None:
        weapon.loaded = max(0, weapon.loaded - (planned.bullets or 1))
    elif weapon.stacks:
        weapon.count = max(0, weapon.count - 1)
    fumble = _burst(scene, planned) if planned.bullets else _single(scene, planned)
    if fumble == fumbles.JAM and scene.state.turns.current == attacker.name:
        turns.end_turn(scene)


def _single(scene: PnpScene, planned: Shot) -> int | None:
    attacker, target = planned.attacker, planned.target
    cuts = (planned.critical_chance, planned.chance, fumbles.LOWEST - 1)
    roll = scene.dice.roll("hit", attacker.name, D100, cuts)
    hit, fumbled = roll <= planned.chance, roll >= fumbles.LOWEST
    critical = hit and target is not None and roll <= planned.critical_chance
    if scene.explains:
        result = "Critical hit" if critical else "Hit" if hit else "Fumble" if fumbled else "Miss"
        _announce(scene, planned, result, roll)
    if hit and target:
        _land(scene, planned, target, 1, critical)
    fumble = fumbles.resolve(scene, planned) if fumbled else None
    if planned.weapon.model.blast and fumble != fumbles.EXPLODES:
        blast.resolve(scene, planned, hit)
    return fumble


def _burst(scene: PnpScene, planned: Shot) -> int | None:
    attacker, bullets, only = planned.attacker, planned.bullets, planned.weapon.model.burst_only
    assert planned.target is not None  # only a blast is aimed at a hex
    needed = burst.bullet_target(planned.chance, bullets, only, scene.options)
    secret = [attacker, planned.target]
    if scene.explains:
        way = "up" if burst.rounds_up(bullets, only) else "down"
        text = f"Each bullet needs {needed} or less (a tenth, rounded {way})."
        scene.work(text, origin="core", secret=secret)
    faces = scene.dice.rolls("bullets", attacker.name, D10, bullets, (needed,))
    hits = len([face for face in faces if face <= needed])
    if scene.explains:
        text = f"The d10s: {', '.join(map(str, faces))}. Hits: {hits}."
        scene.work(text, *planned.cast, secret=[attacker])
    cuts = (planned.critical_chance, fumbles.LOWEST - 1)
    roll = scene.dice.roll("critical", attacker.name, D100, cuts)
    fumbled = roll >= fumbles.LOWEST
    critical = hits > 0 and not fumbled and roll <= planned.critical_chance
    if scene.explains:
        result = "critical" if critical else "a fumble" if fumbled else "no critical"
        _announce(scene, planned, f"{hits} of {bullets} hit, {result}", roll)
    if hits:
        _land(scene, planned, planned.target, hits, critical)
    return fumbles.resolve(scene, planned) if fumbled else None


def _announce(scene: PnpScene, planned: Shot, result: str, roll: int) -> None:
    """An enemy's rolls would give away their chance, so players get only the result."""
    text, plain = f"{result} (d100: {roll}).", f"{result}."
    scene.say(text, *planned.cast, secret=[planned.attacker], plain=plain)


def _land(scene: PnpScene, planned: Shot, victim: Character, hits: int, critical: bool) -> None:
    attacker, order = planned.attacker, planned.order
    effect, boost = None, damage.PLAIN
    if critical:
        criticals.explain_chance(scene, attacker, victim, order.aim)
        effect, percent = criticals.roll_effect(
            scene, attacker, victim, order.aim, order.effect_modifier
        )
        boost = damage.Boost(burst.critical_hits(hits, scene.options), percent, effect.bypass)
    rolls = scene.dice.rolls("damage", attacker.name, planned.damage.dice, hits)
    damage.deal(scene, attacker, victim, planned.damage, rolls, boost)
    if effect and not victim.gone:
        criticals.aftermath(scene, victim, effect, order.aim)
