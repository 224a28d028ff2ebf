"""Ann acts first and Bob second, 10 ft apart. Attributes are 5 and a wound takes 10 damage.

Ann's Small Guns 55 makes a base of 80 and adds 5 to damage. Bob's END 30 keeps him whole.
"""

import re

import pytest
from hypothesis import Phase, settings

from hexfire import Fight, HexfireError

LEGS = ("left_foreleg", "right_foreleg", "left_hindleg", "right_hindleg")


def cases(count):
    """Failures are not shrunk, which keeps scripts/mutate.py quick."""
    return settings(max_examples=count, phases=[Phase.generate])


def ann(**keys):
    usual = {"name": "Ann", "side": "party", "initiative": 1, "weapons": ["10mm Pistol"]}
    return usual | {"small_guns": 55} | keys


def bob(name="Bob", **keys):
    return {"name": name, "side": "raiders", "initiative": 50, "end": 30} | keys


def start(*combatants, seed=1, **keys):
    encounter = {"rules": "foe", "range": 10, "combatant": list(combatants or (ann(), bob()))}
    return Fight.new(encounter | keys, seed=seed)


def armed(weapon, *others, options=None, **keys):
    """Ann has this weapon in hand, and Bob is there unless others are given."""
    return start(ann(weapons=[weapon], **keys), *(others or [bob()]), options=options or {})


def on_map(rows, *combatants, **keys):
    legend = {"o": {"cover": "Water Barrel"}, "b": {"cover": "Bushes"}}
    return start(*combatants, map={"rows": rows, "legend": legend}, **keys)


def shoot(fight, hit=6, damage=None, *, who="Ann", target="Bob", rolls=None, **keys):
    """An attack that turn order and cost do not stand in the way of."""
    given = {"hit": hit} | ({"damage": damage} if damage else {}) | (rolls or {})
    return fight.attack(who, target, rolls=given, **{"force": True} | keys)


def card(fight, name="Ann"):
    return next(who for who in fight.show()["combatants"] if who["name"] == name)


def wounds(fight, name="Bob"):
    return {part: count for part, count in card(fight, name)["wounds"].items() if count}


def conditions(fight, name="Bob"):
    return card(fight, name)["conditions"]


def weapon(fight, name="Ann", index=0):
    return card(fight, name)["weapons"][index]


def table(fight, title, name="Ann"):
    """A table of the sheet, as a dict for each row."""
    found = next(t for t in fight.sheet(name)["tables"] if t["title"].startswith(title))
    return [dict(zip(found["columns"], row, strict=True)) for row in found["rows"]]


def figures(fight, name="Ann"):
    return table(fight, "Figures", name)[0]


def number(pattern, result):
    found = re.search(pattern, str(result))
    assert found, f"No {pattern} in:\n{result}"
    return int(found[1])


def target(result):
    """What an attack had to roll at or under."""
    return number(r"Target (-?\d+)", result)


def needed(result):
    """What the first roll that is not an attack had to be at or under."""
    return number(r"d100 \d+ against (-?\d+)", result)


def dealt(result):
    """The damage that got past armour, on the last part struck."""
    found = re.findall(r"(\d+|Nothing) reaches", str(result))
    return int(found[-1].replace("Nothing", "0"))


def dice(result, name):
    return [roll.die for roll in result.dice if roll.name == name]


def refused(words):
    return pytest.raises(HexfireError, match=words)


def next_round(fight):
    now = fight.show()["round"]
    while fight.show()["round"] == now:
        fight.end_turn()


def hidden(fight, who="Ann", sneak=6, perception=95, **keys):
    """They hide at no cost, and unless told otherwise nobody notices."""
    rolls = {"sneak": sneak, "perception": [perception] * 5}
    fight.do("hide", who=who, free=True, rolls=rolls, **keys)
    return fight
