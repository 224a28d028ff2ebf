"""Each result of the fumble table."""

import pytest

from tests.pnp.support import (
    attack,
    card,
    conditions,
    dice,
    extra,
    fight,
    lost,
    on_map,
    refused,
    spent,
    weapon,
)


def fumble(game, result, fields=(), **rolls):
    return attack(game, fields, hit=98, fumble=result, **rolls)


@pytest.mark.parametrize(("roll", "fumbles"), [(97, False), (98, True), (99, True), ("00", True)])
def test_98_to_100_fumbles_whatever_the_skill(roll, fumbles):
    game = fight({"skills": {"small_guns": 300}})
    game.attack("Mari", "Spy", rolls={"hit": roll, "fumble": 8})
    assert (lost(game), conditions(game, "Mari")) == (0, {"prone"} if fumbles else set())


def test_1_the_loaded_rounds_are_lost():
    game = fight()
    fumble(game, 1)
    assert (weapon(game)["loaded"], spent(game)) == (0, 4)


def test_2_a_jam_ends_the_turn_and_needs_a_reload():
    game = fight()
    fumble(game, 2)
    assert (game.show()["turn"], card(game, "Mari")["ac"]) == ("Spy", 26)
    game.end_turn()
    refused(game, "jammed")
    game.do("reload")
    assert "Miss" in str(attack(game, hit=97))


@pytest.mark.parametrize("result", [2, 3])
def test_a_fumble_out_of_turn_touches_nobodys_turn(result):
    game = fight({"sequence": 1})
    fumble(game, result, {"force": True})
    assert (game.show()["turn"], spent(game), spent(game, "Spy")) == ("Spy", 0, 0)


def test_3_the_remaining_ap_are_lost():
    game = fight()
    assert "cannot apply" not in str(fumble(game, 3))
    assert (card(game, "Mari")["ap"], game.show()["turn"]) == (0, "Mari")


def test_4_the_weapon_is_dropped():
    game = fight()
    fumble(game, 4)
    assert card(game, "Mari")["holding"] is None
    refused(game, "on the ground", weapon="Test Gun")
    game.do("pick-up")
    assert (card(game, "Mari")["holding"], spent(game)) == ("Test Gun", 4 + 3)


def test_5_it_explodes_within_2_hexes():
    near = extra("Near", position=[2, 10], explosive="5/0")
    game = on_map({}, {"position": [3, 10]}, near)
    assert dice(fumble(game, 5, explosion=[10, 37]))["explosion"] == "3d10+7"
    assert [lost(game, name) for name in ("Mari", "Near", "Spy")] == [10, 32, 0]
    refused(game, "broken")


@pytest.mark.parametrize(("distance", "caught"), [(2, True), (3, False)])
def test_5_without_a_map_it_catches_those_known_to_be_near(distance, caught):
    friends = extra("Near", side="party", distances={"Mari": 2}), extra("Unknown", side="party")
    game = fight({}, {}, *friends)
    fumble(game, 5, {"range": distance})
    hurt = [lost(game, name) > 0 for name in ("Mari", "Near", "Unknown", "Spy")]
    assert hurt == [True, True, False, caught]


def test_5_a_powered_blade_catches_its_target_though_no_distance_was_given():
    game = fight({"weapons": ["Ripper"]}, range=None)
    fumble(game, 5, explosion=[10, 11])
    assert [lost(game, "Mari"), lost(game)] == [10, 11]


def test_5_a_grenade_goes_off_in_the_hand_and_nowhere_else():
    game = on_map({"weapons": [{"name": "Frag Grenade", "count": 2}]})
    assert "scatter" not in dice(fumble(game, 5, explosion=20))
    assert (lost(game, "Mari"), lost(game), weapon(game)["status"]) == (20, 0, "1 left")


def test_6_whoever_is_nearest_the_target_is_hit():
    dead = extra("Dead", position=[9, 10], conditions=["dead"])
    friend = extra("Friend", side="party", position=[10, 10], normal="2/0")
    game = on_map({}, {}, extra("Other", position=[5, 10]), dead, friend, gun={"range": 10})
    fumble(game, 6, damage=9)
    assert [lost(game, name) for name in ("Friend", "Other", "Dead", "Spy")] == [7, 0, 0, 0]


def test_6_cannot_apply_past_the_weapons_reach():
    game = on_map({}, {}, extra("Far", position=[10, 10]), gun={"range": 9})
    fumble(game, 6)
    assert (lost(game, "Far"), card(game, "Mari")["ap"]) == (0, 0)


def test_6_without_a_map_the_gm_names_who():
    game = fight({}, {}, extra("Ian"), extra("Tycho"))
    asked = game.attack("Mari", "Spy", rolls={"hit": 98, "fumble": 6, "damage": 9}, pause=True)
    assert list(asked.question.options) == ["Ian", "Tycho", "nobody"]
    game.answer("tycho")
    assert [lost(game, "Ian"), lost(game, "Tycho"), spent(game)] == [0, 9, 4]


def test_6_with_nobody_named_counts_as_3_until_amended():
    game = fight({}, {}, extra("Ian"))
    assert "no bystander is named" in str(fumble(game, 6))
    assert card(game, "Mari")["ap"] == 0
    game.amend(rolls={"bystander": "Ian", "damage": 9})
    assert (lost(game, "Ian"), spent(game)) == (9, 4)


@pytest.mark.parametrize(("damage", "expected"), [(99, 47), (100, 48)])
def test_7_the_attacker_is_hit_for_half_before_armour(damage, expected):
    game = fight({"normal": "2/0"})
    fumble(game, 7, damage=damage)
    assert (lost(game, "Mari"), lost(game)) == (expected, 0)


def test_7_in_a_blast_leaves_the_damage_roll_to_the_target():
    game = fight({"weapons": ["Frag Grenade"]})
    fumble(game, 7, splash=30, damage=21)
    assert (lost(game, "Mari"), lost(game)) == (15, 21)


def test_8_the_attacker_falls():
    game = fight()
    fumble(game, 8)
    assert (conditions(game, "Mari"), spent(game)) == ({"prone"}, 4)


def test_9_the_weapon_breaks_until_it_is_repaired():
    game = fight({"weapons": ["Test Gun", "Test Gun", "Knife"]})
    refused(game, "needs no repair", "repair", who="Mari", weapon="Test Gun")
    fumble(game, 9)
    refused(game, "broken")
    refused(game, "another Test Gun", "repair", who="Mari", weapon="Test Gun", donor="Knife")
    game.do("repair", who="Mari", weapon="Test Gun", donor="Test Gun 2")
    assert [each["name"] for each in card(game, "Mari")["weapons"]] == ["Test Gun", "Knife"]
    assert "Miss" in str(attack(game, hit=97))


def test_10_the_gm_decides():
    game = fight()
    assert "GM decides" in str(fumble(game, 0))
    assert (spent(game), weapon(game)["status"], conditions(game, "Mari")) == (4, "49/50", set())


@pytest.mark.parametrize(
    ("mari", "results"),
    [
        ({"weapons": []}, [1, 2, 4, 5, 6, 9]),
        ({"weapons": ["Knife"]}, [1, 2, 5]),
        ({"weapons": ["Rock"]}, [1, 2, 4, 5, 9]),
        ({"weapons": ["Frag Grenade"]}, [6]),
        ({"weapons": [{"name": "Test Gun", "loaded": 1}]}, [1]),
        ({"conditions": ["prone"]}, [8]),
    ],
)
def test_a_result_that_cannot_apply_counts_as_3(mari, results):
    for result in results:
        game = fight(mari)
        assert "counts as 3" in str(fumble(game, result))
        assert (card(game, "Mari")["ap"], game.show()["turn"]) == (0, "Mari")
