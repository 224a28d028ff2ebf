from importlib.resources import files

import pytest

import hexfire
from hexfire import Fight, HexfireError, IllegalAction, InputError, Roll, SaveError
from tests.core.support import as_json, card, encounter, fight, hit, names, person, write_encounter


def test_every_public_name_is_there_and_typed():
    assert all(isinstance(getattr(hexfire, name), type) for name in hexfire.__all__)
    assert all(issubclass(error, HexfireError) for error in (InputError, IllegalAction, SaveError))
    assert files("hexfire").joinpath("py.typed").is_file()


def test_an_encounter_is_a_dict_a_path_or_a_bundled_name(tmp_path):
    file = write_encounter(tmp_path / "a.toml")
    assert Fight.new(file).show() == Fight.new(str(file)).show() == Fight.new(encounter()).show()
    assert len(names(Fight.new("water-tower"))) == 10
    assert list(tmp_path.iterdir()) == [file]


def test_it_agrees_with_the_command(save):
    with Fight.open(save) as f:
        done = hit(f, "A", "B", 12)
        assert f.show() == as_json("show", save)
        assert f.sheet("a") == as_json("sheet", save, "A")
        assert f.odds("A", "B").p_kill == as_json("odds", save, "A", "B")["p_kill"]
    logged = as_json("log", save)["steps"][-1]
    assert str(done).splitlines() == [line["text"] for line in logged["lines"]]
    assert done.dice[0] == Roll(name="hit", who="A", die="d100", value=50, typed=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda f: f.do("fly"),
        lambda f: f.attack("A", "B", rnage=3),
        lambda f: f.attack("A", "B", range=[3]),
        lambda f: f.attack("A", "B", range=float("nan")),
        lambda f: f.attack("A", None),
        lambda f: f.do("set", who="B", figures="hp"),
        lambda f: f.sheet("Nobody"),
    ],
)
def test_bad_arguments_raise_input_errors(call):
    with pytest.raises(InputError):
        call(fight())


def test_a_closed_fight_says_so(save):
    with Fight.open(save) as f:
        pass
    with pytest.raises(SaveError, match="closed"):
        f.show()


def test_survivors_go_on_with_their_wounds_and_ammunition():
    first = fight()
    hit(first, "A", "B", 8)
    first.do("hurt", who="A", amount=15)
    first.do("hurt", who="C", amount=40)
    before = first.show()
    second = first.next(encounter(person("Boss", "raiders")))
    assert names(second) == ["A", "Boss"]
    assert (card(second, "A")["hp"], card(second, "A")["weapons"][0]["loaded"]) == (25, 9)
    assert first.show() == before
    with pytest.raises(IllegalAction, match="foe"):
        first.next("toll-bridge")
