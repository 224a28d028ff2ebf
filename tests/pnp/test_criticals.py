"""When a hit is critical, and every row of the table."""

import pytest

from tests.pnp.support import attack, card, conditions, dice, fight, lost

# Lowest roll, highest roll, damage %, bypass, and the checks: down, out, extra and its %.
TABLE = [
    (-40, 0, 150, False, None, None, None),
    (1, 7, 150, False, +1, None, None),
    (8, 15, 150, True, None, None, None),
    (16, 20, 150, False, None, +3, None),
    (21, 25, 150, True, +3, None, None),
    (26, 30, 150, True, None, +1, None),
    (31, 40, 200, False, 0, None, None),
    (41, 50, 200, True, None, None, None),
    (51, 60, 200, False, None, +1, None),
    (61, 65, 200, True, 0, None, None),
    (66, 70, 200, True, None, +1, None),
    (71, 76, 300, False, -3, None, None),
    (77, 83, 300, True, None, None, None),
    (84, 90, 300, False, None, -1, None),
    (91, 95, 300, True, -3, None, None),
    (96, 100, 300, True, None, -1, None),
    (101, 130, 300, True, -3, -1, (+1, 150)),
    (131, 160, 300, True, -5, -3, (0, 200)),
    (161, 190, 300, True, -5, -5, (-3, 300)),
    (191, 400, 300, True, -5, -5, (-5, 300)),
]
SURE = {"skills": {"small_guns": 200}}


@pytest.mark.parametrize("row", TABLE, ids=lambda row: f"{row[0]}-{row[1]}")
@pytest.mark.parametrize("end", [min, max])
@pytest.mark.parametrize("fails", [False, True], ids=["just passed", "just failed"])
def test_table(row, end, fails):
    """Each check is rolled at its very edge. At EN 6, every edge is a face of the d10."""
    lowest, highest, percent, bypass, down, out, extra = row
    game = fight({}, {"attributes": {"en": 6}, "normal": "7/0"})
    checks = {"knockdown": down, "knockout": out, "extra": extra and extra[0]}
    rolls = {name: 6 + shift + fails for name, shift in checks.items() if shift is not None}
    shot = {"effect_modifier": end(lowest, highest) - 50}
    result = attack(game, shot, hit=1, effect=50, damage=100, **rolls)
    assert checks.keys() & dice(result).keys() == rolls.keys()
    assert lost(game) == percent + (extra[1] if extra and fails else 0) - (0 if bypass else 7)
    suffered = {"prone": down, "unconscious": out}
    assert conditions(game) == {word for word, at in suffered.items() if fails and at is not None}


@pytest.mark.parametrize(
    ("aim", "bonus"),
    [
        (None, 0),
        ("torso", 0),
        ("arms", 10),
        ("legs", 20),
        ("groin", 20),
        ("head", 25),
        ("eyes", 30),
    ],
)
def test_critical_chance(aim, bonus):
    game = fight(SURE | {"attributes": {"lk": 3}})
    assert "effect" not in dice(attack(game, {"aim": aim}, hit=4 + bonus))
    assert "effect" in dice(attack(game, {"aim": aim}, hit=3 + bonus))


def test_a_miss_is_never_critical():
    game = fight({"critical_chance": 100})
    assert list(dice(attack(game, hit=71))) == ["hit"]


@pytest.mark.parametrize(
    ("bonus", "shot", "added"),
    [
        (0, {}, 0),
        (20, {}, 20),
        (-30, {}, -30),
        (0, {"aim": "torso"}, 0),
        (0, {"aim": "groin"}, 30),
        (20, {"aim": "head", "effect_modifier": -25}, 35),
    ],
)
def test_what_is_added_to_the_effect_roll(bonus, shot, added):
    game = fight(SURE | {"critical_bonus": bonus})
    attack(game, shot, hit=1, effect=40 - added, damage=10, knockdown=10)
    assert (lost(game), conditions(game)) == (20, {"prone"})
    assert "knockdown" not in dice(attack(game, shot, hit=1, effect=41 - added))


def test_each_check_is_its_own_roll():
    game = fight()
    attack(
        game,
        {"effect_modifier": 10},
        hit=1,
        effect=100,
        damage=10,
        extra=1,
        knockdown=0,
        knockout=1,
    )
    assert (lost(game), conditions(game)) == (30, {"prone"})


@pytest.mark.parametrize(
    ("aim", "first", "second"),
    [
        ("arms", {"crippled left arm"}, {"crippled right arm"}),
        ("legs", {"crippled left leg"}, {"crippled right leg"}),
        ("eyes", {"blind"}, set()),
        ("head", set(), set()),
        ("groin", set(), set()),
        ("torso", set(), set()),
    ],
)
def test_a_critical_called_shot_maims(aim, first, second):
    game, shot = fight(SURE), {"aim": aim, "effect_modifier": -200}
    attack(game, shot, hit=60)
    assert conditions(game) == set()
    for expected in (first, first | second, first | second):
        attack(game, shot, hit=1)
        assert conditions(game) == expected


def test_the_dead_make_no_checks():
    game = fight({}, {"hp": 5})
    assert "knockdown" not in dice(attack(game, {"aim": "legs"}, hit=1, effect=15, damage=5))
    assert conditions(game) == {"dead"}


def knock_out(game, turns):
    return attack(game, hit=1, effect=55, damage=1, knockout=10, unconscious=turns)


def turns_lost(game):
    for count in range(6):
        game.end_turn()
        if game.show()["turn"] == "Spy":
            return count


@pytest.mark.parametrize("turns", [1, 4])
def test_a_knockout_lasts_1d4_of_their_turns_and_leaves_them_prone(turns):
    game = fight()
    assert dice(knock_out(game, turns))["unconscious"] == "1d4"
    assert turns_lost(game) == turns
    assert (conditions(game), card(game, "Spy")["ac"]) == ({"prone"}, 0)


@pytest.mark.parametrize("turns", [(3, 1), (1, 3)])
def test_of_two_knockouts_the_longer_holds(turns):
    game = fight()
    for each in turns:
        knock_out(game, each)
    assert turns_lost(game) == 3
