"""Derived figures, templates, and the sheet."""

import pytest

from hexfire import Fight, HexfireError
from tests.pnp.support import attack, card, conditions, dice, fight, lost, spent, table

SKILLS = ("Small Guns", "Big Guns", "Energy Weapons", "Unarmed", "Melee", "Throwing")


def alone(**keys):
    return Fight.new({"rules": "pnp", "combatant": [{"name": "Mari"} | keys]})


def figures(game):
    return table(game, "Figures")[0]


def test_an_attribute_not_given_is_5():
    game = alone()
    assert table(game, "Attributes") == [
        dict.fromkeys(("ST", "PE", "EN", "CH", "IN", "AG", "LK"), 5)
    ]
    assert list(figures(game).values()) == [1, "30/30", 7, 5, 10, "5%", 1]


def test_derived_figures():
    game = alone(attributes={"st": 9, "pe": 6, "en": 7, "ag": 9, "lk": 3}, level=4, armour="Robes")
    assert figures(game) == {
        "Level": 4,
        "HP": "56/56",  # 15 + 9 + 14 + 3 x (3 + 3)
        "AP": 9,
        "AC": 14,
        "Sequence": 12,
        "Critical": "3%",
        "Melee damage": 4,
    }


def test_skills_not_given():
    game = alone(attributes={"st": 3, "ag": 7})
    assert table(game, "Skills") == [dict(zip(SKILLS, (33, 14, 14, 50, 40, 28), strict=True))]


def test_any_figure_can_be_given_even_as_0():
    given = {"ap": 0, "ac": 0, "sequence": 0, "critical_chance": 0, "melee_damage": 0}
    game = alone(hp=7, armour="Robes", critical_bonus=20, skills={"melee": 0}, **given)
    assert list(figures(game).values()) == [1, "7/7", 0, 0, 0, "0%", 0, "+20"]
    assert table(game, "Skills")[0]["Melee"] == 0


@pytest.mark.parametrize("value", [0, 11])
def test_attributes_run_from_1_to_10(value):
    with pytest.raises(HexfireError, match="pe"):
        alone(attributes={"pe": value})


@pytest.mark.parametrize(("left", "hp", "dead"), [(0, 0, True), (1, 1, False), (99, 30, False)])
def test_starting_hurt(left, hp, dead):
    mari = card(alone(hp_left=left), "Mari")
    assert (mari["hp"], "dead" in mari["conditions"]) == (hp, dead)


@pytest.mark.parametrize(("left", "word"), [(10, "unhurt"), (6, "hurt"), (1, "near death")])
def test_rough_health(left, word):
    assert card(alone(hp=10, hp_left=left), "Mari")["health"] == word


def test_one_hit_point_of_one_is_unhurt():
    assert card(alone(hp=1), "Mari")["health"] == "unhurt"


def test_a_template_keeps_its_printed_figures_under_other_keys():
    game = alone(template="Raider", hp=12, attributes={"ag": 2})
    assert list(figures(game).values()) == [1, "12/12", 9, 23, 12, "5%", 1]
    assert card(game, "Mari")["holding"] == "10mm Pistol"


def test_armour_given_to_a_template_replaces_what_its_figures_include():
    game = alone(template="Raider", armour="Robes")
    assert figures(game)["AC"] == 8 + 5
    assert table(game, "DT/DR")[0]["Normal"] == "0/20"


def test_a_creatures_own_attack_rolls_1_to_2_plus_md_and_adds_nothing():
    game = fight({"template": "Mole Rat", "weapons": None, "attributes": {"st": 1}}, range=1)
    result = attack(game, hit=50, damage=9)
    assert (dice(result)["damage"], lost(game), spent(game)) == ("1-9", 9, 3)
    assert "(100 before" in str(result)
    assert table(game, "Weapons")[0]["Range"] == "1"
    game.do("set", who="Mari", figures={"melee_damage": 1})
    assert dice(attack(game, hit=50))["damage"] == "1-3"


@pytest.mark.parametrize(
    ("carried", "cells"),
    [
        ("Assault Rifle", ["150", "45", "8-16", "5, 6 (burst of 8)", "in hand, 24/24"]),
        ("Hunting Rifle", ["132", "40 (first 6 free)", "8-20", "5", "in hand, 10/10"]),
        (
            {"name": "Hunting Rifle", "scope": True, "loaded": 3, "spare": 4},
            ["136 (40 within 7)", "40 (first 11 free)", "8-20", "5", "in hand, 3/10 +4, scope"],
        ),
        ("M60", ["15", "35", "18-26", "6 (burst of 10)", "in hand, 50/50"]),  # 10 + 45 - 40
        ("Knife", ["40", "1", "1-6 +1", "3", "in hand"]),
        ("Frag Grenade", ["60", "15", "20-35 explosive, blast 2", "4", "in hand, 1 left"]),
        ("Test Gun", ["70", "any", "1-100", "4, 6 (burst of 10)", "in hand, 50/50"]),
    ],
)
def test_the_sheet_gives_each_weapons_modified_skill(carried, cells):
    [line] = table(fight({"weapons": [carried]}), "Weapons")
    assert list(line.values())[1:] == cells


def test_a_weapons_state_begins_with_its_rounds():
    game = fight({"weapons": [{"name": "Test Gun", "jammed": True, "broken": True}]})
    assert table(game, "Weapons")[0]["State"] == "in hand, 50/50, jammed, broken"


def test_the_modified_skill_follows_perception():
    game = fight({"weapons": ["Assault Rifle"]})
    game.do("set", who="Mari", figures={"pe": 4})
    assert table(game, "Weapons")[0]["Modified skill"] == "102"
    game.do("condition", who="Mari", name="blind")
    assert table(game, "Weapons")[0]["Modified skill"] == "54"
    assert table(game, "Attributes")[0]["PE"] == 1


def test_the_sheet_gives_armour_as_printed_and_as_it_counts():
    printed, counted = table(alone(normal="4/35", fire="immune", laser="2/40"), "DT/DR")
    kinds = ("Normal", "Fire", "Laser", "Plasma")
    assert [printed[kind] for kind in kinds] == ["4/35", "immune", "2/40", "0/0"]
    assert [counted[kind] for kind in kinds] == ["5/30", "immune", "2/40", "0/0"]


def test_survivors_carry_their_injuries_into_the_next_fight():
    game = fight({"hp_left": 9, "conditions": ["crippled left leg"], "normal": "0/40"})
    game.do("spend", ap=1)
    game.end_turn()
    game.do("condition", who="Mari", name="unconscious")
    later = game.next(
        {"rules": "pnp", "combatant": [{"name": "Quick", "side": "foes", "sequence": 99}]}
    )
    assert conditions(later, "Mari") == {"crippled left leg"}
    assert [card(later, "Mari")[key] for key in ("hp", "ap", "ac")] == [9, 30, 0]
