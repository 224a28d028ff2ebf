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
    if not scene.explains:
        return
    each = [
        f"{counted(count, 'wound')} to the {body.spoken(part)} (now {who.wounds[part]})"
        for part, count in wounds.items()
    ]
    text = f"{who.name} takes {', '.join(each) or 'no wound'}."
    scene.say(text, origin=origin, secret=[who], plain=f"{who.name} is struck.")
    if dies:
        scene.say(f"{who.name} is dead.", who)
    if who.gone:
        return
    for part in wounds:
        for at, word in ((who.destroys_at, "destroyed"), (who.cripples_at, "crippled")):
            if before.get(part, 0) < at <= who.wounds[part]:
                verb = "are" if part == "wings" else "is"
                scene.say(f"{who.name}'s {body.spoken(part)} {verb} {word}.", who, origin="parent")
                break
    if who.failing and not was_failing:
        text = f"{who.name} now needs an END roll for each action."
        scene.say(text, origin="parent", secret=[who])


def mend(scene: FoeScene, who: Character, wounds: dict[Part, int]) -> None:
    was_mortal, each = who.mortally_wounded, []
    for part, count in wounds.items():
        if healed := min(count, who.wounds.get(part, 0)):
            who.wounds[part] -= healed
            each.append(f"{counted(healed, 'wound')} on the {body.spoken(part)}")
    who.wounds = {part: count for part, count in who.wounds.items() if count}
    scene.say(f"{who.name} heals {', '.join(each) or 'nothing'}.", origin="GM", secret=[who])
    if was_mortal and not who.mortally_wounded:
        who.lose(DEAD)
        scene.say(f"{who.name} is alive again.", who, origin="GM")
