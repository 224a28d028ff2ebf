"""What stands between an attack and its target, and what one d100 makes of it."""

from typing import Literal

from msgspec import Struct

from hexfire.fight import field
from hexfire.fight.combatant import FLED
from hexfire.names import fold
from hexfire.rules.foe import mfd
from hexfire.rules.foe.character import Character, FoeScene
from hexfire.rules.foe.gear import CoverType
from hexfire.rules.foe.options import Options

Outcome = Literal["clean", "through", "stopped", "miss"]

USUAL_COVER = "Earth"
USUAL_CONCEALMENT = 50
WHILE_ATTACKING = 75
TOTAL = 100
NONE = "none"


class Shield(Struct, frozen=True, gc=False):
    """The cover against one attack. Bodies come first, from the attacker's side."""

    concealment: int = 0
    kind: CoverType | None = None
    bodies: tuple[Character, ...] = ()

    def dt(self, options: Options) -> int:
        return (self.kind.dt if self.kind else 0) + sum(body_dt(b, options) for b in self.bodies)

    @property
    def label(self) -> str:
        return " and ".join(each.name for each in (*self.bodies, self.kind) if each)


OPEN = Shield()


def body_dt(who: Character, options: Options) -> int:
    return 2 * who.worn_dt("torso") + options.body_cover_dt


def usual_concealment(kind: CoverType | None) -> int:
    return min(USUAL_CONCEALMENT, kind.max_concealment) if kind else USUAL_CONCEALMENT


def outcome(
    roll: int, needed: int, shield: Shield, *, pierces: bool, ignores: bool, options: Options
) -> Outcome:
    """`needed` is the target before concealment. SATS and EFS are what `ignores` it."""
    if roll > mfd.highest_success(needed):
        return "miss"
    clean: Outcome = "through" if shield.concealment >= TOTAL else "clean"
    if roll <= mfd.highest_success(needed - shield.concealment):
        return clean
    if ignores:
        return "through" if options.sats_cover == "through" else clean
    return "through" if pierces or shield.kind is None or shield.kind.flimsy else "stopped"


def against(
    scene: FoeScene,
    attacker: Character,
    target: Character,
    *,
    named: str | None,
    concealment: int | None,
    behind: list[str],
    arcs: bool,
) -> Shield:
    """The cover that the target has taken and the bodies in the way, or what the GM says."""
    taken, fire = target.cover, field.line_of_fire(scene, attacker.position, target.position)
    if taken is None and fire is None and not (named or concealment or behind):
        return OPEN
    if taken and taken.place and fire and taken.place not in (*fire.crossed, target.position):
        taken = None
    if named is None:
        kind = taken.kind if taken else None
    else:
        kind = None if fold(named) == NONE else scene.catalogue.find("cover", named)
    if behind:
        bodies = [scene.find(name) for name in behind if fold(name) != NONE]
    elif fire is None:
        bodies = [scene.state.combatants[taken.body]] if taken and taken.body else []
    else:
        known = scene.known()
        bodies = (
            [] if arcs else [b for b in field.bodies_on(scene, fire.crossed) if b.name in known]
        )
        if taken and taken.body and (held := scene.state.combatants[taken.body]).gone:
            bodies += [held] if held.position in fire.crossed else []
    bodies = [b for b in bodies if FLED not in b.conditions]
    bodies = list({b.name: b for b in bodies if b is not attacker and b is not target}.values())
    if concealment is None:
        if not (kind or bodies):
            return OPEN
        own = taken and (
            taken.kind == kind if taken.kind else any(b.name == taken.body for b in bodies)
        )
        concealment = taken.concealment if taken and own else usual_concealment(kind)
        if bodies and kind:
            concealment = max(concealment, USUAL_CONCEALMENT)
        if target.exposed:
            concealment = min(concealment, WHILE_ATTACKING)
    elif concealment and not (kind or bodies):
        kind = scene.catalogue.find("cover", USUAL_COVER)
    return Shield(concealment, kind, tuple(bodies)) if concealment else OPEN
