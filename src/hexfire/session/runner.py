"""Runs the acts of a step on a working state, and says how it went."""

from collections.abc import Callable

from msgspec import Struct, structs

from hexfire.dice.sources import Answer, Question, Recorder, Unanswered
from hexfire.errors import HexfireError, IllegalAction
from hexfire.fight import commands, turns
from hexfire.fight.catalogue import Catalogue
from hexfire.fight.explain import Line
from hexfire.fight.history import Act, Step
from hexfire.fight.ruleset import AnyRules
from hexfire.fight.scene import Scene
from hexfire.fight.state import AnyState


class Run(Struct):
    step: Step
    state: AnyState
    question: Question | None = None  # if set, `state` is half done and must be dropped
    asked_by: int = 0
    unused: dict[str, str] = {}


def perform(
    rules: AnyRules,
    seed: str,
    plan: Step,
    start: Callable[[], AnyState],
    catalogue: Catalogue,
    *,
    pause: bool,
    reply: tuple[int, str] | None = None,
) -> Run:
    """`start` makes a fresh copy of the state before the step. `reply` is to one of its acts."""
    state = start()
    step = structs.replace(plan, round=state.turns.round, acts=list(plan.acts), lines=[])
    run = Run(step, state)
    if plan.replaces is not None:
        step.lines.append(Line("The GM amends the last attack.", origin="GM", gm_only=True))
    for index, act in enumerate(plan.acts):
        everybody = state.settings.real_dice
        dice = Recorder(
            f"{seed}/{act.seed_step}",
            earlier=act.answers,
            given=act.given,
            reply=reply[1] if reply and reply[0] == index else None,
            own_dice={name for name, who in state.combatants.items() if everybody or who.real_dice},
            pause=pause,
        )
        scene = Scene(
            rules,
            state,
            dice,
            catalogue.with_stored(state.homebrew),
            force=act.force,
            override=act.override,
            by_player=act.by_player,
        )
        try:
            commands.read(rules, act.verb, act.fields).run(scene)
            turns.settle(scene)
        except Unanswered as pausing:
            run.question, run.asked_by = pausing.question, index
        except HexfireError as error:
            if index == 0 or (reply and reply[0] == index):
                raise
            raise IllegalAction(
                f"The later {act.verb} would no longer be possible: {error} Undo it, then amend."
            ) from None
        step.lines += scene.lines
        if run.question:
            step.acts[index] = _paused(act, dice)
            break
        run.unused |= dice.unused
        step.acts[index] = structs.replace(act, answers=dice.answers, given={})
    note_cast(step, state, start, run.question)
    return run


def note_cast(
    step: Step, after: AnyState, before: Callable[[], AnyState], question: Question | None = None
) -> None:
    """Record how those whom the step speaks of stood to the players when it happened."""
    names = {name for line in step.lines for name in line.about}
    names |= {name for act in step.acts for a in act.answers for name in (a.who, a.about) if name}
    names |= {question.who} if question and question.who else set()
    step.unseen, step.foes = [], []
    for state in (after, before()) if names - after.combatants.keys() else (after,):
        seen, present = state.seen(), sorted(names & state.combatants.keys())
        step.unseen += [name for name in present if name not in seen]
        step.foes += [n for n in present if state.combatants[n].side != state.settings.party]
        names -= set(present)


def with_all_answers(acts: list[Act], steps: list[Step]) -> list[Act]:
    """A die that one amendment had no use for is still on the table for the next."""
    known: dict[int, dict[object, Answer]] = {}
    for act in (act for step in steps for act in step.acts):
        known.setdefault(act.seed_step, {}).update((answer.key, answer) for answer in act.answers)
    return [structs.replace(act, answers=list(known[act.seed_step].values())) for act in acts]


def _paused(act: Act, dice: Recorder) -> Act:
    """Answers from before an amendment are kept too: the rest of the run may yet ask for them."""
    kept = {answer.key: answer for answer in (*act.answers, *dice.answers)}
    return structs.replace(act, answers=list(kept.values()))
