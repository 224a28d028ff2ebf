"""Weighing the ways to spend a turn. Only numbers come here: each game says what they are."""

from collections.abc import Callable, Sequence
from operator import mul
from typing import Any

from msgspec import Struct

from hexfire.fight.tactics import Approach

LATER_TURNS = 2  # how many turns like the next one count beside this one
PATIENCE = 0.6  # what harm is worth if it comes a turn later
CAUTION = 0.15  # the share of a plan's worth that walking for a whole turn must add
WARY = 0.6  # the same, to leave cover or to walk up to somebody who has no gun
LASTING = 3  # thrown weapons enough to count on
_PROBES = (1, 2, 4, 8, 16)  # hexes from the target that may be worth a walk of several turns
_TIE = 1 + 1e-9  # of equal plans the first wins, whatever the rounding
_FIRST = 1e6  # enough to put a plan ahead of all without it
_MOST_PROMISES = 1_000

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
    index: int  # of the stop; 0 is where they stand
    stop: Stop
    mode: Mode | None
    last: bool  # nothing is left to do to this target afterwards
    notes: dict[Any, Any] = {}  # for the game to remember things in


Modes = Callable[[Arm, int, View], Sequence[Mode]]


class Range(Struct, gc=False):
    """What a weapon can do to a target from one distance."""

    modes: tuple[Mode, ...]
    rate: float  # the worth of a whole turn's attacks
    runs: dict[int, tuple[float, Mode | None]] = {}  # the best for each budget


_USELESS = Range((), 0.0)


class Reach(Struct, gc=False):
    """What one weapon can do to one target from everywhere, worked out as it is needed."""

    arm: Arm
    full: int  # the budget of a whole turn
    stride: int  # the hexes that it would walk
    per_hex: int
    ranges: dict[tuple[int, View], Range] = {}
    promises: dict[tuple[int, View | None, int | None], tuple[Range, float]] = {}

    def at(self, distance: int, view: View, modes: Modes) -> Range:
        found = self.ranges.get((distance, view))
        if found is None:
            each = () if 0 < self.arm.blast >= distance else modes(self.arm, distance, view)
            each = worthwhile(each)
            found = Range(each, _fill(each, self.full, self.arm.count)[0]) if each else _USELESS
            self.ranges[distance, view] = found
        return found

    def promise(self, stop: Stop, modes: Modes) -> tuple[Range, float]:
        """What it does from there, and a turn's worth from there or from nearer after a walk."""
        key = distance, view, remaining = stop.distance, stop.view, stop.remaining
        if (found := self.promises.get(key)) is not None:
            return found
        there = _USELESS if view is None else self.at(distance, view, modes)
        best = there.rate
        for probe in _PROBES if remaining is not None and self.stride else ():
            nearer, walk = probe * self.per_hex, remaining or 0
            if view is None:  # there is no telling how soon there will be a clear shot
                rate = self.at(nearer, (), modes).rate
            elif nearer < distance:
                rate, walk = self.at(nearer, () if probe == 1 else view, modes).rate, walk - probe
            else:
                break
            best = max(best, rate * PATIENCE ** (walk / self.stride))
        if self.arm.count is not None:
            best *= self.arm.count / LASTING
        if len(self.promises) >= _MOST_PROMISES:
            self.promises.clear()
        self.promises[key] = there, best
        return there, best


class Planner(Struct, kw_only=True):
    """A plan is worth its attacks in this turn, and LATER_TURNS times what the next promises."""

    arms: Sequence[Arm]
    reaches: Sequence[Reach]  # one for each arm
    modes: Modes
    budget: int
    approach: Approach
    wary: bool

    def best(self, stops: Sequence[Stop]) -> Plan | None:
        """None if no weapon could ever hurt the target."""
        arms, modes, budget, start = self.arms, self.modes, self.budget, stops[0]
        if not arms:
            return None
        full = self.reaches[0].full
        ready = [sum([cost for _, cost in arm.preparation]) for arm in arms]
        waits = [PATIENCE ** (cost / full) for cost in ready]
        swaps = [min(w, PATIENCE ** (a.draw / full)) for w, a in zip(waits, arms, strict=True)]
        works = [reach.promise(start, modes)[0].rate > 0 for reach in self.reaches]
        shoots = any(can and not cost for can, cost in zip(works, ready, strict=True))
        keeps = self.approach == "keep" and any(
            can and not arm.close for can, arm in zip(works, arms, strict=True)
        )
        # Those told to close in or keep range do it between attacks, never in place of them.
        bonus = _FIRST if self.approach != "auto" and any(works) else 1.0
        best: tuple[Arm | None, int, Mode | None, bool] | None = None
        top = 0.0
        for index, stop in enumerate(stops):
            if stop.distance < start.distance if keeps else stop.steps < 0:
                continue
            ranges, promises = zip(*[r.promise(stop, modes) for r in self.reaches], strict=True)
            unready = max(map(mul, promises, waits))
            free, careful = self._likings(stop, start, keeps)
            score = LATER_TURNS * unready * (careful if shoots else free)
            if score > top:
                best, top = (None, index, None, True), score * _TIE
            for number, arm in enumerate(arms):
                there, left = ranges[number], budget - stop.cost - ready[number]
                if left < 0 and (index or arm.preparation[0][1] > budget):
                    continue
                if (run := there.runs.get(left)) is None:
                    run = there.runs[left] = _fill(there.modes, left, arm.count)
                now, mode = run
                if mode is None and not arm.preparation:
                    continue
                others = max(map(mul, promises, swaps)) if arm.draw else unready
                later = max(others, promises[number] * PATIENCE ** (max(0, -left) / full))
                if mode and arm.volley:
                    now += mode.worth * (arm.volley - 1)
                score = (now + LATER_TURNS * later) * (careful if works[number] else free)
                score *= bonus if mode else 1.0
                if score > top:
                    last = mode is not None and left - mode.cost < there.modes[0].cost
                    best, top = (arm, index, mode, last), score * _TIE
        if best is None:
            return None
        chosen, index, mode, last = best
        verb = chosen.preparation[0][0] if chosen and chosen.preparation else None
        last = last and not (chosen and (chosen.volley or chosen.count))
        return Plan(chosen, verb, index, stops[index], mode, last)

    def _likings(self, stop: Stop, start: Stop, keeps: bool) -> tuple[float, float]:
        """What a walk does to a plan's worth: if it is needed to attack at all, and if not."""
        reach = self.reaches[0]
        walked = min(1.0, stop.cost / reach.full)
        if keeps:
            liking = 1 - PATIENCE ** ((stop.distance / reach.per_hex + 1) / (reach.stride + 1))
        elif self.approach == "close":
            liking = 1 + CAUTION * walked * (1 if stop.distance < start.distance else -1)
        else:
            return 1 - 1e-6 * walked, 1 - (WARY if self.wary else CAUTION) * walked
        return liking, liking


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
