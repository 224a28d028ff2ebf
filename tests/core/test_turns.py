import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfire import IllegalAction, InputError
from tests.core.support import card, fight, hit, names, person, turns


def test_order_is_by_sequence_then_luck_then_entry():
    lucky = person("Lucky", attributes={"lk": 9})
    f = fight(person("One"), person("Two"), lucky, person("Fast", "raiders", 11))
    assert names(f) == ["Fast", "Lucky", "One", "Two"]
    assert turns(f, 4) == ["Lucky", "One", "Two", "Fast"]
    assert f.show()["round"] == 2


def test_acting_out_of_turn_needs_force_which_is_logged():
    f = fight()
    with pytest.raises(IllegalAction, match="A's turn"):
        hit(f, "C", "B", 10)
    hit(f, "C", "B", 10, force=True)
    assert "Forced" in str(f.log()[-1])
    assert (f.show()["turn"], card(f, "B")["hp"]) == ("A", 30)


def test_force_sets_aside_cost_and_only_override_sets_aside_the_rest():
    f = fight()
    f.do("spend", ap=10)
    with pytest.raises(IllegalAction):
        hit(f, "A", "B", 8)
    hit(f, "A", "B", 8, force=True)
    with pytest.raises(IllegalAction):
        f.attack("A", "B", range=41, force=True)
    assert "Overridden" in str(f.attack("A", "B", range=41, override=True, rolls={"hit": 97}))


def test_an_opening_turn_comes_before_round_one():
    f = fight()
    f.do("opening", names=["C"])
    assert (f.show()["round"], f.show()["turn"]) == (0, "C")
    assert turns(f, 3) == ["A", "B", "C"]
    with pytest.raises(IllegalAction, match="too late"):
        f.do("opening", names=["B"])


def test_a_delayed_turn_goes_on_with_the_ap_it_had():
    f = fight()
    f.do("spend", ap=4)
    f.do("delay")
    assert f.show()["turn"] == "B"
    assert turns(f, 2) == ["C", "A"]
    assert (f.show()["round"], card(f, "A")["ap"]) == (1, 6)
    assert turns(f, 2) == ["A", "B"]


def test_delay_until_after_somebody():
    f = fight()
    f.do("delay", after="B")
    assert turns(f, 1) == ["A"]
    with pytest.raises(IllegalAction, match="no turn to come"):
        f.do("delay", after="B")
    assert turns(f, 1) == ["C"]


def test_the_gm_gives_somebody_the_turn():
    f = fight()
    f.do("turn", who="C")
    assert f.show()["turn"] == "C"
    assert turns(f, 3) == ["A", "B", "A"]


def test_reordering_gives_nobody_a_second_turn():
    f = fight()
    f.end_turn()
    f.do("reorder", who="A", after="C")
    assert names(f) == ["B", "C", "A"]
    assert turns(f, 4) == ["C", "B", "C", "A"]
    with pytest.raises(InputError):
        f.do("reorder", who="A")


def test_reordering_takes_no_turn_away():
    f = fight()
    f.end_turn()
    f.do("reorder", who="C", before="A")
    assert turns(f, 4) == ["C", "C", "A", "B"]


@pytest.mark.parametrize(("verb", "fields"), [("remove", {}), ("hurt", {"amount": 99})])
def test_the_turn_passes_when_its_owner_goes(verb, fields):
    f = fight()
    f.end_turn()
    f.do(verb, who="B", **fields)
    assert f.show()["turn"] == "C"
    assert turns(f, 2) == ["A", "C"]


def test_a_slow_latecomer_acts_in_this_round():
    f = fight()
    f.end_turn()
    f.do("create", name="D", keys={"sequence": 15})
    assert turns(f, 4) == ["D", "C", "A", "B"]


def test_a_fight_with_nobody_able_waits_for_somebody():
    f = fight()
    f.end_turn()
    for name in "ABC":
        f.do("remove", who=name)
    assert f.show()["turn"] is None
    f.do("add", template="Rat")
    assert f.show()["turn"] == "Rat"


def test_a_timed_condition_harms_as_each_turn_starts_and_then_ends():
    f = fight()
    f.do("condition", who="B", name="burning", turns=2, damage="3")
    seen = []
    for _ in range(7):
        f.end_turn()
        seen.append((card(f, "B")["hp"], card(f, "B")["conditions"]))
    assert seen == [(37, ["burning"])] * 3 + [(34, ["burning"])] + [(34, [])] * 3


def test_a_condition_given_in_ones_own_turn_lasts_through_the_next():
    f = fight()
    f.end_turn()
    f.do("condition", who="B", name="dazed", turns=1)
    turns(f, 3)
    assert card(f, "B")["conditions"] == ["dazed"]
    f.end_turn()
    assert card(f, "B")["conditions"] == []


def test_clearing_a_condition_stops_its_damage():
    f = fight()
    f.do("condition", who="B", name="burning", damage="3")
    f.do("condition", who="B", name="BURNING", clear=True)
    f.end_turn()
    assert card(f, "B")["hp"] == 40


def test_dying_of_a_condition_passes_the_turn_and_ends_the_fight():
    f = fight()
    f.do("condition", who="B", name="poisoned", damage="40")
    assert turns(f, 1) == ["C"]
    assert f.show()["winner"] == "party"


def test_the_unconscious_lose_exactly_their_turns():
    f = fight()
    f.do("condition", who="B", name="unconscious", turns=2)
    assert turns(f, 5) == ["C", "A", "C", "A", "B"]
    assert card(f, "B")["conditions"] == ["prone"]


def test_auto_plays_a_turn_and_ends_it():
    f = fight(person("A", sequence=30), person("B", "raiders", hp=500))
    f.do("auto")
    assert f.show()["turn"] == "B"
    assert card(f, "A")["weapons"][0]["loaded"] < 10


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["end", "end", "delay", "reorder", "create", "remove"]),
            st.integers(0, 40),
            st.integers(0, 40),
        ),
        max_size=25,
    )
)
def test_whatever_the_gm_does_those_present_for_a_round_end_one_turn_in_it(moves):
    f = fight()
    f.do("spend", ap=0)
    ended, stayed = [], set("ABC")
    for number, (move, a, b) in enumerate(moves):
        before, present = f.show(), names(f)
        one, other = present[a % len(present)], present[b % len(present)]
        if move == "end":
            ended.append(before["turn"])
            f.end_turn()
        elif move == "delay":
            f.do("delay")
        elif move == "create":
            f.do("create", name=f"N{number}", keys={"sequence": a})
        elif move == "reorder" and one != other:
            f.do("reorder", who=one, before=other)
        elif move == "remove" and len(present) > 1:
            f.do("remove", who=one)
            stayed.discard(one)
        assert len(ended) == len(set(ended))
        if f.show()["round"] > before["round"]:
            assert stayed <= set(ended)
            ended, stayed = [], set(names(f))
