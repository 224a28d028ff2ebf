"""Looting, handing over, resting, healing, repairing, and going on to the next fight."""

import pytest

from hexfire import Fight, IllegalAction

GAMES = {
    "pnp": {
        "armour": "Leather Jacket",
        "hardy": {"hp": 40},
        "worn": {"jammed": True},
        "deadly": "500",
        "hurt": lambda who: 40 - who["hp"],
    },
    "foe": {
        "armour": "Leather Barding",
        "hardy": {"end": 10, "repair": 100},
        "worn": {"dice": 2, "wear": 5},
        "deadly": "5",
        "hurt": lambda who: sum(who["wounds"].values()),
    },
}
PISTOL = "10mm Pistol"


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param] | {"rules": request.param}


def begin(game, save=None):
    """Ann has 6 of harm and 7 + 2 rounds. Rat is dead, and Di is unconscious."""
    pistol = {"name": PISTOL, "loaded": 7, "spare": 2}
    combatants = [
        {"name": "Ann", "weapons": [pistol], "items": {"Rope": 3}, **game["hardy"]},
        {"name": "Di", "conditions": ["unconscious"], "weapons": [pistol], **game["hardy"]},
        {"name": "Eve"},
        {"name": "Rat", "side": "rats", "weapons": [pistol], "armour": game["armour"]},
        {"name": "Mole", "side": "rats", "items": {"Key": 1}},
    ]
    fight = Fight.new({"rules": game["rules"], "range": 2, "combatant": combatants}, save, seed=1)
    fight.do("hurt", who="Ann", amount="6")
    fight.do("hurt", who="Rat", amount=game["deadly"])
    return fight


def sequel(game):
    return {"rules": game["rules"], "combatant": [{"name": "Bat", "side": "bats"}]}


def card(fight, name="Ann"):
    return next(who for who in fight.show()["combatants"] if who["name"] == name)


def carried(fight, name="Ann"):
    return [(w["name"], w["loaded"], w["spare"]) for w in card(fight, name)["weapons"]]


def names(fight):
    return sorted(who["name"] for who in fight.show()["combatants"])


def test_looting_takes_everything_from_the_fallen_and_only_from_them(game):
    fight = begin(game)
    with pytest.raises(IllegalAction, match="has not fallen"):
        fight.do("loot", who="Ann", body="Mole")
    fight.do("loot", who="Ann", body="Rat")
    assert carried(fight) == [(PISTOL, 7, 2), (f"{PISTOL} 2", 7, 2)]
    assert (card(fight)["armour"], card(fight, "Rat")["armour"]) == ([game["armour"]], [])
    with pytest.raises(IllegalAction, match="nothing to take"):
        fight.do("loot", who="Ann", body="Rat")


def test_rounds_are_neither_made_nor_lost(game):
    fight = begin(game)
    fight.do("loot", who="Ann", body="Rat", rounds=True)
    assert carried(fight) + carried(fight, "Rat") == [(PISTOL, 7, 11), (PISTOL, 0, 0)]
    fight.do("give", who="Ann", to="Di", thing=PISTOL, rounds=True, count=13)
    assert carried(fight) + carried(fight, "Di") == [(PISTOL, 5, 0), (PISTOL, 7, 15)]
    with pytest.raises(IllegalAction, match="has 5 rounds"):
        fight.do("give", who="Ann", to="Di", thing=PISTOL, rounds=True, count=6)


def test_handing_things_over(game):
    fight = begin(game)
    fight.do("give", who="Ann", to="Eve", thing="Rope", count=2)
    fight.do("give", who="Ann", to="Eve", thing=PISTOL)
    assert (card(fight)["items"], card(fight, "Eve")["items"]) == ({"Rope": 1}, {"Rope": 2})
    assert (carried(fight), card(fight)["holding"]) == ([], None)
    assert carried(fight, "Eve") == [(PISTOL, 7, 2)]


def test_rest_and_healing(game):
    fight = begin(game)
    fight.do("heal", who="Ann", amount="1")
    fight.do("rest", heal=2)
    assert (game["hurt"](card(fight)), card(fight, "Di")["conditions"]) == (3, [])
    with pytest.raises(IllegalAction, match="dead"):
        fight.do("rest", names=["Rat"])


def test_repair_with_a_looted_donor(game):
    fight = begin(game)
    whole = card(fight)["weapons"][0]["status"].partition(" ")[0]
    fight.do("set", who="Ann", weapon=PISTOL, figures=game["worn"])
    fight.do("loot", who="Ann", body="Rat", thing=PISTOL)
    fight.do("repair", who="Ann", weapon=PISTOL, donor=f"{PISTOL} 2")
    [pistol] = card(fight)["weapons"]
    assert pistol["status"].startswith(whole)
    assert not [word for word in ("jammed", "dice") if word in pistol["status"]]


def test_the_survivors_go_on_with_their_injuries_ammunition_and_wear(game):
    fight = begin(game)
    fight.attack("Ann", "Mole", force=True, modifier=-500, rolls={"hit": 90})
    fight.do("set", who="Ann", weapon=PISTOL, figures=game["worn"])
    fight.do("hurt", who="Eve", amount=game["deadly"])
    later = fight.next(sequel(game), seed=2)
    assert names(later) == ["Ann", "Bat", "Di"]
    assert (game["hurt"](card(later)), carried(later)) == (6, [(PISTOL, 6, 2)])
    assert card(later)["weapons"] == card(fight)["weapons"]
    assert card(later)["items"] == {"Rope": 3}
    assert names(fight.next(sequel(game), bring=["Ann", "rats"])) == ["Ann", "Bat", "Mole"]


@pytest.mark.parametrize("paused", [False, True])
def test_preparing_the_next_fight_does_not_touch_this_one(game, paused, tmp_path):
    first = tmp_path / "first.hexfire"
    with begin(game, first) as fight:
        fight.do("dice", kind="real")
        fight.do("set", who="Mole", figures={"reacts": False})
        question = fight.attack("Ann", "Mole", force=True, pause=paused).question
        assert (question is not None) == paused
    before = first.read_bytes()
    with Fight.open(first) as fight:
        with pytest.raises(IllegalAction, match="a save of its own"):
            fight.next(sequel(game), first, overwrite=True)
        with fight.next(sequel(game), tmp_path / "second.hexfire") as later:
            later.do("rest", heal=6)
            assert game["hurt"](card(later)) == 0
    assert first.read_bytes() == before
    with Fight.open(first) as fight:
        assert (fight.show()["question"] is not None) == paused
        assert game["hurt"](card(fight)) == 6
