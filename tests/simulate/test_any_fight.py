"""Whatever the fight, tactics act legally, and the simulator's short cuts change nothing."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfire import rules as games
from hexfire.dice.sources import Seeded
from hexfire.fight import records
from hexfire.fight.scene import Scene
from hexfire.files import encounter
from hexfire.simulate.copies import copier
from tests.simulate.support import BUNDLED, play_turn, scene_of

_CONDITIONS = {
    "pnp": ["prone", "blind", "crippled left arm", "crippled left leg", "crippled right leg"],
    "foe": ["prone"],
}
_LEGEND = {
    "pnp": {"o": {"cover": 50}, "d": {"darkness": "full"}},
    "foe": {"o": {"cover": "Bushes"}, "d": {"cover": "Steel Door"}},
}


@st.composite
def weapons(draw, game):
    rows = games.load(game).catalogue.rows("weapon")
    row = draw(st.sampled_from(rows))
    weapon = {"name": row.name}
    if row.magazine:
        weapon["loaded"] = draw(st.integers(0, row.magazine))
        weapon["spare"] = draw(st.sampled_from([None, 0, 3]))
        weapon["jammed"] = draw(st.sampled_from([False, False, True]))
    return {key: value for key, value in weapon.items() if value is not None}


@st.composite
def combatants(draw, game, name, side):
    who = {
        "name": name,
        "side": side,
        "weapons": draw(st.lists(weapons(game), max_size=3)),
        "approach": draw(st.sampled_from(["auto", "close", "keep", "hold"])),
        "focus": draw(st.sampled_from(["nearest", "weakest"])),
        "flee_below": draw(st.sampled_from([0, 0, 50])),
        "ambush": draw(st.booleans()),
        "conditions": draw(st.lists(st.sampled_from(_CONDITIONS[game]), max_size=2)),
        "skills": dict.fromkeys(("small_guns", "big_guns", "energy_weapons", "melee"), 90),
        "agility": draw(st.integers(1, 10)),
        "strength": draw(st.integers(3, 10)),
    }
    if game == "pnp":
        own = {"hp": 70, "ap": draw(st.integers(0, 13)), "items": {"Stimpak": 1}, "throwing": 99}
        return who | own | {"armour": draw(st.sampled_from(["Leather Jacket", "Metal Armor"]))}
    flags = {key: draw(st.booleans()) for key in ("sats", "efs", "sneaking", "super_slam")}
    legs = draw(st.sampled_from([0, 0, 3, 16]))
    wounds = {"left_foreleg": legs, "right_foreleg": legs}
    return who | flags | {"end": 8, "explosives": 80, "wounds": wounds}


@st.composite
def encounters(draw):
    game = draw(st.sampled_from(games.GAMES))
    sides = ["a", "b", *draw(st.lists(st.sampled_from("abc"), max_size=3))]
    people = [draw(combatants(game, f"N{n}", side)) for n, side in enumerate(sides)]
    data = {"rules": game, "combatant": people, "range": draw(st.integers(0, 42))}
    if game == "foe":
        data["options"] = {"terrain": "ruins", "blast_knockdown": draw(st.booleans())}
    else:
        data["options"] = dict.fromkeys(("pool_refund", "ammo_modifiers"), draw(st.booleans()))
    if draw(st.booleans()):
        row = st.lists(st.sampled_from("......#od"), min_size=10, max_size=10).map(" ".join)
        rows = [" ".join("." * 10), *draw(st.lists(row, min_size=4, max_size=4))]
        data["map"] = {"rows": rows, "legend": _LEGEND[game]}
    return data


def _agree(start, seeds, most_turns):
    """One tactician that remembers everything, against a new one for each turn, as `auto` has."""
    tactician = None
    for seed in seeds:
        quick, plain = (
            Scene(start.rules, state, Seeded(seed), start.catalogue, explains=explains)
            for state, explains in (
                (copier(start.state)(), False),
                (copy.deepcopy(start.state), True),
            )
        )
        quick.tactician = tactician
        for _ in range(most_turns):
            if len(plain.state.standing_sides()) < 2 or plain.state.turns.current is None:
                break
            plain.tactician = None
            play_turn(quick)
            said = play_turn(plain)
            assert records.encode(quick.state) == records.encode(plain.state), said
        tactician = quick.tactician


@settings(max_examples=25)
@given(encounters())
def test_random_fights(data):
    _agree(scene_of(data, Seeded(0)), range(2), 10)


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_fights(name):
    start = encounter.set_up(encounter.locate(name), Seeded(0))
    before = records.encode(start.state)
    _agree(start, range(3), 40)
    assert records.encode(start.state) == before
