"""Small fights for the tests, through the public API alone."""

import re

import pytest

from hexfire import Fight, HexfireError

# The house rules' own shooter. She acts first, and has AP for any one attack.
MARI = {
    "name": "Mari",
    "side": "party",
    "attributes": {"pe": 7},
    "skills": {"small_guns": 70},
    "weapons": ["Test Gun"],
    "hp": 500,
    "ap": 30,
    "ac": 0,
    "sequence": 50,
}
SPY = {"name": "Spy", "side": "foes", "hp": 1000, "ac": 0, "sequence": 40}

# With no bonus, no limit of range and any damage up to 100, it gets in the way of no rule.
TEST_GUN = {
    "name": "Test Gun",
    "damage": "1-100",
    "ap": 4,
    "ap_burst": 6,
    "burst": 10,
    "magazine": 50,
}


def fight(mari=(), spy=(), *others, gun=(), seed=1, range=0, **keys):
    """Mari against a spy, each with these keys changed. A key set to None is left out."""
    everybody = [MARI | dict(mari), SPY | dict(spy), *others]
    encounter = {
        "rules": "pnp",
        "range": range,
        "combatant": [_given(each) for each in everybody],
        "weapon": [_given(TEST_GUN | dict(gun))],
    }
    return Fight.new(_given(encounter | keys), seed=seed)


def on_map(mari=(), spy=(), *others, ground=(), **keys):
    """Mari at 0,10 and the spy at 8,10, eight hexes along a row."""
    mari, spy = {"position": [0, 10]} | dict(mari), {"position": [8, 10]} | dict(spy)
    return fight(mari, spy, *others, map={"width": 21, "height": 21} | dict(ground), **keys)


def row(symbols, **legend):
    """A map whose row 10 begins with these symbols."""
    return {"rows": ["."] * 10 + [symbols], "legend": legend}


def extra(name, **keys):
    return SPY | {"name": name, "sequence": 1} | keys


def attack(game, fields=(), by="Mari", at="Spy", **rolls):
    """An attack that must use every roll that it is given."""
    result = game.attack(by, at, rolls=rolls, **dict(fields))
    assert result.unused_rolls == {}
    return result


def harm(game, damage, by="Mari", **fields):
    """What an ordinary hit takes from the spy."""
    before = card(game, "Spy")["hp"]
    attack(game, fields | {"force": True, "modifier": 200}, by, hit=50, damage=damage)
    return before - card(game, "Spy")["hp"]


def chance(game, by="Mari", at="Spy", **fields):
    """The chance before the cap, as the working of a miss states it."""
    result = attack(game, fields | {"force": True}, by, at, hit=97)
    capped, uncapped = re.search(r"Chance (\d+)(?: \((-?\d+) before)?", str(result)).groups()
    return int(uncapped or capped)


def card(game, name):
    return next(each for each in game.show()["combatants"] if each["name"] == name)


def lost(game, name="Spy"):
    return card(game, name)["max_hp"] - card(game, name)["hp"]


def conditions(game, name="Spy"):
    return set(card(game, name)["conditions"])


def weapon(game, name="Mari"):
    return card(game, name)["weapons"][0]


def spent(game, name="Mari"):
    return card(game, name)["max_ap"] - card(game, name)["ap"]


def dice(result):
    """The die of each roll, by the roll's name."""
    return {roll.name: roll.die for roll in result.dice}


def table(game, title, name="Mari"):
    """The rows of one table of a sheet."""
    found = next(each for each in game.sheet(name)["tables"] if title in each["title"])
    return [dict(zip(found["columns"], cells, strict=True)) for cells in found["rows"]]


def refused(game, reason, verb="attack", /, **fields):
    """The command is refused for this reason, and costs nothing."""
    before = game.show()
    with pytest.raises(HexfireError, match=reason):
        game.do(verb, **({"target": "Spy"} if verb == "attack" else {}) | fields)
    assert game.show() == before


def _given(keys):
    return {key: value for key, value in keys.items() if value is not None}
