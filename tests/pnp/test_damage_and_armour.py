"""DT, DR, the pool and ammunition."""

import pytest

from hexfire import HexfireError
from tests.pnp.support import MARI, attack, card, conditions, dice, fight, harm, lost, refused

AMMO = {"ammo_modifiers": True}
TYPES = ("normal", "laser", "fire", "plasma", "electrical", "explosive")


def loaded_with(spy=(), options=AMMO, **row):
    ammo = [{"name": "Test Round", "calibre": "test"} | row]
    return fight({}, spy, gun={"calibre": "test"}, ammo=ammo, options=options)


@pytest.mark.parametrize(
    ("armour", "damage", "expected"),
    [
        ("0/0", 27, 27),
        ("5/0", 6, 1),
        ("5/0", 5, 0),
        ("5/0", 2, 0),
        ("0/1", 30, 29),
        ("0/9", 30, 29),
        ("0/10", 30, 27),
        ("0/11", 30, 27),
        ("0/30", 9, 9),
        ("0/30", 10, 7),
        ("0/30", 19, 16),
        ("0/30", 20, 14),
        ("0/99", 100, 99 - 9 * 9),
        ("0/100", 97, 7),
        ("2 / 90%", 100, 98 - 9 * 9),
        ("immune", 100, 0),
    ],
)
def test_one_hit(armour, damage, expected):
    assert harm(fight({}, {"normal": armour}), damage) == expected


@pytest.mark.parametrize("cell", ["4", "4/101", "-1/10", "lots"])
def test_armour_that_is_not_dt_and_dr_is_refused(cell):
    with pytest.raises(HexfireError, match="DT/DR"):
        fight({}, {"normal": cell})


@pytest.mark.parametrize("kind", TYPES)
def test_each_type_meets_its_own_figures(kind):
    plate = {"name": "Plate"} | {each: f"{dt}/0" for dt, each in enumerate(TYPES)}
    game = fight({}, {"armour": "Plate", "ac": None}, gun={"damage_type": kind}, armour=[plate])
    assert harm(game, 20) == 20 - TYPES.index(kind)
    assert card(game, "Spy")["ac"] == 5


def test_each_type_has_its_own_pool():
    game = fight({"weapons": ["Test Gun", "Laser Pistol"]}, {"normal": "3/40", "laser": "3/40"})
    assert [harm(game, 12), harm(game, 12, weapon="Laser Pistol")] == [9, 9]


def test_a_pool_lasts_through_the_round_and_no_longer():
    game = fight({}, {"normal": "0/40"})
    assert harm(game, 9) == 9
    game.end_turn()
    assert harm(game, 5) == 1
    game.end_turn()
    assert harm(game, 9) == 9


def test_a_pool_follows_a_renamed_attacker():
    game = fight({}, {"normal": "0/40"})
    harm(game, 9)
    game.do("rename", who="Mari", name="Maria")
    assert harm(game, 5, by="Maria") == 1


def test_a_hit_that_bypasses_armour_stays_out_of_the_pool():
    game = fight({}, {"normal": "1/40"})
    attack(game, hit=1, effect=45, damage=4)
    assert [lost(game), harm(game, 10)] == [8, 9]


def test_the_immune_take_nothing_from_a_critical_but_can_be_knocked_down():
    game = fight({}, {"normal": "immune"})
    attack(game, hit=1, effect=95, damage=50, knockdown=10)
    assert (lost(game), conditions(game)) == (0, {"prone"})


def test_a_refund_never_raises_the_dead():
    game = fight({}, {"normal": "0/40", "hp": 9}, options={"pool_refund": True})
    assert [harm(game, 9), harm(game, 1, override=True)] == [9, 0]
    assert conditions(game) == {"dead"}


@pytest.mark.parametrize(("damage", "state"), [(9, set()), (10, {"dead"}), (11, {"dead"})])
def test_death_is_at_0_hit_points(damage, state):
    game = fight({}, {"hp": 10})
    harm(game, damage)
    assert conditions(game) == state


def test_melee_damage_is_added_before_the_percentage():
    game = fight({"weapons": ["Knife"], "attributes": {"st": 9}})
    attack(game, hit=1, effect=10, damage=3)
    assert lost(game) == 10  # 7 at 150%


def test_a_thrown_weapon_adds_no_melee_damage():
    assert harm(fight({"weapons": ["Rock"], "attributes": {"st": 9}}), 3) == 3


def test_damage_below_0_is_0_even_past_armour():
    game = fight({}, {"hp_left": 500}, gun={"damage": "1d6-4"})
    attack(game, hit=1, effect=45, damage=-3)
    assert lost(game) == 500


def test_ammunition_does_nothing_unless_switched_on():
    assert harm(loaded_with({}, {}, damage_multiplier="2", dr_modifier=50), 20) == 20


@pytest.mark.parametrize(
    ("row", "armour", "expected"),
    [
        ({}, "0/20", 25 - 2 * 2),
        ({"damage_multiplier": "2"}, "0/0", 50),
        ({"damage_multiplier": "1/2"}, "0/0", 12),
        ({"damage_multiplier": "1.25"}, "0/0", 31),
        ({"damage_multiplier": "2", "dr_modifier": 25}, "4/35", 46 - 4 * 6),
        ({"dr_modifier": -25}, "0/40", 24 - 2 * 1),
        ({"dr_modifier": -25}, "0/20", 25),
        ({"dr_modifier": 25}, "0/90", 25 - 2 * 10),
    ],
)
def test_ammunition_multiplies_damage_and_shifts_dr(row, armour, expected):
    assert harm(loaded_with({"normal": armour}, **row), 25) == expected


def test_a_multiplier_is_a_number_or_a_fraction():
    with pytest.raises(HexfireError, match="not a multiplier"):
        loaded_with(damage_multiplier="1/0")


def test_ammunition_and_a_critical_round_down_once():
    game = loaded_with(damage_multiplier="1/2")
    attack(game, hit=1, effect=80, damage=7)
    assert lost(game) == 10


def test_a_gun_holds_its_calibres_first_row_and_each_dr_has_its_own_pool():
    game = fight({"weapons": ["10mm Pistol"]}, {"normal": "0/45"}, options=AMMO)
    assert harm(game, 8) == 16 - 7  # JHP: doubled, at DR 70
    refused(game, "does not fit", "reload", ammo="5mm AP")
    game.do("reload", ammo="10mm AP")
    assert harm(game, 12) == 6  # halved, at DR 20


def test_a_calibre_with_no_row_has_no_modifiers():
    assert harm(fight({"weapons": ["Walther PPK"]}, {"normal": "0/20"}, options=AMMO), 16) == 14


def test_a_guns_damage_can_be_a_bonus_to_its_ammunitions():
    ammo = [{"name": "Slug", "calibre": "test", "damage": "1d6"}]
    game = fight(gun={"calibre": "test", "damage": "+4"}, ammo=ammo)
    assert dice(attack(game, hit=50))["damage"] == "1d6+4"
    with pytest.raises(HexfireError, match="ammunition's dice"):
        fight(gun={"damage": "+4"})


def test_a_newcomer_does_not_inherit_a_namesakes_pool():
    game = fight({}, {"normal": "0/40"}, MARI | {"name": "Ian"})
    harm(game, 9)
    game.do("remove", who="Mari")
    game.do("rename", who="Ian", name="Mari")
    assert harm(game, 5) == 5
