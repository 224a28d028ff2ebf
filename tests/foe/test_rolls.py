"""The MFD ladder, attributes, skills and the figures that derive from them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.foe.support import (
    LEGS,
    ann,
    bob,
    card,
    cases,
    figures,
    needed,
    refused,
    shoot,
    start,
    table,
    target,
)

LADDER = ("2", "3/2", "1", "3/4", "1/2", "1/4", "1/10")


def check(fight, ability, roll=50, **keys):
    return fight.do("check", who="Ann", ability=ability, rolls={"check": roll}, **keys)


def test_the_ladder_rounds_down():
    fight = start(ann(repair=74))
    found = [needed(check(fight, "repair", mfd=mfd)) for mfd in LADDER]
    assert found == [198, 148, 99, 74, 49, 24, 9]
    row = next(row for row in table(fight, "Skills") if row["Skill"] == "Repair")
    assert [row["Rank"], *(row[mfd] for mfd in LADDER)] == [74, *found]


@cases(15)
@given(*[st.integers(0, 100)] * 2, st.integers(-60, 60), st.sampled_from(LADDER))
def test_a_check_succeeds_at_or_under_its_target(rank, roll, flat, mfd):
    roll = roll or 100
    most = int((rank + 25) * Fraction(mfd)) + flat
    result = check(start(ann(sneak=rank)), "sneak", roll, mfd=mfd, modifier=flat)
    assert needed(result) == most
    assert result.lines[-1].endswith("success.") == (roll <= 5 or roll <= min(most, 95))


@pytest.mark.parametrize(
    ("roll", "flat", "verdict"),
    [
        (5, -100, "a critical success"),
        (6, -100, "a failure"),
        (6, 0, "a success"),
        (50, 0, "a success"),
        (51, 0, "a failure"),
        (95, 100, "a success"),
        (96, 100, "a critical failure"),
    ],
)
def test_natural_rolls(roll, flat, verdict):
    assert check(start(), "luck", roll, modifier=flat).lines[-1].endswith(f"{verdict}.")


def test_a_check_tells_the_hardest_mfd_met():
    fight = start(ann(cha=4))
    assert "STR 30 x 10" in str(check(start(ann(str=30)), "str"))
    assert "CHA 4 x 10 at MFD 1: d100 30 against 40, a success that meets MFD 3/4" in str(
        check(fight, "charisma", 30)
    )
    assert "meets MFD 2." in str(check(fight, "cha", 80))
    assert "meets" not in str(check(fight, "cha", 81))
    assert "meets MFD 1/10" in str(check(fight, "cha", 5))
    assert "Sneak 14 + AGI 5 x 5" in str(check(fight, "sneak"))
    assert card(fight)["actions"] == 2


def test_steps_are_added_up_before_the_place_is_looked_up():
    fight = start()
    assert target(shoot(fight, 90, steps=-9)) == 160
    assert "MFD 2," in str(shoot(fight, 90, steps=-9))
    assert target(shoot(fight, 90, aim="head", steps=-3)) == 120
    assert "MFD 1/10," in str(shoot(fight, 90, steps=4))
    assert target(shoot(fight, 90, steps=4, modifier=3)) == 11


def test_past_the_ladder_only_a_critical_succeeds():
    fight = start()
    missed = shoot(fight, 6, steps=5, modifier=50, concealment=20)
    assert "Miss" in str(missed)
    assert "harder than 1/10" in str(missed)
    assert "Target 5: 55 Small Guns [parent]  +25 for AGI 5 x 5 [parent]  -75 as" in str(missed)
    assert "Critical hit" in str(shoot(fight, 5, steps=5, modifier=-50))


def test_each_skill_has_its_attribute():
    values = {"str": 1, "per": 2, "end": 3, "int": 4, "agi": 6}
    governed = {
        "str": ("melee", "dig"),
        "per": ("energy_weapons", "explosives"),
        "end": ("big_guns", "unarmed"),
        "int": ("repair", "medicine", "magic"),
        "agi": ("small_guns", "sneak", "flight"),
    }
    ranks = {skill: 10 for skills in governed.values() for skill in skills}
    fight = start(ann(wings=True, **values, **ranks))
    for attribute, skills in governed.items():
        assert needed(check(fight, attribute)) == 10 * values[attribute]
        for skill in skills:
            assert needed(check(fight, skill)) == 10 + 5 * values[attribute]


def test_what_is_not_given():
    fight = start(ann(), bob(template="Radscorpion"))
    assert set(table(fight, "Attributes")[0].values()) == {5}
    assert figures(fight)["Level"] == 1
    assert needed(check(start(ann(int=7, luck=7)), "repair")) == 14 + 3 + 2 + 35
    assert needed(check(start(ann(int=30, luck=30)), "repair")) == 60 + 15 + 2 + 150
    for skill in ("dig", "magic", "flight"):
        with refused(f"no {skill.title()} skill"):
            check(fight, skill)
    assert needed(check(fight, "dig", override=True)) == 25


@pytest.mark.parametrize(("key", "most"), [("str", 30), ("melee", 100)])
def test_bounds(key, most):
    start(ann(**{key: most}), bob(**{key: 0}))
    for value in (-1, most + 1):
        with refused(key):
            start(ann(**{key: value}))


def test_the_gm_adds_a_skill():
    fight = start()
    fight.do("learn", who="Ann", skill="Lockpick", attribute="per", rank=10)
    fight.do("learn", who="Ann", skill="lockpick", attribute="agi", rank=40)
    assert needed(check(fight, "Lockpick")) == 65
    with refused("in the rules already"):
        fight.do("learn", who="Ann", skill="Small Guns", attribute="per", rank=40)


@pytest.mark.parametrize(("level", "each"), [(2, 10), (3, 11), (29, 19), (30, 20), (60, 20)])
def test_damage_per_wound(level, each):
    assert figures(start(ann(level=level)))["Damage per wound"] == each


def test_a_body_has_wings_or_a_horn_only_if_listed():
    fight = start(ann(wings=True), bob(horn=True), bob("Cy"))
    usual = ["head", "torso", *LEGS]
    assert list(card(fight)["wounds"]) == [*usual, "wings"]
    assert list(card(fight, "Bob")["wounds"]) == [*usual, "horn"]
    assert list(card(fight, "Cy")["wounds"]) == usual
    with refused("no wings"):
        shoot(fight, aim="wings")
    with refused("no horn"):
        fight.do("hurt", who="Cy", amount="1", part="horn")


@pytest.mark.parametrize("steps", [-2, -3, -4])
def test_easier_than_2_stays_at_2(steps):
    result = shoot(start(), 90, steps=steps)
    assert (target(result), "MFD 2," in str(result)) == (160, True)


def test_concealment_still_counts_at_the_end_of_the_ladder():
    assert target(shoot(start(), 90, steps=4, concealment=2)) == 6


def test_a_rank_of_nothing():
    row = table(start(ann(melee=0)), "Skills")[0]
    assert (row["Skill"], row["Rank"], row["1"]) == ("Melee", 0, 25)
