"""Hiding, being noticed, sneak attacks and staying hidden. Sneak 75 makes a base of 100."""

import pytest

from tests.foe.support import (
    ann,
    armed,
    bob,
    card,
    conditions,
    dealt,
    dice,
    hidden,
    needed,
    next_round,
    on_map,
    refused,
    shoot,
    start,
    target,
)

PLAIN, DOUBLED = 20, 40


def ambush(*others, **keys):
    return start(ann(sneak=75, **keys), bob(), *others)


def strike(fight, **keys):
    return dealt(shoot(fight, 6, 15, **keys))


def sneaking(fight):
    return "sneaking" in conditions(fight, "Ann")


@pytest.mark.parametrize(
    ("keys", "needs"), [({}, 100), ({"mfd": "1/2"}, 50), ({"mfd": "1/2", "modifier": -3}, 47)]
)
def test_hiding_is_a_sneak_roll_at_the_mfd_that_the_gm_sets(keys, needs):
    fight = ambush()
    assert needed(fight.do("hide", rolls={"sneak": 96}, **keys)) == needs
    assert not sneaking(fight)
    fight.do("hide", rolls={"sneak": 47}, **keys)
    assert sneaking(fight)


@pytest.mark.parametrize(("sneak", "notices_on"), [(76, 50), (75, 37), (50, 25), (10, 5)])
def test_each_enemy_must_meet_the_hardest_mfd_that_the_sneak_met(sneak, notices_on):
    fight = ambush(bob("Cy"), ann(name="Di"))
    result = fight.do("hide", rolls={"sneak": sneak, "perception": [notices_on, notices_on + 1]})
    assert [roll.who for roll in result.dice if roll.name == "perception"] == [None, None]
    shoot(fight, 90, who="Bob", target="Ann", range=5)
    with refused("Cy has not noticed Ann"):
        shoot(fight, who="Cy", target="Ann", range=5)


def test_those_who_have_not_noticed_roll_again_when_the_sneak_moves():
    fight = ambush(bob("Cy"))
    fight.do("hide", rolls={"sneak": 50, "perception": [1, 90]})
    result = fight.do("move", away="Bob", rolls={"perception": 25})
    assert len(dice(result, "perception")) == 1
    assert "Cy notices Ann" in str(result)


def test_a_newcomer_rolls_to_notice():
    fight = hidden(ambush())
    assert len(dice(fight.do("add", template="Raider Grunt"), "perception")) == 1


def test_an_encounter_can_start_with_somebody_hiding():
    log = ambush(sneaking=True, sneak_mfd="3/4", stealth=4).log()
    assert needed(log[0]) == 79
    assert needed(ambush(sneaking=True).log()[0]) == 100


def test_a_sneak_attack_still_needs_to_hit_and_a_miss_reveals():
    fight = hidden(ambush(bob("Cy")))
    result = shoot(fight, 81)
    assert (target(result), dice(result, "damage"), dice(result, "sneak")) == (80, [], [])
    assert not sneaking(fight)
    assert strike(hidden(fight), target="Cy") == PLAIN


@pytest.mark.parametrize(
    ("model", "roll", "damage"),
    [("Pool Cue", 6, 26), ("Knife", 6, 26), ("Knife", 1, 26), ("Shovel", 1, 39)],
)
def test_a_sneak_attack_is_one_critical(model, roll, damage):
    assert dealt(shoot(hidden(armed(model)), roll, 8, range=5)) == damage


def test_somebody_who_has_been_attacked_suspects_something():
    fight = hidden(ambush(bob("Cy")))
    stay = {"rolls": {"sneak": 1}}
    assert [strike(fight, **stay), strike(fight, **stay)] == [DOUBLED, PLAIN]
    assert strike(fight, target="Cy") == DOUBLED


def test_somebody_who_has_attacked_suspects_something():
    fight = hidden(ambush(ann(name="Di")))
    shoot(fight, 90, who="Bob", target="Di", range=5)
    fight.do("remove", who="Di")
    assert strike(fight) == PLAIN


def test_somebody_who_sees_or_has_seen_an_enemy_suspects_something():
    fight = hidden(ambush(ann(name="Di")))
    assert "can see Di" in str(shoot(fight))
    fight.undo()
    next_round(fight)
    assert strike(hidden(fight, "Di")) == PLAIN


def test_an_enemy_behind_a_wall_or_hidden_by_the_gm_is_not_seen():
    others = bob(position=[2, 0]), ann(name="Di", position=[4, 0])
    unseen = ann(name="Eve", position=[3, 2], hidden=True)
    fight = on_map([". . . # .", ". . . # .", ". . . . ."], ann(position=[0, 0]), *others, unseen)
    fight.do("place", who="Eve", at=[1, 2])
    assert strike(hidden(fight)) == DOUBLED


def test_hiding_does_not_undo_having_fought_in_plain_view():
    fight = ambush(bob("Cy"))
    rolls = {"sneak": 6, "perception": [95, 95]}
    fight.do("hide", rolls=rolls)
    assert strike(fight, target="Cy") == DOUBLED
    fight = ambush(bob("Cy"))
    shoot(fight, 90)
    fight.do("hide", rolls=rolls)
    assert strike(fight, target="Cy") == PLAIN


def test_the_gm_can_say_otherwise_either_way():
    assert strike(ambush(), sneak=True) == DOUBLED
    assert strike(hidden(ambush()), sneak=False) == PLAIN
    fight = hidden(ambush())
    fight.do("notice", who="Bob", sneak="Ann")
    assert strike(fight, rolls={"sneak": 1}) == PLAIN
    fight.do("notice", who="Bob", sneak="Ann", missed=True)
    assert strike(fight) == DOUBLED


def test_a_target_must_have_failed_a_roll_to_notice():
    fight = hidden(start(ann(), bob(conditions=["unconscious"])))
    fight.do("condition", who="Bob", name="unconscious", clear=True)
    assert "has not failed a roll" in str(shoot(fight))


@pytest.mark.parametrize(
    ("model", "feet", "needs"),
    [
        ("Frag Grenade", 10, 75),
        ("Zebra Spear", 6, 75),
        ("10mm Pistol", 5, 50),
        ("Zebra Spear", 5, 25),
        ("Infiltrator", 10, 75),
        ({"name": "10mm Pistol", "silencer": True}, 10, 75),
    ],
)
def test_the_roll_to_stay_hidden(model, feet, needs):
    fight = hidden(ambush(weapons=[model]))
    assert needed(shoot(fight, range=feet, force=False, rolls={"sneak": needs})) == needs
    assert sneaking(fight)
    assert card(fight)["actions"] == 1
    fight.amend(rolls={"sneak": needs + 1})
    assert not sneaking(fight)


def test_a_silencers_step_and_stealth_gear_do_not_carry_over():
    fight = hidden(ambush(weapons=["Infiltrator"], stealth=3), mfd="3/2")
    assert [needed(shoot(fight, rolls={"sneak": 1})) for _ in range(3)] == [103, 53, 13]


def test_staying_hidden_is_offered_and_declining_reveals():
    fight = hidden(ambush())
    asked = shoot(fight, pause=True).question
    assert (asked.who, asked.options) == ("Ann", ["yes", "no"])
    assert "MFD 1/2" in asked.text
    assert dice(fight.answer("no"), "sneak") == []
    assert not sneaking(fight)
    assert dice(shoot(hidden(fight), stay_hidden=False), "sneak") == []


def test_later_rolls_to_notice_are_against_the_roll_to_stay_hidden():
    fight = hidden(ambush())
    shoot(fight, rolls={"sneak": 50})
    assert needed(fight.do("move", away="Bob")) == 25


def test_coming_out_of_hiding_is_free():
    fight = hidden(ambush())
    fight.do("unhide")
    assert (sneaking(fight), card(fight)["actions"]) == (False, 2)
    with refused("not hiding"):
        fight.do("unhide")
