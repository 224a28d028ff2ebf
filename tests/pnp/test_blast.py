"""Blasts, with and without a map. A frag grenade does 20-35 within 2 hexes."""

import pytest

from tests.pnp.support import attack, dice, extra, fight, lost, on_map, refused, row

THROWER = {"weapons": ["Frag Grenade"], "skills": {"throwing": 70}}
EAST, WEST = 1, 4


def losses(game, *names):
    return [lost(game, name) for name in names]


def test_everybody_within_the_radius_gets_a_roll_of_their_own():
    friend = extra("Friend", side="party", position=[6, 10], explosive="3/0")
    others = extra("Edge", position=[10, 10]), extra("Beyond", position=[11, 10])
    game = on_map(THROWER, {}, friend, *others)
    attack(game, hit=50, damage=20, splash=[25, 30])
    assert losses(game, "Spy", "Friend", "Edge", "Beyond", "Mari") == [20, 22, 30, 0, 0]


def test_the_thrower_is_not_spared():
    game = on_map(THROWER, {"position": [2, 10]})
    assert list(dice(attack(game, hit=50, damage=20, splash=25))) == ["hit", "damage", "splash"]
    assert losses(game, "Spy", "Mari") == [20, 25]


def test_only_the_target_suffers_a_critical():
    game = on_map(THROWER, {}, extra("Near", position=[9, 10], explosive="3/0"))
    attack(game, hit=1, effect=45, damage=20, splash=20)
    assert losses(game, "Spy", "Near") == [40, 17]


def test_a_wall_shelters():
    game = on_map(THROWER, {}, extra("Behind", position=[10, 10]), ground=row(".........#"))
    attack(game, hit=50, damage=20)
    assert losses(game, "Spy", "Behind") == [20, 0]


def test_a_hex_has_no_ac_and_suffers_no_critical():
    game = on_map(THROWER, {"ac": 30})
    result = attack(game, at="8,10", hit=1, splash=20)
    assert "Chance 78:" in str(result)  # 70 - 16 + 56 - 32
    assert "Mari attacks 8,10" in str(result)
    assert lost(game) == 20


def test_only_a_blast_is_aimed_at_a_hex_and_only_on_a_map():
    refused(on_map(), "with a blast", target="8,10")
    refused(fight(THROWER), "no map", target="8,10")


@pytest.mark.parametrize(("distance", "die"), [(1, "1-1"), (3, "1-1"), (4, "1-2"), (15, "1-7")])
def test_a_miss_lands_1_to_half_the_distance_away(distance, die):
    assert dice(attack(fight(THROWER), {"range": distance}, hit=97))["scatter"] == die


@pytest.mark.parametrize(
    ("drift", "direction", "expected"), [(2, EAST, [21, 22]), (3, EAST, [0, 22]), (3, WEST, [0, 0])]
)
def test_a_miss_harms_those_where_it_lands(drift, direction, expected):
    game = on_map(THROWER, {}, extra("East", position=[12, 10]))
    rolls = {"hit": 97, "scatter": drift, "direction": direction, "damage": 21, "splash": 22}
    game.attack("Mari", "Spy", rolls=rolls)
    assert losses(game, "Spy", "East") == expected


def test_the_six_directions_lead_to_six_hexes():
    landings = [
        str(attack(on_map(THROWER), hit=97, scatter=2, direction=face)) for face in range(1, 7)
    ]
    for text, place in zip(landings, ("10,10", "9,12", "7,12", "6,10", "7,8", "9,8"), strict=True):
        assert f"2 hexes off, at {place}." in text


def test_a_wall_stops_a_miss():
    game = on_map(THROWER, ground=row("..........#"))
    assert "1 hex off, at 9,10" in str(attack(game, hit=97, scatter=4, direction=EAST, damage=20))
    assert lost(game) == 20


def test_on_a_map_the_gms_list_replaces_the_radius():
    game = on_map(THROWER, {}, extra("Near", position=[9, 10]), extra("Far", position=[20, 10]))
    attack(game, {"caught": ["Far"]}, hit=50, damage=20, splash=25)
    assert losses(game, "Spy", "Near", "Far") == [20, 0, 25]


def test_without_a_map_the_gm_says_who_is_caught():
    game = fight(THROWER, {}, extra("Ian"), extra("Tycho"))
    refused(game, "Iann", caught=["Iann"])
    attack(game, {"caught": ["ian", "Ian", "Spy"]}, hit=50, damage=20, splash=25)
    assert losses(game, "Spy", "Ian", "Tycho", "Mari") == [20, 25, 0, 0]


@pytest.mark.parametrize(("drift", "hurt"), [(2, True), (3, False)])
def test_without_a_map_a_miss_within_the_radius_still_catches(drift, hurt):
    game = fight(THROWER, {}, extra("Ian"), range=10)
    attack(game, {"caught": ["Ian"]}, hit=97, scatter=drift)
    assert [loss > 0 for loss in losses(game, "Spy", "Ian")] == [hurt, hurt]


def test_without_a_map_the_gm_is_asked_about_each_after_a_miss():
    game = fight(THROWER, {}, extra("Ian"), range=10)
    rolls = {"hit": 97, "scatter": 5, "splash": 25}
    asked = game.attack("Mari", "Spy", caught=["Ian"], rolls=rolls, pause=True)
    assert asked.question.text == "Is Spy in the blast?"
    assert game.answer("no").question.text == "Is Ian in the blast?"
    game.answer("yes")
    assert losses(game, "Spy", "Ian") == [0, 25]


def test_a_rocket_has_a_blast_but_no_limit_of_strength_on_its_range():
    mari = {"weapons": ["Rocket Launcher"], "skills": {"big_guns": 100}}
    game = on_map(mari, {"position": [17, 10]}, extra("Near", position=[20, 10]))
    attack(game, hit=50, damage=35, splash=100)
    assert losses(game, "Spy", "Near") == [35, 100]


def test_without_a_map_the_gm_is_asked_who_else_is_caught():
    game = fight(THROWER, {}, extra("Near"), extra("Far"))
    asked = attack(game, hit=50, damage=20, splash=25, in_blast="Near")
    assert not asked.unused_rolls
    assert losses(game, "Spy", "Near", "Far") == [20, 25, 0]
