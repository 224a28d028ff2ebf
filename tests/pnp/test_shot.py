"""What an attack costs and uses up, when it is refused, and the GM's override."""

import pytest

from tests.pnp.support import attack, card, chance, dice, fight, lost, refused, spent, weapon

SINGLE = {"burst": None, "ap_burst": None}
ARM, ARMS = ["crippled left arm"], ["crippled left arm", "crippled right arm"]


@pytest.mark.parametrize(
    ("gun", "shot", "cost", "rounds"),
    [
        ({}, {}, 4, 1),
        ({}, {"aim": "torso"}, 5, 1),
        ({}, {"burst": 3}, 6, 3),
        ({"ap": None}, {}, 6, 10),
        ({"ap": None} | SINGLE, {}, 5, 1),
        ({"ap": None, "skill": "melee"} | SINGLE, {}, 3, 1),
        ({"ap_burst": None}, {"burst": 2}, 5, 2),
    ],
)
def test_cost_and_rounds(gun, shot, cost, rounds):
    game = fight(gun=gun)
    game.attack("Mari", "Spy", rolls={"hit": 97, "critical": 50}, **shot)
    assert (spent(game), weapon(game)["loaded"]) == (cost, 50 - rounds)


def test_a_weapon_not_in_hand_costs_the_change_once():
    game = fight({"weapons": ["Knife", "Test Gun"]})
    attack(game, {"weapon": "Test Gun"}, hit=97)
    assert (spent(game), card(game, "Mari")["holding"]) == (3 + 4, "Test Gun")
    attack(game, hit=97)
    assert spent(game) == 3 + 4 + 4


@pytest.mark.parametrize(("carried", "shot"), [([], {}), (["Test Gun"], {"weapon": "punch"})])
def test_everybody_can_punch(carried, shot):
    game = fight({"weapons": carried, "attributes": {"st": 8}}, range=None)
    result = attack(game, shot, hit=56, damage=2)  # Unarmed 30 + 2 x (5 + 8)
    assert (dice(result)["damage"], lost(game), spent(game)) == ("1-2", 2 + 3, 3)
    assert card(game, "Mari")["holding"] == next(iter(carried), None)


@pytest.mark.parametrize(
    ("mari", "gun", "reach"),
    [
        ({}, {"range": 12}, 12),
        ({}, {"skill": "melee"} | SINGLE, 1),
        ({"weapons": ["Spear"]}, {}, 2),
        ({"weapons": ["Rock"], "attributes": {"st": 4}}, {}, 12),
        ({"weapons": ["Rock"], "attributes": {"st": 9}}, {}, 15),
        ({}, {"skill": "throwing"} | SINGLE, 15),
    ],
)
def test_reach(mari, gun, reach):
    game = fight(mari, gun=gun)
    refused(game, f"reaches {reach}", range=reach + 1)
    assert "Miss" in str(attack(game, {"range": reach}, hit=97))


def test_a_distance_must_be_given_once_and_is_then_remembered():
    game = fight({}, {"weapons": ["Test Gun"], "skills": {"small_guns": 70}}, range=None)
    refused(game, "How far")
    assert [chance(game, range=5), chance(game), chance(game, "Spy", "Mari")] == [50] * 3


def test_a_thrown_weapon_is_counted_and_is_1_unless_given():
    game = fight({"weapons": ["Rock", {"name": "Throwing Knife", "count": 3}]})
    attack(game, hit=97)
    refused(game, "no Rock left")
    attack(game, {"override": True}, hit=97)
    attack(game, {"weapon": "Throwing Knife"}, hit=97)
    assert [each["count"] for each in card(game, "Mari")["weapons"]] == [0, 2]


def test_the_last_round_can_be_fired():
    game = fight({"weapons": [{"name": "Test Gun", "loaded": 1}]})
    attack(game, hit=97)
    refused(game, "empty")
    attack(game, {"override": True}, hit=97)
    assert weapon(game)["loaded"] == 0


@pytest.mark.parametrize(
    ("arms", "carried"),
    [(ARM, "10mm Pistol"), (ARM, "Test Gun"), (ARMS, "Punch"), (["blind"], "Shotgun")],
)
def test_what_crippled_arms_allow(arms, carried):
    assert "Miss" in str(attack(fight({"conditions": arms, "weapons": [carried]}), hit=97))


@pytest.mark.parametrize(
    ("mari", "spy", "gun", "shot", "why"),
    [
        ({}, {}, {"range": 3}, {"range": 4}, "reaches 3"),
        ({}, {}, {}, {"cover": 100}, "wholly behind cover"),
        ({}, {}, {}, {"burst": 3, "aim": "head"}, "burst cannot be a called shot"),
        ({}, {}, {"ap": None}, {"aim": "head"}, "burst cannot be a called shot"),
        ({}, {}, {"blast": 1} | SINGLE, {"aim": "head"}, "blast cannot be a called shot"),
        ({}, {}, SINGLE, {"burst": 3}, "cannot fire bursts"),
        ({"weapons": [{"name": "Test Gun", "loaded": 0}]}, {}, {}, {}, "empty"),
        ({"weapons": [{"name": "Test Gun", "jammed": True}]}, {}, {}, {}, "jammed"),
        ({"weapons": [{"name": "Test Gun", "broken": True}]}, {}, {}, {}, "broken"),
        ({"weapons": [{"name": "Knife", "dropped": True}]}, {}, {}, {"weapon": "Knife"}, "ground"),
        ({"conditions": ARM}, {}, {"hands": 2}, {}, "a crippled arm"),
        ({"conditions": ["crippled right arm"]}, {}, {"hands": 2}, {}, "a crippled arm"),
        ({"conditions": ARMS}, {}, {}, {}, "both arms"),
        ({"conditions": ARMS}, {}, {"hands": 0}, {}, "both arms"),
        ({"conditions": ["unconscious"]}, {}, {}, {"who": "Mari"}, "cannot act"),
        ({}, {"conditions": ["dead"]}, {}, {}, "is dead"),
        ({"ap": 3}, {}, {}, {}, "takes 4 AP"),
        ({"sequence": 1}, {}, {}, {"who": "Mari"}, "Spy's turn"),
    ],
)
def test_each_refusal_can_be_overridden_and_the_log_says_so(mari, spy, gun, shot, why):
    game = fight(mari, spy, gun=gun)
    refused(game, why, **shot)
    rolls = {"hit": 90, "critical": 90, "bullets": 9}
    game.do("attack", target="Spy", override=True, modifier=300, rolls=rolls, **shot)
    assert lost(game) > 0
    assert any(why in line and "[GM]" in line for line in game.log()[-1].lines)


def test_force_sets_aside_only_turn_order_and_cost():
    game = fight({"ap": 3}, {"weapons": ["Test Gun"]}, gun={"range": 5})
    attack(game, {"force": True}, hit=97)
    attack(game, {"force": True}, "Spy", "Mari", hit=97)
    assert (spent(game), spent(game, "Spy"), game.show()["turn"]) == (0, 0, "Mari")
    refused(game, "reaches 5", range=6, force=True)


def test_not_even_the_gm_gets_a_burst_from_a_knife():
    refused(fight({"weapons": ["Knife"]}), "not a gun", burst=2, override=True)


def test_amending_keeps_the_dice():
    game = fight()
    attack(game, hit=55, damage=9)
    game.amend(darkness="medium")
    assert (lost(game), spent(game)) == (0, 4)
    game.amend(darkness="partial", rolls={"damage": 9})
    assert (lost(game), spent(game), weapon(game)["loaded"]) == (9, 4, 49)


def test_real_dice_are_asked_of_whoever_rolls_them():
    game = fight(real_dice=True)
    result, asked = game.attack("Mari", "Spy", effect_modifier=10, pause=True), []
    for answer in (1, 100, 7, 11, 10, 10, 2):
        asked.append((result.question.name, result.question.who))
        result = game.answer(answer)
    assert asked == [
        ("hit", "Mari"),
        ("effect", "Mari"),
        ("extra", "Spy"),
        ("damage", "Mari"),
        ("knockdown", "Spy"),
        ("knockout", "Spy"),
        ("unconscious", "Spy"),
    ]
    assert lost(game) == 49
