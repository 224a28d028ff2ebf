from hexfire import Fight


def camp():
    cast = [{"name": name, "side": "party"} for name in ("Mari", "Cass")]
    raiders = {"template": "Raider", "count": 3, "side": "raiders"}
    return Fight.new({"rules": "pnp", "combatant": [*cast, raiders]})


def card(fight, name):
    return next(each for each in fight.show()["combatants"] if each["name"] == name)


def test_looting_a_side_takes_from_its_fallen_alone():
    fight = camp()
    for name in ("Raider 1", "Raider 3"):
        fight.do("hurt", who=name, amount=99)
    fight.do("loot", who="Mari", body="raiders")
    assert [w["name"] for w in card(fight, "Mari")["weapons"]] == ["10mm Pistol", "10mm Pistol 2"]
    assert card(fight, "Raider 2")["holding"] == "10mm Pistol"


def test_the_dead_do_not_return_in_a_prepared_fight_even_if_nobody_names_them():
    fight = camp()
    fight.do("hurt", who="Cass", amount=99)
    prepared = {"rules": "pnp", "combatant": [{"name": "Mari"}, {"name": "Cass"}]}
    after = fight.next(prepared, bring=["Mari"])
    assert [each["name"] for each in after.show()["combatants"]] == ["Mari"]


def test_a_count_can_follow_a_name():
    fight = camp()
    keys = {"weapons": ["Frag Grenade x3"], "items": ["Stimpak ×2", "Stimpak", "Rope"]}
    fight.do("create", name="Bo", keys=keys)
    assert card(fight, "Bo")["items"] == {"Stimpak": 3, "Rope": 1}
    assert card(fight, "Bo")["weapons"][0]["count"] == 3
