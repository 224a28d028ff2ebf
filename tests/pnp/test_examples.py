"""The worked examples of the rules."""

import pytest

from tests.pnp.support import MARI, attack, fight, harm, lost


@pytest.mark.parametrize(
    ("gun", "ac", "shot", "chance", "working"),
    [
        ("Assault Rifle", 0, {"range": 8}, 95, ["(118 before", "+80 weapon bonus [core]"]),
        ("Hunting Rifle", 0, {"range": 15}, 95, ["(96 before", "+62 marksman", "-36 range 15"]),
        ("Hunting Rifle", 8, {"range": 11, "aim": "legs"}, 84, ["Chance 84:", "-8 AC [core]"]),
        ("Scoped Hunting Rifle", 0, {"range": 7}, 12, ["Chance 12:", "-30 scope too close"]),
        ("Scoped Hunting Rifle", 0, {"range": 8}, 95, ["(136 before"]),
    ],
)
def test_chance_to_hit(gun, ac, shot, chance, working):
    game = fight({"weapons": [gun]}, {"ac": ac})
    result = attack(game, shot, hit=chance + 1)
    assert lost(game) == 0
    assert [part for part in working if part not in str(result)] == []
    attack(game, shot, hit=chance, damage=10, **({"effect": 1} if chance <= 5 else {}))
    assert lost(game) == 10


@pytest.mark.parametrize(
    ("gun", "bullets", "modifier", "needed"),
    [
        ("Assault Rifle", 5, -86, 7),  # 70 + 80 - 86 = 64
        ("Assault Rifle", 6, -86, 6),
        ("M60", 10, 49, 7),  # Big Guns 10 + 45 - 40 for ST 5 + 49 = 64
    ],
)
def test_burst_at_a_chance_of_64(gun, bullets, modifier, needed):
    game = fight({"weapons": [gun]})
    faces = [needed] + [needed + 1] * (bullets - 1)
    result = attack(game, {"burst": bullets, "modifier": modifier}, bullets=faces, critical=50)
    assert "Chance 64:" in str(result)
    assert f"1 of {bullets} hit" in str(result)


def test_dt_4_dr_35_counts_as_5_and_30():
    assert harm(fight({}, {"normal": "4/35"}), 27) == 16


def test_one_attackers_hits_share_a_pool():
    game = fight({}, {"normal": "4/35"})
    assert [harm(game, 12), harm(game, 12)] == [7, 4]


def test_two_attackers_have_a_pool_each():
    game = fight({}, {"normal": "4/35"}, MARI | {"name": "Ian"})
    assert [harm(game, 12), harm(game, 12, by="Ian")] == [7, 7]


@pytest.mark.parametrize(
    ("options", "losses"), [({}, [9, 0, 2]), ({"pool_refund": True}, [9, -3, 5])]
)
def test_a_pools_cost_can_fall(options, losses):
    game = fight({}, {"normal": "0/40"}, options=options)
    assert [harm(game, damage) for damage in (9, 1, 5)] == losses


def test_effect_roll_110_with_the_extra_check_failed():
    game = fight({}, {"normal": "20/90"})
    attack(game, {"effect_modifier": 10}, hit=1, effect=100, damage=11, extra=7)
    assert lost(game) == 49
