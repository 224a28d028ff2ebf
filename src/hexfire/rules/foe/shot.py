"""An attack before any die is rolled: whether it is legal, what it costs, and its MFD."""

from typing import Annotated

from msgspec import Struct

from hexfire.dice.notation import Expression
from hexfire.errors import IllegalAction
from hexfire.fight import field
from hexfire.fight.command import AttackCommand
from hexfire.fight.explain import Term
from hexfire.fight.schema import about
from hexfire.grid.hexes import Hex
from hexfire.names import counted, fold
from hexfire.rules.foe import body, checks, cover, damage, gear, mfd, sneak
from hexfire.rules.foe.body import Aim, Part
from hexfire.rules.foe.character import Character, FoeScene
from hexfire.rules.foe.gear import Weapon

HOOVES = "Hooves"
CLOSE_REACH = 5
THROWN_WEAPON_INCREMENT = 10
USUAL_INCREMENT = 50  # for a gun whose row gives none


class Order(AttackCommand, kw_only=True):
    """What an attack command asks for."""

    aim: Annotated[Aim | None, about("Call the shot on a part of the body")] = None
    sats: Annotated[bool, about("In SATS. Consecutive ones share an action")] = False
    cover: Annotated[
        str | None, about("The target's cover, or none", role="catalogue:cover", gm=True)
    ] = None
    concealment: Annotated[
        int | None, about("The percentage of the target hidden", low=0, high=100, gm=True)
    ] = None
    behind: Annotated[
        list[str], about("Bodies in the way, nearest first, or none", role="combatant", gm=True)
    ] = []
    sneak: Annotated[bool | None, about("Whether the target is unsuspecting", gm=True)] = None
    steps: Annotated[int, about("MFD steps harder", low=-20, high=20, gm=True)] = 0
    caught: Annotated[
        list[str],
        about("Who else is in the blast, as NAME:FEET, or none", role="combatant", gm=True),
    ] = []
    react: Annotated[
        str | None, about("The target's reaction, such as dodge or cover by dig", gm=True)
    ] = None
    stay_hidden: Annotated[bool | None, about("Whether to try to stay hidden after a hit")] = None


class Shot(Struct, frozen=True, gc=False):
    order: Order
    attacker: Character
    target: Character | None  # None when aimed at a hex
    place: Hex | None
    weapon: Weapon
    distance: int
    kind: str  # close, ranged or thrown
    part: Part | None  # None for a blast, or a shot at a weapon
    draws: bool
    cost: int  # in actions
    rounds: int
    dice: Expression
    lost_dice: list[Term]
    damage: damage.Damage
    skill: checks.Ability
    start: int  # the place on the ladder that the steps count from
    steps: list[Term]
    needed: int  # before concealment
    shield: cover.Shield
    ignores_concealment: bool
    sneak: bool

    @property
    def blast(self) -> bool:
        return self.weapon.model.splash is not None

    @property
    def mfd_place(self) -> int:
        return self.start + int(sum([term.value for term in self.steps]))

    @property
    def target_number(self) -> int:
        if self.ignores_concealment or self.mfd_place > mfd.HARDEST:
            return self.needed
        return self.needed - self.shield.concealment

    def percent(self, natural_critical: bool, scene: FoeScene) -> int:
        """The critical and location multipliers of a hit, for `Damage.scaled`."""
        critical = 100
        if self.sneak or (natural_critical and not self.blast):
            critical = damage.critical_percent(self.weapon.model, sneak=self.sneak)
        location = 100 if self.blast else body.LOCATIONS[self.order.aim or "torso"].percent
        return damage.combined(critical, location, scene.options)

    def outcome(self, roll: int, scene: FoeScene) -> cover.Outcome:
        return cover.outcome(
            roll,
            self.needed,
            self.shield,
            pierces=self.damage.pierces_cover,
            ignores=self.ignores_concealment,
            options=scene.options,
        )


def weapon_named(scene: FoeScene, who: Character, name: str | None) -> Weapon:
    """The weapon named or in hand. Everybody has hooves."""
    name = name or who.holding or next((w.name for w in who.weapons if w.natural), HOOVES)
    if fold(name) == fold(HOOVES) and not any(w.name == HOOVES for w in who.weapons):
        return Weapon(name=HOOVES, model=scene.rules.catalogue.find("weapon", HOOVES), dice=0)
    weapon: Weapon = who.carried(name)
    return weapon


def unusable(who: Character, weapon: Weapon) -> str | None:
    """Why they cannot attack with it now, if they cannot."""
    if weapon.scrap:
        return f"{who.name}'s {weapon.name} is scrap."
    if why := weapon.trouble(who.name):
        return why
    if weapon.jammed:
        return f"{who.name}'s {weapon.name} is jammed: clear it first."
    return None


def increment(who: Character, weapon: Weapon) -> int | None:
    """None for a weapon that only works in close combat."""
    model = weapon.model
    if model.close:
        return model.increment or THROWN_WEAPON_INCREMENT if model.has("throwable") else None
    if weapon.stacks:
        return model.increment or max(5, who.attributes.str_ // 2 * 5)
    return model.increment or USUAL_INCREMENT


def extra_increments(distance: int, length: int) -> int:
    return max(0, -(-distance // length) - 1)


def struck_weapon(target: Character) -> Weapon | None:
    """What a called shot at their weapon would hit."""
    held = next((weapon for weapon in target.weapons if weapon.name == target.holding), None)
    return held if held and held.dice and not (held.natural or held.stacks) else None


def plan(scene: FoeScene, order: Order) -> Shot:
    attacker = scene.actor(order.who)
    weapon = weapon_named(scene, attacker, order.weapon)
    model = weapon.model
    target, place, distance = field.aim(
        scene,
        attacker,
        order,
        blast=bool(model.splash),
        unknown=CLOSE_REACH if model.close else None,
    )
    length = increment(attacker, weapon)
    close = model.close and (length is None or distance <= CLOSE_REACH)
    kind = "close" if close else "thrown" if weapon.stacks or model.close else "ranged"
    far = 0 if close or length is None else extra_increments(distance, length)
    rounds = 0 if weapon.loaded is None else min(model.shots, weapon.loaded or model.shots)
    lost = (
        [Term("short of rounds", rounds - model.shots, "parent")]
        if 0 < rounds < model.shots
        else []
    )
    lost += [Term("shotgun range", -far, "parent")] if far and model.has("shotgun") else []
    count = weapon.dice + int(sum([term.value for term in lost]))
    shield = cover.OPEN
    if target and not close:
        shield = cover.against(
            scene,
            attacker,
            target,
            named=order.cover,
            concealment=order.concealment,
            behind=order.behind,
            arcs=kind == "thrown",
        )
    skill = checks.ability(attacker, model.skill)
    start = mfd.THREE_QUARTERS if model.splash else mfd.NORMAL
    steps = _steps(order, attacker, target, skill, start, far, distance, close)
    sneaks = order.sneak
    if sneaks is None and target and attacker.sneaking:
        sneaks = sneak.suspicion(scene, target, attacker) is None
    draws = weapon.name != attacker.holding and not weapon.natural
    return Shot(
        order=order,
        attacker=attacker,
        target=target,
        place=place,
        weapon=weapon,
        distance=distance,
        kind=kind,
        part=None if model.splash or target is None else _part(target, order.aim or "torso"),
        draws=draws,
        cost=draws + (not (order.sats and attacker.in_sats) or draws),
        rounds=rounds,
        dice=gear.with_dice(model.damage, max(1, count)),
        lost_dice=lost,
        damage=damage.of_weapon(attacker, weapon),
        skill=skill,
        start=start,
        steps=steps,
        needed=mfd.target(skill.base, start + int(sum([t.value for t in steps])), order.modifier),
        shield=shield,
        ignores_concealment=order.sats
        or (target is not None and attacker.name in target.located_by),
        sneak=bool(sneaks and target),
    )


def check(scene: FoeScene, shot: Shot) -> None:
    """Refuse an attack that the rules forbid. Turn order and cost are left to the attack itself."""
    order, attacker, target, weapon = shot.order, shot.attacker, shot.target, shot.weapon
    if why := unusable(attacker, weapon):
        scene.refuse(why)
    if target and not attacker.notices(target):
        scene.refuse(f"{attacker.name} has not noticed {target.name}.")
    if shot.kind == "close" and shot.distance > CLOSE_REACH:
        scene.refuse(
            f"The target is {shot.distance} ft away, and {weapon.name} reaches {CLOSE_REACH}."
        )
    for why in hindrances(scene, shot):
        scene.refuse(why)
    if order.sats and not attacker.sats:
        scene.refuse(f"{attacker.name} has no SATS.")
    if shot.blast and order.aim not in (None, "torso"):
        raise IllegalAction("A blast strikes every part, and cannot be a called shot.")
    if target and shot.part and shot.part not in target.parts:
        raise IllegalAction(f"{target.name} has no {shot.part}.")
    if target and order.aim == "weapon":
        if struck_weapon(target) is None:
            raise IllegalAction(f"{target.name} holds no weapon that could be hit.")
        if not scene.options.degradation:
            scene.refuse("The degradation switch is off, so a weapon takes no harm.")


def hindrances(scene: FoeScene, shot: Shot) -> list[str]:
    """What rules the attack out because of where its target is."""
    order, attacker, weapon, found = shot.order, shot.attacker, shot.weapon, []
    fire = field.line_of_fire(scene, attacker.position, shot.place)
    if shot.place and fire and fire.blocked and order.cover is None and order.concealment is None:
        found.append(field.no_sight(scene, attacker, shot.place))
    if shot.lost_dice and weapon.dice + sum(term.value for term in shot.lost_dice) < 1:
        why = " and ".join(term.label for term in shot.lost_dice)
        found.append(f"{weapon.name} has no damage dice left for this attack: {why}.")
    return found


def label(shot: Shot) -> str:
    aim = shot.part if shot.order.aim == "legs" else shot.order.aim
    text = shot.weapon.name + (f", at the {body.spoken(aim)}" if aim else "")
    return text + (", in SATS" if shot.order.sats else "")


def explain(scene: FoeScene, shot: Shot) -> None:
    attacker, target, shield = shot.attacker, shot.target, shot.shield
    both = [who for who in (attacker, target) if who]
    if shot.steps:
        text = f"MFD {mfd.name(shot.mfd_place)}, in steps from {mfd.name(shot.start)}"
        scene.work(text, terms=shot.steps, secret=both, plain="Known MFD steps")
    terms = _target_terms(scene, shot)
    scene.work(f"Target {shot.target_number}", terms=terms, secret=both, plain="Known modifiers")
    if shield.concealment:
        ignored = ", which this attack ignores" if shot.ignores_concealment else ""
        text = f"Behind {shield.label}: {shield.concealment}% concealed{ignored}"
        full = f"{text}; cover DT {shield.dt(scene.options)}."
        scene.work(full, *both, origin="core", secret=shield.bodies, plain=f"{text}.")
    elif shot.kind == "close" and target and (target.cover or shot.order.cover):
        scene.work("Cover does not count in close combat.", *both, origin="ours")
    if shot.lost_dice:
        terms = [Term("dice", shot.weapon.dice, "core", attacker.name), *shot.lost_dice]
        scene.work(f"It rolls {shot.dice.text}", terms=terms, secret=[attacker])
    if target and shot.sneak:
        origin = "GM" if shot.order.sneak else "core"
        text = f"{target.name} is unsuspecting, so a hit is critical."
        scene.work(text, attacker, origin=origin, secret=[target], gm_only=True)
    elif target and attacker.sneaking:
        why = sneak.suspicion(scene, target, attacker) or "suspects something, says the GM"
        scene.work(f"No sneak attack: {target.name} {why}.", *both, gm_only=True)


def _target_terms(scene: FoeScene, shot: Shot) -> list[Term]:
    attacker, place, base = shot.attacker, shot.mfd_place, shot.skill.base
    terms = checks.base_terms(attacker, shot.skill)
    # What the MFD takes off tells of the skill and of a dodge: it is the secret of the enemy.
    friendly = attacker.side == scene.state.settings.party
    whose = (shot.target if friendly and shot.target else attacker).name
    if place > mfd.HARDEST:
        return [*terms, Term("as only a critical succeeds", shot.needed - base, "parent", whose)]
    more = (
        Term(f"for MFD {mfd.name(place)}", mfd.target(base, place) - base, "parent", whose),
        Term("modifier", shot.order.modifier, "GM"),
        Term("concealment", shot.target_number - shot.needed, "core"),
    )
    return terms + [term for term in more if term.value]


def _steps(
    order: Order,
    attacker: Character,
    target: Character | None,
    skill: checks.Ability,
    start: int,
    far: int,
    distance: int,
    close: bool,
) -> list[Term]:
    found = []
    if target and target.dodge and target.dodge > start:
        found.append(Term("dodge", target.dodge - start, "parent", target.name))
    if far:
        found.append(Term(f"range {distance} ft, {counted(far + 1, 'increment')}", far, "parent"))
    if order.aim and (harder := body.LOCATIONS[order.aim].steps):
        found.append(Term(f"called shot, {body.spoken(order.aim)}", harder, "parent"))
    found += checks.injury_steps(attacker, skill, accuracy=True)
    if close and attacker.prone:
        found.append(Term("attacker prone", 1, "ours"))
    if close and target and target.prone:
        found.append(Term("target prone", -1, "ours"))
    if order.steps:
        found.append(Term("steps", order.steps, "GM"))
    return found


def _part(target: Character, aim: Aim) -> Part | None:
    if aim == "legs":
        return min(body.LEGS, key=lambda leg: target.wounds.get(leg, 0))
    return body.LOCATIONS[aim].part
