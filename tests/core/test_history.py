"""Undo, redo, amending and seeds."""

import contextlib
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfire import Fight, IllegalAction, InputError, limits
from hexfire.errors import HexfireError
from hexfire.files.encounter import from_keys
from hexfire.session.session import Session
from tests.core.support import card, encounter, fight, hit, ponies, turns


def near_thing(f, **more):
    """At 16 hexes the chance is 92, so a 60 hits. In full darkness it is 52, and misses."""
    return f.attack("A", "B", range=16, rolls={"hit": 60, "damage": 12}, **more)


def test_undo_and_redo_to_any_depth():
    f = fight()
    states = [f.show()]
    for _ in range(150):
        f.end_turn()
        states.append(f.show())
    assert [entry.step for entry in f.log()] == list(range(151))
    for move, expected in ((f.undo, states[-2::-1]), (f.redo, states[1:])):
        for state in expected:
            move()
            assert f.show() == state
        with pytest.raises(IllegalAction, match="There is nothing to"):
            move()


def test_a_new_command_ends_redo_and_a_refused_one_does_not():
    f = fight()
    turns(f, 2)
    f.undo()
    f.undo()
    with pytest.raises(IllegalAction):
        f.attack("C", "B")
    f.redo()
    f.do("note", text="Instead.")
    with pytest.raises(IllegalAction, match="nothing to redo"):
        f.redo()


def test_undoing_buys_no_reroll():
    f = fight()
    first = f.attack("A", "B")
    f.undo()
    assert f.attack("A", "B") == first


def test_the_same_seed_and_commands_give_the_same_fight():
    def played(seed):
        f = Fight.new("toll-bridge", seed=seed)
        for _ in range(6):
            f.do("auto")
        return f.log(), f.show()

    assert played(7) == played(7) != played(8)


def test_amend_resolves_again_with_the_same_dice():
    f = fight()
    near_thing(f)
    done = f.amend(darkness="full")
    assert [(die.name, die.value, die.typed) for die in done.dice] == [("hit", 60, True)]
    assert (card(f, "B")["hp"], card(f, "A")["ap"]) == (40, 5)
    assert card(f, "A")["weapons"][0]["loaded"] == 9
    f.undo()
    assert card(f, "B")["hp"] == 28


@pytest.mark.parametrize("seed", range(5))
def test_an_amended_attack_is_the_one_that_should_have_been_made(seed):
    amended, direct = fight(seed=seed), fight(seed=seed)
    amended.attack("A", "B", range=25)
    assert amended.amend(range=9).dice == direct.attack("A", "B", range=9).dice
    assert amended.show() == direct.show()


def test_amending_twice_keeps_the_first_change_and_every_typed_die():
    f = fight()
    near_thing(f)
    f.amend(darkness="full")
    f.amend(modifier=7)
    assert card(f, "B")["hp"] == 40
    done = f.amend(modifier=8)
    assert [(die.value, die.typed) for die in done.dice] == [(60, True), (12, True)]
    assert (card(f, "B")["hp"], card(f, "A")["ap"]) == (28, 5)


def test_a_blank_value_takes_a_flag_back():
    f = fight()
    near_thing(f, darkness="full")
    f.amend(darkness="", rolls={"damage": 9})
    assert card(f, "B")["hp"] == 31


def test_amend_keeps_later_steps():
    f = fight()
    near_thing(f)
    f.end_turn()
    f.do("hurt", who="B", amount="1d6", rolls={"damage": 4})
    f.amend(darkness="full")
    assert (f.show()["turn"], card(f, "B")["hp"]) == ("B", 36)
    f.do("heal", who="B", amount=1)
    f.amend(target="C", darkness="none")
    assert (f.show()["turn"], card(f, "B")["hp"], card(f, "C")["hp"]) == ("B", 37, 28)


def test_amend_is_refused_if_a_later_step_could_not_have_happened():
    f = fight()
    near_thing(f)
    f.do("spend", ap=5)
    before = f.show()
    with pytest.raises(IllegalAction, match="later spend"):
        f.amend(aim="legs")
    assert f.show() == before


def test_amend_pauses_only_for_dice_that_it_has_not_got():
    f = fight(real_dice=True)
    f.attack("A", "B", range=16, darkness="full", rolls={"hit": 60})
    assert f.amend(darkness="none", pause=True).question.name == "damage"
    f.answer(20)
    assert card(f, "B")["hp"] == 20


def test_amend_needs_a_recent_attack_and_a_change():
    f = fight()
    with pytest.raises(IllegalAction, match="no attack"):
        f.amend(modifier=1)
    hit(f, "A", "B", 8)
    with pytest.raises(InputError, match="Say what"):
        f.amend()
    for _ in range(limits.AMEND_DEPTH):
        f.do("note", text="Time passes.")
    with pytest.raises(IllegalAction, match="no attack"):
        f.amend(modifier=1)


CHANGES = [
    lambda s: s.run("attack", {"target": "B"}, force=True, pause=True),
    lambda s: s.run("attack", {"who": "B", "target": "A"}, force=True),
    lambda s: s.run("end-turn", {}),
    lambda s: s.run("auto", {}),
    lambda s: s.run("delay", {}),
    lambda s: s.run("create", {"name": "D", "side": "raiders"}),
    lambda s: s.run("remove", {"who": "D"}),
    lambda s: s.run("rename", {"who": "D", "name": "E"}),
    lambda s: s.run("condition", {"who": "B", "name": "burning", "turns": 2, "damage": "1d3"}),
    lambda s: s.run("dice", {"kind": "real"}),
    lambda s: s.run("map", {"width": 6, "height": 6}),
    lambda s: s.run("map", {"remove": True}),
    lambda s: s.amend({"modifier": -30}),
    lambda s: s.answer(""),
    lambda s: s.cancel(),
]


@pytest.mark.parametrize("keys", [encounter(), ponies()], ids=["pnp", "foe"])
@settings(max_examples=30)
@given(
    st.lists(
        st.sampled_from([*CHANGES, *["undo"] * 3, *["redo"] * 2, *["reopen"] * 3]),
        min_size=8,
        max_size=30,
    )
)
def test_any_mix_of_commands_undo_and_reopening_gives_the_state_of_live_play(keys, moves):
    """The live fight is never closed, and a plain list of its states is the model for undo."""

    def attempt(move, table):
        try:
            return getattr(table, move)() if isinstance(move, str) else move(table)
        except HexfireError as error:
            return str(error)

    with tempfile.TemporaryDirectory() as folder:
        path, source = Path(folder, "a.hexfire"), from_keys(keys, "test")
        live, stored = Session.create(source, seed=3), Session.create(source, path, seed=3)
        states = [live.state()]
        for move in moves:
            if move == "reopen":
                stored.close()
                stored = Session.open(path)
                continue
            before = live.save.head
            assert attempt(move, stored) == attempt(move, live)
            if live.save.head > before and move != "redo":
                states[before + 1 :] = [live.state()]
            assert stored.state() == live.state() == states[live.save.head]
        with contextlib.closing(stored):
            assert (stored.view(), stored.log()) == (live.view(), live.log())
