import copy

import pytest

from hexfire import InputError
from hexfire.simulate import run
from hexfire.simulate.what_if import variants
from tests.simulate.support import fight_of, start_of


def varied(name, text):
    rules, state = start_of(name)
    before = copy.deepcopy(state)
    found = dict(variants(rules, state, rules.catalogue, text))
    assert state == before
    return found


def chance(rules, state, fights=40):
    return run.simulate(rules, state, fights=fights, seed=1, workers=1).wins["party"]


def test_a_count_removes_or_copies():
    found = varied("water-tower", "raider = 0, 2, 5")
    assert list(found) == ["Raider=0", "Raider=2", "Raider=5"]
    raiders = [[n for n in state.combatants if n.startswith("Raider")] for state in found.values()]
    assert raiders == [[f"Raider {n + 1}" for n in range(count)] for count in (0, 2, 5)]
    assert all("Scrapper" in state.combatants for state in found.values())


def test_more_enemies_are_harder():
    rules, _ = start_of("water-tower")
    few, many = (chance(rules, state) for state in varied("water-tower", "Raider=1,9").values())
    assert few > 0.9 > 0.2 > many


def test_a_creature_that_is_not_there_comes_from_the_catalogue():
    state = varied("rail-yard", "Deathclaw=2")["Deathclaw=2"]
    claws = [state.combatants[f"Deathclaw {n}"] for n in (1, 2)]
    assert [who.side for who in claws] == ["raiders"] * 2
    places = [who.position for who in state.combatants.values()]
    assert None not in places
    assert len(set(places)) == len(places)


@pytest.mark.parametrize(("name", "group"), [("toll-bridge", "Grunt"), ("rail-yard", "Raider")])
@pytest.mark.parametrize("turns", [0, 1, 2, 3, 4])
def test_a_save_can_be_varied_at_any_turn(name, group, turns):
    fight = fight_of(name)
    for _ in range(turns):
        fight.end_turn()
    session = fight._session
    for label, state in variants(
        session.rules, session.state(), session.catalogue(), f"{group}=0,6"
    ):
        report = run.simulate(session.rules, state, fights=1, seed=1, workers=1)
        assert sum(who.startswith(group) for who in report.deaths) == int(label[-1])
        assert report.attacks > 0


def test_a_switch():
    found = varied("water-tower", "Burst Cap=9,10")
    assert {label: s.options.burst_cap for label, s in found.items()} == {
        "burst_cap=9": 9,
        "burst_cap=10": 10,
    }
    assert list(varied("toll-bridge", "degradation=yes,no")) == [
        "degradation=true",
        "degradation=false",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Raider", "must be a name and its values"),
        ("Raider=1,,2", "must be a name and its values"),
        ("Raidr=2", "Did you mean Raider"),
        ("Raider=two", "Raider: .*two"),
        ("Raider=-1", "Raider: "),
        ("Raider=500", "limit of 500"),
        ("burst_cap=8", "burst_cap"),
        ("Raider=" + ",".join(map(str, range(21))), "limit of 20"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        varied("water-tower", text)
