"""From damage past armour to wounds, crippling and death."""

from hexfire.fight.combatant import DEAD
from hexfire.fight.explain import Origin
from hexfire.names import counted
from hexfire.rules.foe import body
from hexfire.rules.foe.body import Part
from hexfire.rules.foe.character import Character, FoeScene


def from_damage(damage: int, dt: int, per_wound: int) -> int:
    """Each full `per_wound` past DT is a wound, and the rest is lost."""
    return max(0, damage - dt) // per_wound


def inflict(
    scene: FoeScene, who: Character, wounds: dict[Part, int], origin: Origin | None = None
) -> None:
    before, was_failing = dict(who.wounds), who.failing
    wounds = {part: count for part, count in wounds.items() if count}
    for part, count in wounds.items():
        who.wounds[part] = before.get(part, 0) + count
    dies = bool(wounds) and who.mortally_wounded and DEAD not in who.conditions
    if dies:
        who.gain(DEAD)
        who.sneaking = None
    if not scene.explains:
        return
    text = f"{who.name} takes {_counts(wounds, 'to') or 'no wound'}"
    if len(wounds) == 1 and before.keys() & wounds.keys():
        text += f" (now {who.wounds[next(iter(wounds))]})"
    scene.say(f"{text}.", origin=origin, secret=[who], plain=f"{who.name} is struck.")
    if dies:
        scene.say(f"{who.name} is dead.", who)
    if who.gone:
        return
    destroyed = [p for p in wounds if before.get(p, 0) < who.destroys_at <= who.wounds[p]]
    crippled = [p for p in wounds if before.get(p, 0) < who.cripples_at <= who.wounds[p]]
    crippled = [part for part in crippled if part not in destroyed]
    for word, parts in (("destroyed", destroyed), ("crippled", crippled)):
        if parts:
            verb = "are" if len(parts) > 1 or parts == ["wings"] else "is"
            scene.say(f"{who.name}'s {body.listed(parts)} {verb} {word}.", who, origin="parent")
    if who.failing and not was_failing:
        text = f"{who.name} now needs an END roll for each action."
        scene.say(text, origin="parent", secret=[who])


def _counts(wounds: dict[Part, int], word: str) -> str:
    """Such as `3 wounds to the head; 2 wounds each to the torso and legs`."""
    alike: dict[int, list[Part]] = {}
    for part, count in wounds.items():
        alike.setdefault(count, []).append(part)
    return "; ".join(
        f"{counted(count, 'wound')}{' each' * (len(parts) > 1)} {word} the {body.listed(parts)}"
        for count, parts in alike.items()
    )


def mend(scene: FoeScene, who: Character, wounds: dict[Part, int]) -> None:
    was_mortal, had = who.mortally_wounded, who.wounds
    healed = {
        part: min(count, had[part]) for part, count in wounds.items() if count and part in had
    }
    who.wounds = {part: left for part in had if (left := had[part] - healed.get(part, 0))}
    scene.say(f"{who.name} heals {_counts(healed, 'on') or 'nothing'}.", origin="GM", secret=[who])
    if was_mortal and not who.mortally_wounded:
        who.lose(DEAD)
        scene.say(f"{who.name} is alive again.", who, origin="GM")
