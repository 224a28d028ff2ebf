"""Spending actions, in turn or as a reaction."""

from hexfire.fight.combatant import PRONE, UNCONSCIOUS
from hexfire.names import counted
from hexfire.rules.foe import checks, mfd
from hexfire.rules.foe.character import Character, FoeScene


def spend(
    scene: FoeScene, who: Character, count: int, what: str, *, reaction: bool = False
) -> bool:
    """Take actions. False means that they collapsed from their wounds, and do nothing.

    What the GM forces, out of turn or past their actions, is free.
    """
    if reaction:
        scene.require_able(who)
        scene.state.turns.started = True
    if reaction or scene.require_turn(who):
        if count > who.actions:
            needs = counted(count, "action")
            scene.refuse_unless_forced(f"{what} takes {needs}, and {who.name} has {who.actions}.")
        elif count:
            who.actions -= count
            if scene.explains:
                text = f"{what}: {counted(count, 'action')}, {who.actions} left."
                scene.work(text, origin="parent", secret=[who])
    who.dodge = None
    if count:
        who.in_sats = False
    return not who.failing or all(_holds_up(scene, who) for _ in range(count))


def holds_up_to(who: Character) -> int:
    """The highest d100 on which somebody who is failing can still act."""
    return mfd.highest_success(checks.target(who, *_endurance(who)))


def _endurance(who: Character) -> tuple[checks.Ability, int]:
    return checks.ability(who, "end"), mfd.THREE_QUARTERS


def _holds_up(scene: FoeScene, who: Character) -> bool:
    if checks.roll(scene, who, *_endurance(who), "knockout").success:
        return True
    who.gain(UNCONSCIOUS)
    who.gain(PRONE)
    scene.say(f"{who.name} collapses from their wounds, unconscious.", who, origin="parent")
    return False
