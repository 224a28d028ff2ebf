import pytest

from hexfire import IllegalAction, InputError
from tests.core.support import card, fight, person


def paused(weapon="Hunting Rifle", **flags):
    f = fight(person("A", sequence=30, real_dice=True, weapons=[weapon]), person("B", "raiders"))
    return f, f.attack("A", "B", pause=True, **flags)


def test_an_attack_pauses_for_each_roll_and_changes_nothing_until_the_last():
    f, done = paused()
    assert (done.step, done.question.name, done.question.die) == (None, "hit", "d100")
    assert f.answer(50).question.die == "8-20"
    assert (card(f, "A")["ap"], card(f, "B")["hp"], len(f.log())) == (10, 40, 1)
    done = f.answer(13)
    assert (done.step, done.question) == (1, None)
    assert (card(f, "A")["ap"], card(f, "B")["hp"]) == (5, 27)
    assert [(die.value, die.typed) for die in f.log()[-1].dice] == [(50, True), (13, True)]


def test_only_those_with_real_dice_are_asked():
    f, _ = paused()
    f.answer(1)
    f.answer(35)  # the victim checks against a knockdown, with Hexfire's dice
    done = f.answer(10)
    assert {die.name: die.typed for die in done.dice} == {
        "hit": True,
        "effect": True,
        "damage": True,
        "knockdown": False,
    }


def test_everybody_can_roll_and_one_can_stop():
    f = fight()
    f.do("dice", kind="real")
    f.do("dice", kind="app", who="A")
    done = f.attack("A", "B", pause=True, rolls={"hit": 1, "effect": 35})
    assert (done.question.who, done.question.name) == ("B", "knockdown")


def test_a_burst_asks_for_its_bullets_together():
    f, done = paused("10mm SMG", burst=3, range=11)  # 66, so a bullet needs 7
    assert (done.question.name, done.question.count) == ("bullets", 3)
    with pytest.raises(InputError, match="3 numbers"):
        f.answer([1, 2])
    f.answer("1 0 7")
    assert f.answer(50).question.count == 2
    f.answer([5, 12])
    assert card(f, "B")["hp"] == 23


def test_a_bad_answer_leaves_the_question_open():
    f, _ = paused()
    for bad in ("101", "many", "4 5"):
        with pytest.raises(InputError):
            f.answer(bad)
    assert f.answer(97).step == 1


def test_no_answer_has_the_die_rolled_as_it_would_have_been():
    f, _ = paused()
    done = f.answer()
    while done.question:
        done = f.answer()
    f.undo()
    assert done.dice == f.attack("A", "B").dice
    assert not any(die.typed for die in done.dice)


def test_other_changes_wait_for_an_answer_or_a_cancel():
    f, _ = paused()
    for change in (f.end_turn, f.undo, f.redo, f.amend):
        with pytest.raises(IllegalAction, match="is waiting"):
            change()
    f.cancel()
    assert (f.show()["question"], card(f, "A")["ap"]) == (None, 10)
    for nothing in (f.cancel, f.answer):
        with pytest.raises(IllegalAction, match="Nothing is waiting"):
            nothing()


def test_without_pause_real_dice_are_rolled():
    f = fight(real_dice=True)
    assert f.attack("A", "B").step == 1


def test_a_roll_given_in_advance_survives_a_pause_and_an_unused_one_is_reported():
    f, _ = paused(rolls={"damage": 9, "fumble": 3})
    assert f.answer(50).unused_rolls == {"fumble": "3"}
    assert card(f, "B")["hp"] == 31


def test_a_condition_pauses_the_end_of_a_turn():
    f = fight(real_dice=True)
    f.do("condition", who="B", name="burning", damage="1d6")
    assert f.do("end-turn", pause=True).question.who == "B"
    assert f.show()["turn"] == "A"
    f.answer(4)
    assert (f.show()["turn"], card(f, "B")["hp"]) == ("B", 36)


@pytest.mark.parametrize("rolls", [{"\x1b[2J": 1}, {"extra": "\udcff"}, {"extra": "1," * 9_999}])
def test_rolls_are_checked_like_any_text(rolls):
    with pytest.raises(InputError):
        paused(rolls=rolls)
