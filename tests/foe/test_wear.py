"""Wear and repair."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.foe.support import (
    ann,
    armed,
    bob,
    card,
    cases,
    dice,
    number,
    refused,
    shoot,
    start,
    table,
    target,
    weapon,
    wounds,
)


def state(fight):
    return weapon(fight)["dice"], weapon(fight)["wear"]


def to_next_step(fight):
    return number(r"(\d+) \w+ to the next step", table(fight, "Weapons")[0]["State"])


def workshop(steps, donor, rank, model="Assault Rifle", options=None, **keys):
    weapons = [{"name": model, "dice": steps, **keys}, {"name": model, "dice": donor}]
    return start(ann(repair=rank, weapons=weapons), options=options or {})


def repair(fight, model="Assault Rifle", **keys):
    return fight.do("repair", who="Ann", **{"weapon": model, "donor": f"{model} 2"} | keys)


def test_the_attack_that_completes_a_step_rolls_the_old_dice_and_the_excess_carries():
    fight = armed({"name": "Assault Rifle", "wear": 44})
    shoot(fight, 90)
    assert state(fight) == (5, 47)
    result = shoot(fight)
    assert dice(result, "damage") == ["5d8"]
    assert "loses 1 step: 4 of 5 dice, 46 rounds to the next step" in str(result)
    assert dice(shoot(fight), "damage") == ["4d8"]


@cases(10)
@given(st.integers(1, 12), st.integers(1, 4), st.integers(1, 4), st.integers(1, 4))
def test_wear_counts_rounds_in_standard_magazines(steps, magazine, shots, attacks):
    gun = {"name": "Gun", "damage": f"{steps}d4", "magazine": magazine, "shots": shots}
    fight = start(ann(weapons=[{"name": "Gun", "magazine": 99}]), bob(), weapon=[gun])
    for _ in range(attacks):
        if weapon(fight)["dice"]:
            shoot(fight, 90)
    per_step = (4 if magazine == 1 else 2 * magazine) // (2 if steps > 8 else 1)
    assert weapon(fight)["dice"] == max(0, steps - attacks * shots // per_step)


def test_the_turn_order_shows_wear_from_half_way():
    assert weapon(armed({"name": "10mm Pistol", "wear": 11}))["status"] == "12/12"
    assert weapon(armed({"name": "10mm Pistol", "wear": 12}))["status"].endswith(
        "12 rounds to the next step"
    )
    worn = armed({"name": "Cowpony Repeater", "dice": 4, "wear": 7})
    assert weapon(worn)["status"] == "7/7, 4 of 5 dice, 7 rounds to the next step"
    assert "1 round to" in weapon(armed({"name": "10mm Pistol", "wear": 99}))["status"]


def test_only_blows_that_connect_count_even_if_armour_stops_them():
    fight = armed({"name": "Knife", "wear": 6}, bob(dt=99))
    shoot(fight, 95, range=5)
    shoot(fight)
    assert state(fight) == (3, 7)
    shoot(fight)
    assert state(fight) == (2, 0)


@pytest.mark.parametrize(("damage", "blows"), [("8d4", 5), ("9d4", 3)])
def test_a_melee_weapon_of_nine_dice_wears_twice_as_fast(damage, blows):
    axe = {"name": "Axe", "skill": "melee", "damage": damage, "durability": 5}
    assert to_next_step(start(ann(weapons=["Axe"]), weapon=[axe])) == blows


@pytest.mark.parametrize(
    ("options", "steps", "rounds"),
    [({}, 8, 8), ({"wear_dice": "current"}, 8, 16), ({"wear_dice": "current"}, 9, 8)],
)
def test_which_dice_decide_the_rate(options, steps, rounds):
    fight = armed({"name": "Anti-Machine Rifle", "dice": steps}, options=options)
    assert to_next_step(fight) == rounds


@pytest.mark.parametrize(
    ("model", "options", "steps"),
    [("Horn", {}, 3), ("Frag Grenade", {}, 6), ("10mm Pistol", {"degradation": False}, 4)],
)
def test_what_does_not_wear(model, options, steps):
    fight = armed(model, options=options)
    shoot(fight, range=5)
    assert state(fight) == (steps, 0)
    assert "dice" not in table(fight, "Weapons")[0]["State"]


def test_at_no_dice_it_is_scrap_whatever_its_bonus():
    fight = armed({"name": "Assault Rifle", "dice": 1, "wear": 47})
    assert "is scrap" in str(shoot(fight))
    assert state(fight) == (0, 0)
    with refused("is scrap"):
        shoot(fight)


@pytest.mark.parametrize(("damage", "left"), [(4, 4), (5, 3), (14, 3), (15, 2), (45, 0)])
def test_a_shot_at_a_weapon_meets_no_dt_and_spares_the_wielder(damage, left):
    gun = {"name": "Battle Rifle", "dice": 4, "ammo": "ap"}
    fight = armed(gun, bob(weapons=["10mm Pistol"], dt=50))
    assert target(shoot(fight, 6, damage, aim="weapon")) == 40
    assert (weapon(fight, "Bob")["dice"], wounds(fight)) == (left, {})


@pytest.mark.parametrize("held", [[], ["Horn"], ["Dynamite"], [{"name": "Knife", "dice": 0}]])
def test_what_cannot_be_shot_at(held):
    with refused("holds no weapon"):
        shoot(start(ann(), bob(weapons=held)), aim="weapon")


def test_without_degradation_a_weapon_cannot_be_shot_at():
    with refused("degradation switch"):
        shoot(start(ann(), bob(weapons=["Knife"]), options={"degradation": False}), aim="weapon")


@cases(20)
@given(*[st.integers(1, 12)] * 2, st.integers(0, 100), st.integers(-20, 40), st.booleans())
def test_a_repair_reaches_the_lowest_limit_or_is_refused(steps, donor, rank, bonus, adds):
    options = {"repair_parts": "add"} if adds else {}
    fight = workshop(steps, donor, rank, "Plasma Cannon", options, wear=1)
    reached = min(12, (rank + bonus) * 12 // 100, donor + 1 + steps * adds)
    if reached > steps:
        repair(fight, "Plasma Cannon", bonus=bonus)
        assert (state(fight), len(card(fight)["weapons"])) == ((reached, 0), 1)
    else:
        with refused("gain nothing"):
            repair(fight, "Plasma Cannon", bonus=bonus)


@pytest.mark.parametrize(
    ("steps", "donor", "rank", "bonus", "words"),
    [
        (1, 5, 79, 0, "step 3 of 5, from 1. The limit is the Repair rank; step 4 needs rank 80."),
        (1, 5, 79, 1, "step 4 of 5, from 1. The limit is the Repair rank; step 5 needs rank 100."),
        (2, 1, 90, 0, "step 2 of 5, from 2. The limit is the donor's parts. That gains nothing."),
        (1, 5, 100, 0, "step 5 of 5, from 1. The limit is its full steps and the Repair rank."),
        (1, 5, 100, 20, "step 5 of 5, from 1. The limit is its full steps."),
        (
            1,
            5,
            0,
            -9,
            "step 0 of 5, from 1. The limit is the Repair rank; step 1 needs rank 20. "
            "That gains nothing.",
        ),
    ],
)
def test_a_preview_says_which_limit_binds_and_changes_nothing(steps, donor, rank, bonus, words):
    fight = workshop(steps, donor, rank)
    before = fight.show()
    result = repair(fight, bonus=bonus, preview=True)
    assert result.lines[-1] == f"Assault Rifle would reach {words}"
    assert f"for Repair {max(0, rank + bonus)};" in str(result)
    assert (fight.show(), result.step) == (before, None)


def test_what_cannot_be_repaired():
    for fight, keys, why in (
        (workshop(0, 5, 100), {}, "cannot be repaired"),
        (workshop(1, 0, 100), {}, "no parts to give"),
        (workshop(3, 5, 79), {}, "gain nothing"),
        (workshop(1, 5, 100), {"donor": "Assault Rifle"}, "a second weapon"),
        (start(ann(weapons=["Assault Rifle", "Knife"])), {"donor": "Knife"}, "another Assault"),
        (start(ann(weapons=["Assault Rifle", "Horn"])), {"donor": "Horn"}, "Natural"),
    ):
        with refused(why):
            repair(fight, **keys)


@pytest.mark.parametrize(("donor", "spare"), [({"loaded": 3, "spare": 4}, 9), ({"loaded": 0}, 2)])
def test_somebody_else_can_do_the_work_and_the_donors_rounds_are_kept(donor, spare):
    weapons = [{"name": "BB Gun", **donor}, {"name": "BB Gun", "dice": 1, "spare": 2}]
    fight = start(ann(weapons=weapons), ann(name="Di", repair=100))
    repair(fight, weapon="BB Gun 2", donor="BB Gun", mechanic="Di")
    assert (weapon(fight)["dice"], weapon(fight)["spare"]) == (3, spare)
    assert card(fight)["holding"] == "BB Gun 2"


@pytest.mark.parametrize("steps", [1, 3, 7, 20])
def test_the_repair_chart(steps):
    assert start().do("repair-chart", steps=steps).lines == [
        f"Step {k} of {steps}: rank {math.ceil(100 * k / steps)} [core]"
        for k in range(1, steps + 1)
    ]


@pytest.mark.parametrize(("rank", "bonus", "step"), [(99, 0, 4), (0, 59, 2), (0, 60, 3)])
def test_the_rank_is_rounded_down_to_a_step(rank, bonus, step):
    fight = workshop(1, 5, rank)
    repair(fight, bonus=bonus)
    assert state(fight) == (step, 0)


def test_a_repair_that_the_gm_insists_on_loses_no_step():
    fight = workshop(4, 1, 100, wear=9)
    repair(fight, override=True)
    assert state(fight) == (4, 0)


@pytest.mark.parametrize(("roll", "left"), [(104, 2), (105, 1)])
def test_a_shot_at_a_weapon_has_no_multiplier_of_its_own(roll, left):
    fight = armed("Plasma Cannon", bob(weapons=["Plasma Cannon"]), big_guns=55)
    shoot(fight, 6, roll, aim="weapon")
    assert weapon(fight, "Bob")["dice"] == left
