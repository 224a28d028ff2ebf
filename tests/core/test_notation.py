import itertools
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfire import InputError
from hexfire.dice.notation import parse
from hexfire.dice.sources import Seeded


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("d6", 1, 6),
        (" 2 D 8 ", 2, 16),
        ("3d6-2", 1, 16),
        ("1d8-1d4", -3, 7),
        ("-1d6", -6, -1),
        ("7", 7, 7),
        ("8 to 16", 8, 16),
        ("8–16", 8, 16),
        ("1-6+2", 3, 8),
        ("0-3", 0, 3),
        ("2d%", 2, 200),
        ("２ｄ６", 2, 12),
    ],
)
def test_spellings(text, low, high):
    dice = parse(text)
    assert (dice.low, dice.high) == (low, high)


@pytest.mark.parametrize(
    "text",
    ["", " ", "d", "2d", "0d6", "2d0", "2d6+", "2d6 3", "2d6d6", "16-8", "2*3", "1.5", "٣d6"],
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(InputError):
        parse(text)


@given(
    st.one_of(
        st.text(),
        st.binary().map(os.fsdecode),
        st.text("0123456789dD%+- to", max_size=14),
    )
)
def test_any_text_or_bytes_is_dice_or_a_clear_error(text):
    try:
        dice = parse(text)
    except InputError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 800
    else:
        assert dice.low <= Seeded(1).roll("any", "", dice) <= dice.high
        assert parse(dice.text) == dice


@given(
    st.lists(st.tuples(st.sampled_from("+-"), st.integers(1, 2), st.integers(1, 4)), max_size=3),
    st.integers(0, 9),
)
def test_bounds_and_mean_agree_with_walking_every_face(terms, constant):
    dice = parse("".join(f"{sign}{count}d{sides}" for sign, count, sides in terms) + f"+{constant}")
    faces = [
        [int(f"{sign}{face}") for face in range(1, sides + 1)]
        for sign, count, sides in terms
        for _ in range(count)
    ]
    totals = [constant + sum(cast) for cast in itertools.product(*faces)]
    assert (dice.low, dice.high) == (min(totals), max(totals))
    assert dice.mean == pytest.approx(sum(totals) / len(totals))


def test_a_range_is_flat():
    source = Seeded(1)
    rolls = [source.roll("damage", "", parse("8-16")) for _ in range(9_000)]
    assert set(rolls) == set(range(8, 17))
    assert all(850 < rolls.count(total) < 1_150 for total in range(8, 17))  # five deviations


@pytest.mark.parametrize(("dice", "typed"), [("d6", "0"), ("2d6", "1"), ("d10", "x"), ("d10", "")])
def test_a_result_that_the_dice_cannot_give_is_refused(dice, typed):
    with pytest.raises(InputError):
        parse(dice).read(typed)
