"""The rulebook's worked examples, and ours."""

import pytest

from tests.foe.support import (
    ann,
    armed,
    bob,
    conditions,
    dealt,
    hidden,
    needed,
    number,
    shoot,
    start,
    table,
    target,
    weapon,
    wounds,
)


@pytest.mark.parametrize(
    ("model", "rank", "step"),
    [("10mm Pistol", 75, 3), ("Assault Rifle", 75, 3), ("Assault Rifle", 80, 4)],
)
def test_repair_with_a_perfect_donor(model, rank, step):
    fight = start(ann(repair=rank, weapons=[{"name": model, "dice": 1}, model]))
    fight.do("repair", who="Ann", weapon=model, donor=f"{model} 2")
    assert weapon(fight)["dice"] == step


def test_rank_30_and_attribute_6():
    assert target(shoot(armed("10mm Pistol", small_guns=30, agi=6))) == 60


@pytest.mark.parametrize(("feet", "needs"), [(100, 60), (120, 40)])
def test_minigun_at_range(feet, needs):
    assert target(shoot(armed("Minigun", big_guns=55), range=feet)) == needs


@pytest.mark.parametrize(
    ("model", "how", "total"),
    [
        (".22 Pistol", "multiply", 90),
        (".357 Magnum Revolver", "multiply", 60),
        (".357 Magnum Revolver", "add", 70),
    ],
)
def test_critical_to_the_head(model, how, total):
    fight = armed(model, options={"multipliers": how})
    shoot(fight, 1, 15, aim="head")
    assert wounds(fight) == {"head": total // 10}


@pytest.mark.parametrize(("roll", "suffered"), [(55, {"torso": 2}), (56, {})])
def test_a_quarter_concealed(roll, suffered):
    fight = start()
    assert target(shoot(fight, roll, 15, concealment=25)) == 55
    assert wounds(fight) == suffered


@pytest.mark.parametrize(("roll", "count"), [(55, 2), (56, 1), (80, 1), (81, 0)])
def test_behind_a_plank_door(roll, count):
    fight = start()
    shoot(fight, roll, 15, cover="Plank Door", concealment=25)
    assert wounds(fight).get("torso", 0) == count


@pytest.mark.parametrize(
    ("model", "rounds"),
    [
        ("10mm Pistol", 24),
        ("Brush Gun", 12),
        ("Anti-Machine Rifle", 8),
        ("Single Shotgun", 4),
        ("Gauss Rifle", 2),
    ],
)
def test_rounds_per_step(model, rounds):
    assert number(r"(\d+) rounds to", table(armed(model), "Weapons")[0]["State"]) == rounds


@pytest.mark.parametrize(
    ("model", "past", "count"),
    [("10mm Pistol", 34, 3), ("Cowpony Repeater", 24, 2), ("Lever Action Rifle", 74, 7)],
)
def test_sneak_attack(model, past, count):
    fight = hidden(armed(model, bob(armour=["Leather Barding"])))
    assert dealt(shoot(fight, 50, 15)) == past
    assert wounds(fight) == {"torso": count}


def test_staying_hidden_gets_harder():
    sneak = ann(sneak=75, melee=55, weapons=["10mm Pistol", "Zebra Spear"])
    fight = hidden(start(sneak, bob(), bob("Cy")))
    assert needed(shoot(fight, rolls={"sneak": 50})) == 50
    assert needed(shoot(fight, target="Cy", weapon="Zebra Spear", rolls={"sneak": 25})) == 25
    assert "sneaking" in conditions(fight, "Ann")


def test_shots_at_a_weapon():
    fight = start(ann(), bob(weapons=["10mm Pistol"]))
    shoot(fight, 6, 24, aim="weapon")
    assert weapon(fight, "Bob")["dice"] == 2
    shoot(fight, 6, 15, aim="weapon")
    assert weapon(fight, "Bob")["status"] == "scrap"


@pytest.mark.parametrize(("parts", "step"), [("ceiling", 3), ("add", 4)])
def test_repair_with_a_worn_donor(parts, step):
    weapons = [{"name": "Minigun", "dice": 1}, {"name": "Minigun", "dice": 2}]
    fight = start(ann(repair=100, weapons=weapons), options={"repair_parts": parts})
    fight.do("repair", who="Ann", weapon="Minigun", donor="Minigun 2")
    assert weapon(fight)["dice"] == step


@pytest.mark.parametrize(("options", "dt"), [({}, 50), ({"body_cover_dt": 0}, 32)])
def test_behind_a_body(options, dt):
    shield = bob("Cy", armour=["Stable Security Armor"])
    fight = armed("Brush Gun", bob(), shield, options=options)
    assert dealt(shoot(fight, 80, 65, behind=["Cy"])) == 70 - dt
