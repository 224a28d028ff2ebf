"""Resolving an attack."""

from msgspec import structs

from hexfire.dice.notation import D100
from hexfire.fight import field
from hexfire.rules.foe import (
    blast,
    body,
    costs,
    cover,
    damage,
    knockdown,
    mfd,
    reaction,
    sats,
    shot,
    sneak,
    wear,
)
from hexfire.rules.foe.character import Character, FoeScene
from hexfire.rules.foe.shot import Shot

_OUTCOMES = {
    "clean": "Hit",
    "through": "Hit, through the cover",
    "stopped": "The cover stops it",
    "miss": "Miss",
}


class Attack(shot.Order, kw_only=True):
    """Shoot, strike or throw."""

    def run(self, scene: FoeScene) -> None:
        scene.require_turn(scene.actor(self.who), quietly=True)
        planned = shot.plan(scene, self)
        shot.check(scene, planned)
        resolve(scene, planned)


def resolve(scene: FoeScene, planned: Shot) -> None:
    attacker, target, weapon = planned.attacker, planned.target, planned.weapon
    if scene.explains:
        whom = target.name if target else planned.order.target
        text = f"{attacker.name} attacks {whom}: {shot.label(planned)}."
        scene.say(text, *_cast(planned))
    if not _pay(scene, planned):
        return
    scene.attacks += 1
    if target:
        if planned.order.range is not None:
            field.remember(attacker, target, planned.order.range)
        if reaction.offer(scene, planned, target):
            attacker.alert = target.alert = True
            if (again := _replan(scene, planned)) is None:
                return
            planned = again
    if scene.explains:
        shot.explain(scene, planned)
    concealed = planned.needed - planned.shield.concealment
    cuts = (mfd.ALWAYS_UP_TO, concealed, planned.needed, mfd.NEVER_FROM - 1)
    roll = scene.dice.roll("hit", attacker.name, D100, cuts)
    outcome = planned.outcome(roll, scene)
    hit, critical = outcome in ("clean", "through"), roll <= mfd.ALWAYS_UP_TO
    if scene.explains:
        text = _verdict(planned, outcome, roll)
        scene.say(f"{text} (d100: {roll}).", *_cast(planned), secret=[attacker], plain=f"{text}.")
    if target and outcome != "miss":
        _strike(scene, planned, target, outcome, critical)
    if planned.blast:
        blast.resolve(scene, planned, lands=outcome != "miss")
    _spend_weapon(scene, planned, hit, fumbled=roll >= mfd.NEVER_FROM)
    attacker.alert = True
    attacker.exposed |= attacker.cover is not None
    if target:
        target.alert = True
    sneak.after_attack(
        scene,
        attacker,
        hit=hit,
        kind=planned.kind,
        silenced=weapon.silenced,
        tries=planned.order.stay_hidden,
    )


def _pay(scene: FoeScene, planned: Shot) -> bool:
    attacker, in_sats = planned.attacker, planned.order.sats
    what = "Starting SATS" if in_sats else "The attack"
    if not costs.spend(scene, attacker, planned.cost, what + " with the draw" * planned.draws):
        return False
    if planned.draws:
        attacker.holding = planned.weapon.name
    if in_sats:
        sats.pay(scene, attacker, planned.weapon)
        sats.start(scene, attacker, planned.target)
    return True


def _replan(scene: FoeScene, planned: Shot) -> Shot | None:
    """After a reaction. None if the target has got to where the attack cannot reach."""
    order = structs.replace(planned.order, range=None) if scene.by_player else planned.order
    again = shot.plan(scene, order)
    if again.place != planned.place and (why := shot.hindrances(scene, again)):
        scene.say(" ".join([*why, "The attack is lost."]), *_cast(planned), origin="ours")
        return None
    return structs.replace(again, sneak=planned.sneak)


def _cast(planned: Shot) -> list[Character]:
    return [who for who in (planned.attacker, planned.target) if who]


def _verdict(planned: Shot, outcome: cover.Outcome, roll: int) -> str:
    text = _OUTCOMES[outcome]
    if roll >= mfd.NEVER_FROM:
        return "Critical failure"
    if text.startswith("Hit") and planned.sneak:
        return f"Sneak attack critical {text.lower()}"
    if text.startswith("Hit") and roll <= mfd.ALWAYS_UP_TO and not planned.blast:
        return f"Critical {text.lower()}"
    return text


def _strike(
    scene: FoeScene, planned: Shot, target: Character, outcome: cover.Outcome, critical: bool
) -> None:
    attacker, harm = planned.attacker, planned.damage
    bodies = planned.shield.bodies if outcome != "clean" else ()
    if outcome == "stopped" and not bodies:
        return
    roll = scene.dice.roll("damage", attacker.name, planned.dice) if planned.dice.dice else 0
    if pierced := any(not victim.gone for victim in bodies):
        _go_through(scene, planned, roll)
    if outcome == "stopped":
        return
    percent, aim = planned.percent(critical, scene), planned.order.aim or "torso"
    struck = shot.struck_weapon(target) if aim == "weapon" else None
    victim_of = None if struck else target
    if pierced and percent == damage.ONCE:  # the roll has been explained already
        if not struck:
            damage.explain_halving(scene, attacker, target, harm, roll, percent)
    elif scene.explains:
        causes = ["sneak attack"] if planned.sneak else ["critical"] * critical
        why = ", ".join(causes + [aim] * (body.LOCATIONS[aim].percent != 100))
        damage.explain(scene, attacker, victim_of, harm, planned.dice, roll, percent, why)
    amount = harm.scaled(roll, percent, victim_of)
    if struck:
        wear.batter(scene, target, struck, amount)
        return
    cover_dt = planned.shield.dt(scene.options) if outcome == "through" else 0
    damage.deal(scene, attacker, target, harm, amount, planned.part, cover_dt, bodies)
    if planned.blast:
        knockdown.knock_down(scene, target)
    elif planned.kind == "close":
        knockdown.slam(scene, attacker, planned.weapon.model, target)


def _go_through(scene: FoeScene, planned: Shot, roll: int) -> None:
    """Each body in the way takes the plain roll on its torso, and shields those behind it."""
    attacker, harm, bodies = planned.attacker, planned.damage, planned.shield.bodies
    damage.explain(scene, attacker, None, harm, planned.dice, roll)
    for index, victim in enumerate(bodies):
        if not victim.gone:
            scene.say(f"It goes through {victim.name}.", victim, origin="core")
            damage.explain_halving(scene, attacker, victim, harm, roll, damage.ONCE)
            amount, in_front = harm.scaled(roll, damage.ONCE, victim), bodies[:index]
            cover_dt = sum(cover.body_dt(other, scene.options) for other in in_front)
            damage.deal(scene, attacker, victim, harm, amount, "torso", cover_dt, in_front)


def _spend_weapon(scene: FoeScene, planned: Shot, hit: bool, *, fumbled: bool) -> None:
    """Rounds, wear, and what a throw or a critical failure does with the weapon."""
    attacker, weapon = planned.attacker, planned.weapon
    if weapon.loaded is not None:
        weapon.loaded = max(0, weapon.loaded - planned.rounds)
    if uses := (int(hit) if weapon.model.close else planned.rounds):
        wear.use(scene, attacker, weapon, uses)
    if planned.kind == "thrown" and (weapon.stacks or weapon.count > 1):
        weapon.count = max(0, weapon.count - 1)
    elif fumbled and planned.kind == "ranged" and weapon.loaded is not None:
        weapon.jammed = True
        scene.say(f"{attacker.name}'s {weapon.name} jams.", attacker, origin="ours")
    elif (fumbled or planned.kind == "thrown") and not weapon.natural:
        weapon.dropped, attacker.holding = True, None
        weapon.lies_at = attacker.position if fumbled else planned.place
        scene.say(f"{attacker.name}'s {weapon.name} lies on the ground.", attacker, origin="ours")
