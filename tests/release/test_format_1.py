"""Saves made by version 1.0.0 open, whole, in every later one. Never make these files again.

Each has a map with a picture and a door, homebrew, a timed condition, a hidden foe, an amended
attack, a step that can be redone, and an attack that is waiting for its damage roll. The JSON
beside it is what 1.0.0 showed of it, and after each undo back to the start.
"""

import json
import shutil
from pathlib import Path

import pytest

from hexfire import Fight, IllegalAction
from hexfire.session.session import Session

HERE = Path(__file__).parent


@pytest.fixture(params=["pnp", "foe"])
def old(request, tmp_path):
    save = Path(shutil.copy(HERE / f"{request.param}-1.hexfire", tmp_path))
    with Fight.open(save) as fight:
        yield fight, json.loads((HERE / f"{request.param}-1.json").read_text("utf-8")), save


def kept(now, then):
    """`now`, cut down to the keys that `then` has: later versions may add more."""
    if isinstance(then, dict):
        return {key: kept(now[key], value) for key, value in then.items() if key != "status"}
    if isinstance(then, list):
        return [kept(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_shows(fight, then):
    assert kept(fight.show(), then) == kept(then, then)


def test_it_opens_with_its_state_its_log_and_its_question(old):
    fight, then, _ = old
    assert_shows(fight, then["pending"])
    assert [list(step.lines) for step in fight.log()] == then["log"]


def test_it_keeps_its_map_picture_switches_and_homebrew(old):
    fight, then, save = old
    session = Session.open(save)
    ground = session.state().map
    assert (ground.cell((4, 0)).wall, ground.cell((3, 5)).cover) == (True, then["cover"])
    assert [barrier.door for barrier in ground.barriers] == [True]
    assert session.save.picture(ground.picture.id)[1].startswith(b"\x89PNG")
    assert getattr(session.state().options, then["switch"]) is True
    session.close()
    fight.cancel()
    fight.do("equip", who="Zoë", weapon="Zap Gun")


def test_every_step_can_be_undone_and_redone(old):
    fight, then, _ = old
    fight.cancel()
    assert str(fight.redo()) == "A crow lands. [GM]"
    for earlier in then["history"]:
        fight.undo()
        assert_shows(fight, earlier)
    with pytest.raises(IllegalAction, match="nothing to undo"):
        fight.undo()
    for later in reversed(then["history"][:-1]):
        fight.redo()
        assert_shows(fight, later)


def test_the_pending_attack_can_be_finished_and_the_fight_played_on(old):
    fight, then, _ = old
    result = fight.answer(then["damage"])
    assert [(die.name, die.value) for die in result.dice if die.typed][-2:] == [
        ("hit", 30),
        ("damage", then["damage"]),
    ]
    fight.amend(modifier=-200)
    for _ in range(200):
        if fight.show()["winner"]:
            break
        fight.do("auto")
    assert fight.show()["round"] > then["pending"]["round"]
