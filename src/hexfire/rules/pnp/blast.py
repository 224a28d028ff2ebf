"""Blasts, and where a miss lands."""

from hexfire.dice.notation import parse
from hexfire.dice.sources import GM
from hexfire.fight import field
from hexfire.grid import hexes
from hexfire.names import counted
from hexfire.rules.pnp import damage
from hexfire.rules.pnp.character import Character
from hexfire.rules.pnp.health import PnpScene
from hexfire.rules.pnp.shot import Shot


def resolve(scene: PnpScene, shot: Shot, hit: bool) -> None:
    """Harm everybody in the radius, other than a target who has taken the hit itself."""
    drift = 0
    if not hit:
        drift = scene.dice.roll(
            "scatter", shot.attacker.name, parse(f"1-{max(1, shot.distance // 2)}")
        )
    for victim in _caught(scene, shot, drift):
        if not (hit and victim is shot.target) and not victim.gone:
            # `--roll damage` is the target's, however the blast comes to reach them.
            name = "damage" if victim is shot.target else "splash"
            splash(scene, shot.attacker, victim, shot.damage, name)


def splash(
    scene: PnpScene, attacker: Character, victim: Character, harm: damage.Damage, name: str
) -> None:
    roll = scene.dice.roll(
        name, field.roller(scene, attacker, victim), harm.dice, about=victim.name
    )
    damage.deal(scene, attacker, victim, harm, [roll])


def _caught(scene: PnpScene, shot: Shot, drift: int) -> list[Character]:
    radius, attacker = shot.weapon.model.blast or 0, shot.attacker
    named = [scene.find(name) for name in dict.fromkeys(shot.order.caught)]
    if scene.state.map is not None and shot.place is not None:
        middle = shot.place
        if drift:
            middle = field.scatter(scene, attacker, middle, drift)
            text = f"It lands {counted(drift, 'hex', 'hexes')} off, at {hexes.label(middle)}."
            scene.say(text, attacker, origin="parent")
        named = named or [who for who, _ in field.around(scene, middle, radius)]
        return list({who.name: who for who in named}.values())
    near = {who.name: who for who in (shot.target, *named) if who}
    if not drift:
        return list(near.values())
    scene.say(f"It lands {counted(drift, 'hex', 'hexes')} off.", attacker, origin="parent")
    likely = "yes" if drift <= radius else "no"
    return [
        who
        for name, who in near.items()
        if scene.dice.choose("caught", GM, f"Is {name} in the blast?", ("yes", "no"), likely, name)
        == "yes"
    ]
