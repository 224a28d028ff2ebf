"""Weighing the ways to spend a turn. Only numbers come here: each game says what they are."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from hexfire.fight.tactics import Approach

LATER_TURNS = 2  # how many turns like the next one count beside this one
PATIENCE = 0.6  # what harm is worth if it comes a turn later
CAUTION = 0.15  # the share of a plan's worth that walking for a whole turn must add
WARY = 0.6  # the same, to leave cover or to walk up to somebody who has no gun
LASTING = 3  # thrown weapons enough to count on
_PROBES = (1, 2, 4, 8, 16)  # hexes from the target that may be worth a walk of several turns

View = tuple[tuple[str, Any], ...]
"""What lies between two, as fields of an attack command."""


class Arm(Struct, frozen=True, gc=False, cache_hash=True):
    """A weapon as it will be when it is ready, and what it takes to get it so."""

    name: str
    loaded: int | None  # no more than one attack uses
    steps_left: int
    close: bool
    blast: int  # how far its blast may do harm, with a margin; 0 if it has none
    draw: int  # the cost of changing to it
    preparation: tuple[tuple[str, int], ...]  # verbs and their costs
    count: int | None = None  # of a weapon that is used up
    volley: int = 0  # attacks that a single action will pay for, if the game has such a thing

    @property
    def ready(self) -> int:
        return sum([cost for _, cost in self.preparation])


class Mode(Struct, frozen=True, gc=False):
    """One way to attack with a weapon."""

    fields: dict[str, Any]
    cost: int
    worth: float


class Stop(Struct, frozen=True, gc=False):
    """A place to attack from."""

    steps: int  # hexes to walk; negative for away, where there is no map
    cost: int
    distance: int
    view: View | None  # None where there is no clear shot
    remaining: int | None  # hexes still to walk to the target, if there is a way


class Plan(Struct, frozen=True, gc=False):
    """Prepare the weapon if `verb` says so; otherwise walk to the stop, and attack."""

    arm: Arm | None
    verb: str | None
    stop: int  # an index into the stops; 0 is where they stand
    steps: int
    mode: Mode | None
    last: bool  # nothing is left to do to this target afterwards


class Planner(Struct, kw_only=True):
    arms: Sequence[Arm]
    modes: Callable[[Arm, int, View], Sequence[Mode]]
    budget: int
    full: int  # the budget of a whole turn
    stride: int  # the hexes that it would walk
    per_hex: int
    approach: Approach
    wary: bool
    _rates: dict[tuple[Arm, int, View], float] = {}

    def best(self, stops: Sequence[Stop]) -> Plan | None:
        """None if no weapon could ever hurt the target."""
        options = []
        can_shoot = any(self._rate(arm, stops[0].distance, stops[0].view) for arm in self.arms)
        keeps = self.approach == "keep" and any(
            self._rate(arm, stops[0].distance, stops[0].view) for arm in self.arms if not arm.close
        )
        for index, stop in enumerate(stops):
            if stop.distance < stops[0].distance if keeps else stop.steps < 0:
                continue
            promise = [self._promise(arm, stop) for arm in self.arms]
            for arm in (None, *self.arms):
                if (found := self._now(arm, stop, index)) is not None:
                    now, plan = found
                    score = now + LATER_TURNS * self._later(arm, stop, promise)
                    score *= self._liking(arm, stop, stops[0], keeps)
                    # Those told to close in or keep range do it between attacks, never instead.
                    urgent = now > 0 and can_shoot and self.approach != "auto"
                    options.append(((urgent, float(f"{score:.9g}")), plan))
        (_, score), plan = max(options, key=lambda option: option[0])
        return plan if score > 0 else None

    def _now(self, arm: Arm | None, stop: Stop, index: int) -> tuple[float, Plan] | None:
        """What can be done with this weapon from there in this turn. None stands for no weapon."""
        left = self.budget - stop.cost
        if arm is None:
            return 0.0, Plan(None, None, index, stop.steps, None, True)
        verb = None
        if arm.preparation:
            verb, first = arm.preparation[0]
            if first > left or (arm.ready > left and index):
                return None
            left -= arm.ready
        modes = () if stop.view is None else self.modes(arm, stop.distance, stop.view)
        worth, mode = _fill(modes, left, arm.count)
        if mode is None:
            return (0.0, Plan(arm, verb, index, stop.steps, None, False)) if verb else None
        worth += mode.worth * max(0, arm.volley - 1)
        last = left - mode.cost < min(each.cost for each in modes) and not arm.volley
        return worth, Plan(arm, verb, index, stop.steps, mode, last and arm.count is None)

    def _later(self, chosen: Arm | None, stop: Stop, promise: list[float]) -> float:
        """What the next turn is worth, with whichever weapon will then be best."""
        best = 0.0
        for arm, worth in zip(self.arms, promise, strict=True):
            if arm is chosen:
                owed = max(0, arm.ready + stop.cost - self.budget)
            else:
                owed = max(arm.ready, arm.draw) if chosen and chosen.draw else arm.ready
            if arm.count is not None:
                worth *= min(1.0, arm.count / LASTING)
            best = max(best, worth * PATIENCE ** (owed / self.full))
        return best

    def _liking(self, arm: Arm | None, stop: Stop, here: Stop, keeps: bool) -> float:
        if keeps:
            return float(1 - PATIENCE ** ((stop.distance / self.per_hex + 1) / (self.stride + 1)))
        walked = min(1.0, stop.cost / self.full)
        if self.approach == "close":
            return 1 + CAUTION * walked * (1 if stop.distance < here.distance else -1)
        arms = [arm] if arm else [each for each in self.arms if not each.preparation]
        if not any(self._rate(each, here.distance, here.view) for each in arms):
            return 1 - 1e-6 * walked
        return 1 - (WARY if self.wary else CAUTION) * walked

    def _promise(self, arm: Arm, stop: Stop) -> float:
        """The worth of a whole turn's attacks from there, or from nearer after a walk."""
        best = self._rate(arm, stop.distance, stop.view)
        if stop.remaining is None or not self.stride or self.approach == "hold":
            return best
        for probe in _PROBES:
            distance = probe * self.per_hex
            if stop.view is not None and distance >= stop.distance:
                break
            if stop.view is None:  # there is no telling how soon there will be a clear shot
                rate, walk = self._rate(arm, distance, ()), stop.remaining
            else:
                rate = self._rate(arm, distance, () if probe == 1 else stop.view)
                walk = stop.remaining - probe
            best = max(best, rate * PATIENCE ** (walk / self.stride))
        return best

    def _rate(self, arm: Arm, distance: int, view: View | None) -> float:
        if view is None:
            return 0.0
        rate = self._rates.get((arm, distance, view))
        if rate is None:
            rate = _fill(self.modes(arm, distance, view), self.full, arm.count)[0]
            self._rates[arm, distance, view] = rate
        return rate


def worthwhile(modes: Sequence[Mode]) -> tuple[Mode, ...]:
    """The cheapest first, without any that costs more than another and is no better."""
    kept: list[Mode] = []
    for mode in sorted(modes, key=lambda mode: (mode.cost, -mode.worth)):
        if mode.worth > (kept[-1].worth if kept else 0):
            kept.append(mode)
    return tuple(kept)


def _fill(modes: Sequence[Mode], budget: int, most: int | None) -> tuple[float, Mode | None]:
    """The worth of the best run of attacks that a budget pays for, and the first of them."""
    best, first = 0.0, None
    for index, mode in enumerate(modes):
        if mode.cost > budget:
            break
        times = budget // mode.cost if most is None else min(most, budget // mode.cost)
        worth = times * mode.worth
        if most is None and index:
            worth += _fill(modes[:index], budget - times * mode.cost, None)[0]
        if worth > best:
            best, first = worth, mode
    return best, first
