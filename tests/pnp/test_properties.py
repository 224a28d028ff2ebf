"""Seeded fights, against the rules worked out another way."""

from random import Random

import pytest

from hexfire import IllegalAction
from tests.pnp.support import MARI, attack, card, chance, fight, harm, lost

PARTS = {None: 0, "torso": 0, "legs": 20, "arms": 30, "groin": 30, "head": 40, "eyes": 50}
DARKNESS = {"none": 0, "partial": 10, "medium": 20, "full": 40}


def by_counting(points, dr):
    """Count the points one at a time, and hand back a tenth of DR at each tenth point."""
    return sum(1 - (dr // 10 if point % 10 == 0 else 0) for point in range(1, points + 1))


@pytest.mark.parametrize("refund", [False, True])
def test_a_rounds_hits_cost_what_their_pool_does(refund):
    random = Random(refund)
    for _ in range(8):
        dt, dr = random.randrange(6), random.randrange(101)
        game = fight({}, {"normal": f"{dt}/{dr}"}, options={"pool_refund": refund})
        pool = dearest = 0
        for _ in range(6):
            damage = random.randint(1, 14)
            harm(game, damage)
            pool += max(0, damage - dt - (dr % 10 > 0))
            dearest = max(dearest, by_counting(pool, dr))
            assert lost(game) == (by_counting(pool, dr) if refund else dearest)


def test_the_chance_is_the_sum_of_its_parts():
    random = Random(2)
    for _ in range(25):
        skill, ac, cover = random.randrange(200), random.randrange(40), random.randrange(100)
        pe, base, multi = random.randint(1, 10), random.randint(-40, 10), random.randrange(20)
        aim, darkness = random.choice(list(PARTS)), random.choice(list(DARKNESS))
        distance = random.randrange(30)
        mari = {"skills": {"small_guns": skill}, "attributes": {"pe": pe}}
        game = fight(mari, {"ac": ac}, gun={"base": base, "multi": multi})
        shot = {"aim": aim, "darkness": darkness, "cover": cover, "range": distance}
        total = skill + base + multi * pe - 4 * distance - ac - DARKNESS[darkness] - cover
        total -= PARTS[aim]
        assert chance(game, **shot) == total
        roll = random.randint(1, 97)
        attack(game, shot, hit=roll)
        assert (lost(game) > 0) == (roll <= min(total, 95))


@pytest.mark.parametrize("seed", range(3))
def test_a_wild_fight_keeps_its_books_and_can_be_undone(seed):
    random = Random(seed)
    arms = ["Test Gun", "Knife", {"name": "Frag Grenade", "count": 3}]
    keys = MARI | {"weapons": arms, "ap": 9, "hp": 400, "critical_chance": 30, "armour": "Robes"}
    names = ["Mari", "Spy", "Ian"]
    cast = [keys | {"name": name, "side": name} for name in names]
    game, states = fight(*cast, seed=seed, range=1), []
    for _ in range(40):
        before = game.show()
        shot = {"target": random.choice([name for name in names if name != before["turn"]])}
        shot |= random.choice([{}, {"aim": "legs"}, {"aim": "arms"}, {"burst": 4}])
        shot |= {"weapon": random.choice(["Test Gun", "Test Gun", "Knife", "Frag Grenade"])}
        try:
            game.do("attack", rolls=random.choice([{}, {}, {"hit": 99}]), **shot)
        except IllegalAction:
            assert game.show() == before
            game.end_turn()
        states.append(before)
        for was in before["combatants"]:
            now = card(game, was["name"])
            assert now["hp"] <= was["hp"]
            assert (now["hp"] <= 0) == ("dead" in now["conditions"])
            assert 0 <= now["ap"] <= 9
            assert 0 <= now["weapons"][0]["loaded"] <= was["weapons"][0]["loaded"]
    assert any(lost(game, name) for name in names)
    for before in reversed(states):
        game.undo()
        assert game.show() == before
