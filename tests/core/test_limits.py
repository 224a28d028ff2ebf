"""Each limit is met exactly, and refused one past."""

import pytest

from hexfire import Fight, InputError
from hexfire.dice.notation import parse
from tests.core.support import encounter, fight, names, ok, person, refused, write_encounter


def rats(count):
    return fight({"template": "Rat", "count": count})


def weapon(**columns):
    return fight(
        weapon=[{"name": "Toy", "skill": "small_guns", "damage": "1d6", "ap": 1} | columns]
    )


MAKERS = {
    "combatants": (500, rats),
    "dice": (1_000, lambda n: parse(f"{n - 1}d6+1d4")),
    "sides": (1_000, lambda n: parse(f"d{n}")),
    "the width of a range": (1_000, lambda n: parse(f"1-{n}")),
    "the length of dice": (10_000, lambda n: parse("d6".ljust(n))),
    "a burst": (100, lambda n: weapon(burst=n, ap_burst=1, magazine=500)),
    "a blast": (50, lambda n: weapon(blast=n)),
    "a map's width": (200, lambda n: fight().do("map", width=n, height=200)),
    "a map's height": (200, lambda n: fight(map={"rows": ["..."] * n})),
    "a name": (60, lambda n: fight(person("x" * n))),
    "a note": (500, lambda n: fight().do("note", text="x" * n)),
    "a number": (1_000_000, lambda n: fight(person("A", hp=n))),
    "weapons carried": (100, lambda n: fight(person("A", weapons=["Knife"] * n))),
}


@pytest.mark.parametrize("what", MAKERS)
def test_a_limit(what):
    limit, make = MAKERS[what]
    make(limit)
    with pytest.raises(InputError, match=f"{limit:,}"):
        make(limit + 1)


def test_a_count_is_checked_before_it_is_expanded():
    with pytest.raises(InputError, match="limit of 500"):
        rats(10**15)
    with pytest.raises(InputError, match="limit of 500"):
        fight(*[{"template": "Rat", "count": 500}] * 500)


def test_nobody_joins_a_full_fight():
    f = rats(499)
    with pytest.raises(InputError, match="limit of 500"):
        f.do("add", template="Rat", count=2, override=True)
    f.do("add", template="Rat")
    assert len(names(f)) == 500


def test_the_gm_cannot_override_the_limit_of_a_burst():
    f = fight(person("A", sequence=30, weapons=["10mm SMG"]), person("B", "raiders"))
    with pytest.raises(InputError, match="limit of 100"):
        f.attack("A", "B", burst=101, override=True)


def test_an_encounter_of_one_megabyte(tmp_path):
    file = write_encounter(tmp_path / "a.toml")
    file.write_bytes(file.read_bytes().ljust(1_000_000, b"#"))
    ok("new", file, tmp_path / "a.hexfire")
    file.write_bytes(file.read_bytes() + b"#")
    assert "limit of 1 MB" in refused("new", file, tmp_path / "b.hexfire")


@pytest.mark.parametrize(
    "text",
    ["a." * 20_000 + "a = 1", "a = " + "[" * 20_000, "a = " + "{a = " * 20_000, "[" + "a." * 99],
    ids=["dots", "brackets", "braces", "a header"],
)
def test_nesting(tmp_path, text):
    (tmp_path / "a.toml").write_text(text)
    assert "limit of 16 levels" in refused("new", tmp_path / "a.toml", tmp_path / "a.hexfire")


def test_an_unknown_key_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean weapons"):
        Fight.new(encounter({"name": "A", "wepons": []}))
