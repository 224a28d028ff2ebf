"""Playing a turn by somebody's tactics, through the same commands that a player gives."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, msgpack, structs

from hexfire.fight import movement
from hexfire.fight import tactics_targets as targets
from hexfire.fight.combatant import FLED, PRONE, Weapon
from hexfire.fight.scene import Scene
from hexfire.fight.state import C, O, State, Turns
from hexfire.fight.tactics_plans import LASTING, Arm, Mode, Plan, Planner, Stop, View, worthwhile
from hexfire.grid import hexes
from hexfire.grid.hexes import Hex

MOST_STEPS = 200  # in one turn
MOST_TARGETS = 12  # to look at before concluding that nobody can be hurt
MOST_REMEMBERED = 20_000  # in each cache

_T = TypeVar("_T")
_UNKNOWN: Any = object()


class Kit(Struct, frozen=True, eq=False, gc=False):
    """Somebody's means of attack. Equal ones are one object, which makes a quick key."""

    bearing: Hashable
    arms: tuple[Arm, ...]
    blast: int


class Tactician(ABC, Generic[C, O]):
    """Decides for everybody in one fight, or in many playings of it.

    A decision is remembered under all that it depends on: the kinds of the two combatants, which
    stand for the figures that no fight changes, and what `bearing`, `stance` and `life` return.
    So what is remembered saves time, and never changes a result.
    """

    varying: ClassVar[dict[str, Any]] = {}  # blanked, so that more combatants are of one kind

    def __init__(self, scene: Scene[C, O]) -> None:
        seen: dict[bytes, int] = {}
        blank = {"name": "", "position": None, "distances": {}, **self.varying}
        self.kinds = {
            name: seen.setdefault(msgpack.encode(structs.replace(who, **blank)), len(seen))
            for name, who in scene.state.combatants.items()
        }
        self.commands: dict[str, Any] = {kind.verb: kind for kind in scene.rules.commands}
        self._rivals: dict[str, list[str]] = {}
        self._kits: dict[Hashable, Kit] = {}
        self._shots: dict[Hashable, list[Any]] = {}
        self._modes: dict[Hashable, tuple[Mode, ...]] = {}
        self._plans: dict[Hashable, Plan | None] = {}

    @classmethod
    def play_turn(cls, scene: Scene[C, O], who: C) -> None:
        if scene.tactician is None:
            scene.tactician = cls(scene)
        scene.tactician.play(scene, who)

    # What each game says.

    @abstractmethod
    def full_budget(self, who: C) -> int: ...

    @abstractmethod
    def bearing(self, who: C) -> Hashable:
        """All that can change in how well they aim and walk."""

    @abstractmethod
    def stance(self, scene: Scene[C, O], who: C, target: C) -> Hashable:
        """All that can change in how easy the target is to hit, other than the view."""

    @abstractmethod
    def life(self, target: C) -> Any:
        """Roughly what it would take to kill them, for `worth`."""

    @abstractmethod
    def view(self, scene: Scene[C, O], who: C, target: C) -> View | None: ...

    @abstractmethod
    def arms(self, scene: Scene[C, O], who: C) -> Iterator[Arm]:
        """Depends on `bearing`, `reserve`, what is in hand and their weapons' state alone."""

    @abstractmethod
    def shots(
        self, scene: Scene[C, O], who: C, target: C, arm: Arm, distance: int, view: View
    ) -> list[tuple[dict[str, Any], Any]]:
        """Each legal attack's fields, with the shot that it would be between stand-ins."""

    @abstractmethod
    def worth(self, scene: Scene[C, O], kinds: tuple[int, int], shot: Any, life: Any) -> float: ...

    @abstractmethod
    def has_gun(self, who: C) -> bool:
        """Whether they carry anything that works at a distance, whatever its state."""

    @abstractmethod
    def sheltered(self, scene: Scene[C, O], who: C, target: C) -> bool: ...

    @abstractmethod
    def run_away(self, scene: Scene[C, O], who: C) -> None:
        """Spend the rest of the turn."""

    @abstractmethod
    def begin(self, scene: Scene[C, O], who: C) -> None:
        """What comes before any attack, such as getting up."""

    def reserve(self, who: C) -> int:
        """Points that pay for volleys."""
        return 0

    def in_volley(self, who: C) -> bool:
        """Whether a further attack of a volley would cost no action."""
        return False

    def before_attack(self, scene: Scene[C, O], who: C, target: C, arm: Arm) -> bool:
        """Called once a turn, if they mean to attack from where they are. True if they acted."""
        return False

    def finish(self, scene: Scene[C, O], who: C, target: C | None) -> None:
        """Use what is left of the turn."""

    # What the games share.

    def play(self, scene: Scene[C, O], who: C) -> None:
        turns = scene.state.turns
        round_played, said = turns.round, len(scene.lines)
        self.begin(scene, who)
        if not who.able or (who.tactics.flee_below and self._flees(scene, who)):
            return
        target, first = None, True
        for _ in range(MOST_STEPS):
            target, plan, place = self._decide(scene, who)
            if target is None or plan is None:
                break
            arm = plan.arm
            if arm and plan.verb:
                self.do(scene, who, plan.verb, weapon=arm.name)
            elif plan.stop:
                self._walk(scene, who, target, plan, place)
                if arm is None:
                    break
            elif arm is None or plan.mode is None:
                break
            elif first and self.before_attack(scene, who, target, arm):
                first = False
            else:
                first = False
                self._attack(scene, who, target, arm, plan.mode)
                if turns.current != who.name or turns.round != round_played:
                    return  # a fumble has ended the turn
                if plan.last and not (target.conditions and target.beaten):
                    break
            if who.conditions and not who.able:
                return
        if who.budget and who.able:
            self.finish(scene, who, target)
        if scene.explains and len(scene.lines) == said:
            scene.say(f"{who.name} finds nothing worth doing.", who, gm_only=True)

    def do(self, scene: Scene[C, O], who: C, verb: str, **fields: Any) -> None:
        self.commands[verb](who=who.name, **fields).run(scene)

    def choose(
        self, scene: Scene[C, O], who: C, passed_over: Sequence[str] = ()
    ) -> tuple[C, int] | None:
        names = self._rivals.get(who.name)
        if names is None:
            names = self._rivals[who.name] = targets.rivals(scene.state, who)
        return targets.choose(scene, who, names, passed_over)

    def keep(self, cache: dict[Hashable, _T], key: Hashable, value: _T) -> _T:
        if len(cache) >= MOST_REMEMBERED:
            cache.clear()
        cache[key] = value
        return value

    def view_from(self, scene: Scene[C, O], who: C, target: C, place: Hex) -> View | None:
        here, who.position = who.position, place
        try:
            return self.view(scene, who, target)
        finally:
            who.position = here

    def _flees(self, scene: Scene[C, O], who: C) -> bool:
        hurt = who.health * 100 < who.tactics.flee_below
        if not hurt or PRONE in who.conditions or not movement.furthest(who):
            return False
        if scene.state.standing_sides() <= {who.side}:
            return False
        self.run_away(scene, who)
        if who.able:
            who.gain(FLED)
            scene.say(f"{who.name} flees.", who)
        return True

    def _decide(self, scene: Scene[C, O], who: C) -> tuple[C | None, Plan | None, Hex | None]:
        passed_over: list[str] = []
        while len(passed_over) < MOST_TARGETS and (found := self.choose(scene, who, passed_over)):
            target, distance = found
            if self.in_volley(who):
                plan, place = self._plan(scene, who, target, distance, 1, moves=False)
                if plan and plan.arm and plan.arm.volley and plan.mode and not plan.verb:
                    return target, plan, place
            if not (budget := who.budget):
                break
            moves = who.tactics.approach != "hold" and PRONE not in who.conditions
            plan, place = self._plan(scene, who, target, distance, budget, moves=moves)
            if plan is not None:
                return target, plan, place
            passed_over.append(target.name)
        return None, None, None

    def _plan(
        self, scene: Scene[C, O], who: C, target: C, distance: int, budget: int, *, moves: bool
    ) -> tuple[Plan | None, Hex | None]:
        kit = self._kit(scene, who)
        crowd = targets.nearest_friend(scene, who, target, kit.blast + 1) if kit.blast else 0
        view = self.view(scene, who, target)
        foe = self.kinds[target.name], self.stance(scene, who, target)
        life, sheltered = self.life(target), self.sheltered(scene, who, target)
        places: list[Hex] = []
        stops: tuple[Stop, ...] = ()
        if who.position is not None and target.position is not None:
            places, stops = self._stops_on_map(scene, who, target, view, moves=moves)
        key = kit, foe, life, distance, view, budget, moves, crowd, sheltered, stops
        plan = self._plans.get(key, _UNKNOWN)
        if plan is _UNKNOWN:

            def modes(arm: Arm, distance: int, view: View) -> tuple[Mode, ...]:
                if arm.blast and min(crowd, distance) <= arm.blast:
                    return ()
                shot = kit.bearing, foe, arm.name, arm.loaded, arm.steps_left, arm.volley > 0
                return self._modes_of(scene, who, target, arm, (shot, distance, view, life))

            full = max(1, self.full_budget(who))
            planner = Planner(
                arms=kit.arms,
                modes=modes,
                budget=budget,
                full=full,
                stride=movement.furthest(who, full),
                per_hex=scene.rules.unit_per_hex,
                approach=who.tactics.approach,
                wary=sheltered or not self.has_gun(target),
            )
            stops = stops or _stops_in_line(scene, who, distance, view, moves=moves)
            plan = self.keep(self._plans, key, planner.best(stops))
        return plan, places[plan.stop] if plan and places else None

    def _kit(self, scene: Scene[C, O], who: C) -> Kit:
        bearing = self.kinds[who.name], self.bearing(who)
        weapons = [
            (w.loaded, w.count, w.steps_left, w.jammed, w.spare, w.dropped and _near(who, w))
            for w in who.weapons
        ]
        key = bearing, who.holding, self.reserve(who), *weapons
        kit = self._kits.get(key)
        if kit is None:
            arms = tuple(self.arms(scene, who))
            kit = self._kits.get((bearing, arms))
            if kit is None:
                kit = Kit(bearing, arms, max([arm.blast for arm in arms], default=0))
                self.keep(self._kits, (bearing, arms), kit)
            self.keep(self._kits, key, kit)
        return kit

    def _modes_of(
        self, scene: Scene[C, O], who: C, target: C, arm: Arm, key: tuple[Hashable, int, View, Any]
    ) -> tuple[Mode, ...]:
        modes = self._modes.get(key)
        if modes is None:
            _, distance, view, life = key
            shots = self._shots.get(key[:-1])
            if shots is None:
                shots = self.shots(scene, who, target, arm, distance, view)
                self.keep(self._shots, key[:-1], shots)
            kinds = self.kinds[who.name], self.kinds[target.name]
            each = [
                Mode(fields, shot.cost, round(self.worth(scene, kinds, shot, life), 9))
                for fields, shot in shots
            ]
            modes = self.keep(self._modes, key, worthwhile(each))
        return modes

    def _stops_on_map(
        self, scene: Scene[C, O], who: C, target: C, view: View | None, *, moves: bool
    ) -> tuple[list[Hex], tuple[Stop, ...]]:
        most = movement.furthest(who) if moves else 0
        places = targets.places(scene, who, target, most, sidestep=view is None)
        stops = [
            Stop(
                steps,
                (who.move_cost(steps) or 0) if steps else 0,
                targets.apart_on_map(scene, place, target),
                self.view_from(scene, who, target, place) if steps else view,
                remaining,
            )
            for place, (steps, remaining) in places.items()
        ]
        return list(places), tuple(stops)

    def _walk(self, scene: Scene[C, O], who: C, target: C, plan: Plan, place: Hex | None) -> None:
        if place is not None:
            self.do(scene, who, "move", to=place)
        else:
            way = {"toward" if plan.steps > 0 else "away": target.name}
            self.do(scene, who, "move", by=abs(plan.steps) * scene.rules.unit_per_hex, **way)

    def _attack(self, scene: Scene[C, O], who: C, target: C, arm: Arm, mode: Mode) -> None:
        attack = self.commands["attack"](who=who.name, target=target.name, **mode.fields)
        if arm.loaded is None and arm.count is None:
            attack.run(scene)
            return
        weapon: Weapon = who.carried(arm.name)
        had = (weapon.loaded or 0) + weapon.count
        attack.run(scene)
        used = had - (weapon.loaded or 0) - weapon.count
        scene.fired[who.name, arm.name] = scene.fired.get((who.name, arm.name), 0) + used


def sandbox(scene: Scene[C, O], *stand_ins: C) -> Scene[C, O]:
    """A scene with no map and nobody else, in which attacks can be planned but not made."""
    everybody = {who.name: who for who in stand_ins}
    state = State(options=scene.options, turns=Turns(), combatants=everybody)
    return Scene(scene.rules, state, scene.dice, scene.catalogue, explains=False)


def at_hand(who: C, weapon: Weapon) -> bool:
    """Whether it is theirs to use, if need be after picking it up or reloading."""
    empty = weapon.count == 0 or weapon.loaded == weapon.spare == 0
    return not empty and (not weapon.dropped or _near(who, weapon) == "near")


def stock(weapon: Weapon) -> int | None:
    return min(weapon.count, LASTING) if weapon.stacks else None


def _near(who: C, weapon: Weapon) -> str:
    far = weapon.lies_at and who.position and hexes.distance(weapon.lies_at, who.position) > 1
    return "far" if far else "near"


def _stops_in_line(
    scene: Scene[C, O], who: C, distance: int, view: View | None, *, moves: bool
) -> tuple[Stop, ...]:
    """Without a map, there is only nearer and further."""
    per_hex, most = scene.rules.unit_per_hex, movement.furthest(who) if moves else 0
    apart = -(-distance // per_hex)
    stops = [Stop(0, 0, distance, view, apart)]
    back = range(-1, -most - 1, -1) if who.tactics.approach == "keep" else ()
    for steps in (*range(1, min(most, apart - 1) + 1), *back):
        there = max(per_hex, distance - steps * per_hex)
        stops.append(Stop(steps, who.move_cost(abs(steps)) or 0, there, view, apart - steps))
    return tuple(stops)
