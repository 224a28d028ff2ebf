"""Being knocked down, lying down, and getting up."""

from typing import Annotated, Literal

from hexfire.dice.notation import D100
from hexfire.errors import IllegalAction
from hexfire.fight.combatant import PRONE
from hexfire.fight.command import Action
from hexfire.fight.schema import about
from hexfire.rules.foe import checks, costs, mfd
from hexfire.rules.foe.character import Character, FoeScene
from hexfire.rules.foe.gear import Model

SLAM, HEAVY_SLAM, HEAVY_ABOVE = 15, 30, 3


def knock_down(scene: FoeScene, who: Character) -> None:
    if not who.gone and not who.prone:
        who.gain(PRONE)
        who.dodge = None
        scene.say(f"{who.name} is knocked down.", who, origin="core")


def slam_chance(attacker: Character, model: Model) -> int:
    if not attacker.super_slam:
        return 0
    heavy = model.weight > HEAVY_ABOVE or any(piece.powered for piece in attacker.armour)
    return HEAVY_SLAM if heavy else SLAM


def slam(scene: FoeScene, attacker: Character, model: Model, victim: Character) -> None:
    """After a hit in close combat."""
    chance = slam_chance(attacker, model)
    if chance and not victim.gone and not victim.prone:
        roll = scene.dice.roll("slam", attacker.name, D100, (chance,))
        scene.work(
            f"Super Slam on {chance} or less: d100 {roll}.", origin="parent", secret=[attacker]
        )
        if roll <= chance:
            knock_down(scene, victim)


def concuss(scene: FoeScene, who: Character) -> None:
    """The optional roll of somebody within 5 ft of a blast."""
    if scene.options.blast_knockdown and not who.gone and not who.prone:
        agility = checks.ability(who, "agi")
        if not checks.roll(scene, who, agility, mfd.HALF, "knockdown", origin="core").success:
            knock_down(scene, who)


class Stand(Action, kw_only=True):
    """Get up. A failed roll at MFD 3/4 costs an action, but they stand either way."""

    verb = "stand"

    by: Annotated[Literal["agi", "flight"], about("What they roll")] = "agi"
    modifier: Annotated[int, about("Added to the target", gm=True)] = 0

    def run(self, scene: FoeScene) -> None:
        who = scene.actor(self.who)
        scene.require_turn(who, quietly=True)
        if not who.prone:
            raise IllegalAction(f"{who.name} is not prone.")
        if not who.actions:
            scene.refuse_unless_forced(f"{who.name} has no action left, and cannot try to get up.")
        used = checks.usable(scene, who, self.by)
        result = checks.roll(
            scene, who, used, mfd.THREE_QUARTERS, "stand", flat=self.modifier, origin="core"
        )
        who.lose(PRONE)
        how = "at once" if result.success else "which takes an action"
        scene.say(f"{who.name} gets up, {how}.", who, origin="core")
        costs.spend(scene, who, min(who.actions, 0 if result.success else 1), "Getting up")


class LieDown(Action, kw_only=True):
    """Drop prone."""

    verb = "prone"

    def run(self, scene: FoeScene) -> None:
        who = scene.actor(self.who)
        if who.prone:
            raise IllegalAction(f"{who.name} is prone already.")
        if costs.spend(scene, who, 1, "Dropping prone"):
            who.gain(PRONE)
            scene.say(f"{who.name} drops prone.", who)


COMMANDS = (Stand, LieDown)
