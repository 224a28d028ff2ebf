"""Turn order, rounds, and the conditions that run on turns."""

import copy

from hexfire.dice.notation import parse
from hexfire.fight.combatant import Combatant
from hexfire.fight.scene import AnyScene


def seat(scene: AnyScene, who: Combatant) -> None:
    """Give somebody their place by rank. If that place has passed, they wait for the next round."""
    turns, everybody = scene.state.turns, scene.state.combatants
    rank = who.rank
    later = (i for i, name in enumerate(turns.order) if everybody[name].rank > rank)
    index = next(later, len(turns.order))
    turns.order.insert(index, who.name)
    if turns.round > 0 and turns.current in turns.order[:index]:
        behind = set(turns.order[index + 1 :])
        ahead = (i for i, name in enumerate(turns.waiting) if name in behind)
        turns.waiting.insert(next(ahead, len(turns.waiting)), who.name)


def reseat(scene: AnyScene, who: Combatant) -> None:
    """Their rank has changed. They keep the turn that they had coming, and get no other."""
    turns = scene.state.turns
    waiting = list(turns.waiting)
    turns.order.remove(who.name)
    seat(scene, who)
    turns.waiting = waiting
    follow_order(scene)


def unseat(scene: AnyScene, name: str) -> None:
    turns = scene.state.turns
    for names in (turns.order, turns.waiting, turns.delayed, turns.opening):
        if name in names:
            names.remove(name)
    if turns.current == name:
        turns.current = None


def follow_order(scene: AnyScene) -> None:
    """After a change to the order, those yet to act do so in the new one."""
    turns = scene.state.turns
    waiting = set(turns.waiting)
    turns.waiting = [name for name in turns.order if name in waiting]


def settle(scene: AnyScene) -> None:
    """After any command, see that the turn is with somebody who can take it."""
    turns, everybody = scene.state.turns, scene.state.combatants
    if not turns.started:
        _set_up(scene)
    elif turns.current is None:
        if any(who.able for who in everybody.values()):
            next_turn(scene)
    elif not everybody[turns.current].able:
        end_turn(scene)


def end_turn(scene: AnyScene) -> None:
    turns = scene.state.turns
    turns.started = True
    if turns.current is not None:
        _finish(scene, scene.state.combatants[turns.current])
    next_turn(scene)


def suspend(scene: AnyScene, place: int) -> None:
    """Put the present turn aside, to go on from `place` among those waiting."""
    turns = scene.state.turns
    turns.started = True
    if turns.current is not None:
        turns.waiting.insert(place, turns.current)
        turns.delayed.append(turns.current)
        turns.current = None


def next_turn(scene: AnyScene) -> None:
    """Pass to the next who can act. If nobody can in a whole round, it is nobody's turn."""
    turns, everybody = scene.state.turns, scene.state.combatants
    turns.current = None
    last_round = turns.round + 1
    while turns.waiting or turns.round < last_round:
        if not turns.waiting:
            _begin_round(scene, turns.round + 1, turns.order)
            scene.say(f"Round {turns.round} begins.", gm_only=True)
            continue
        who = everybody[turns.waiting.pop(0)]
        if who.conditions and who.gone:
            continue
        turns.current = who.name
        if who.name in turns.delayed:
            turns.delayed.remove(who.name)
        else:
            scene.rules.begin_turn(scene, who)
        if who.timers:
            _start_timers(scene, who)
        if not who.conditions or who.able:
            if scene.explains:
                scene.say(f"It is {who.name}'s turn.", who, gm_only=True)
            return
        if not who.gone:
            scene.say(f"{who.name} is unconscious, and loses the turn.", who)
        _finish(scene, who)
        turns.current = None


def _set_up(scene: AnyScene) -> None:
    """Until somebody acts, the turn is with whoever is first. No timer runs yet."""
    turns, everybody = scene.state.turns, scene.state.combatants
    opening = [name for name in turns.order if name in turns.opening]
    _begin_round(scene, 0 if opening else 1, opening or turns.order)
    first = next((name for name in turns.waiting if everybody[name].able), None)
    if first is not None:
        turns.waiting = turns.waiting[turns.waiting.index(first) + 1 :]
        scene.rules.begin_turn(scene, everybody[first])
        if first != turns.current:
            scene.say(f"It is {first}'s turn.", everybody[first], gm_only=True)
    turns.current = first


def _begin_round(scene: AnyScene, number: int, order: list[str]) -> None:
    turns = scene.state.turns
    turns.round, turns.waiting, turns.delayed = number, list(order), []
    scene.rules.begin_round(scene)


def _start_timers(scene: AnyScene, who: Combatant) -> None:
    for timer in who.timers:
        if timer.running or who.gone:
            continue
        timer.running = True
        if timer.damage:
            damage = max(0, scene.dice.roll("condition", who.name, parse(timer.damage)))
            text = f"{who.name} suffers from {timer.name}"
            scene.say(f"{text}: {damage}.", origin="GM", secret=[who], plain=f"{text}.")
            scene.rules.suffer(scene, who, damage)


def _finish(scene: AnyScene, who: Combatant) -> None:
    scene.rules.end_turn(scene, who)
    for timer in who.timers:
        ran, timer.running = timer.running, False
        if ran and timer.turns is not None and not who.gone:
            timer.turns -= 1
            if timer.turns <= 0:
                before = copy.copy(who)
                who.lose(timer.name)
                scene.say(f"{who.name} is no longer {timer.name}.", who)
                scene.rules.reconcile(scene, before, who)
