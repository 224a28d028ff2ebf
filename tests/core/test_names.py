import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfire import AmbiguousName, InputError
from hexfire.names import fold, listing, numbered, pick, squash

PEOPLE = ["Mari", "Marigold", "Zoë", "Искра", "O'Neil", "Raider 1", "Raider 10"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("MARI", "Mari"),
        ("zoe\u0308", "Zoë"),
        ("zoe", "Zoë"),
        ("искра", "Искра"),
        ("o’neil", "O'Neil"),
        ("  raider   1 ", "Raider 1"),
    ],
)
def test_case_composition_quotes_and_spaces_do_not_matter(typed, meant):
    assert pick(typed, PEOPLE, "combatant") == meant


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Marigld", "Did you mean Marigold"),
        ("gold", "Did you mean Marigold"),
        ("qq", "Choose from"),
    ],
)
def test_a_near_miss_only_earns_a_suggestion(typed, hint):
    with pytest.raises(InputError, match=hint):
        pick(typed, PEOPLE, "combatant")


def test_part_of_several_names_lists_them():
    with pytest.raises(AmbiguousName, match="Raider 1 or Raider 10"):
        pick("raider", PEOPLE, "combatant")


def test_keys_match_whatever_their_separators():
    for typed in ("Small Guns", "smallGuns", "small-guns"):
        assert pick(typed, ["big_guns", "small_guns"], "skill", squash) == "small_guns"


@given(st.text())
def test_any_text_is_a_whole_name_or_a_printable_refusal(typed):
    try:
        assert fold(pick(typed, PEOPLE, "combatant")) == fold(typed).replace("zoe", "zoë")
    except InputError as error:
        assert str(error).isprintable()


@pytest.mark.parametrize(
    ("taken", "count", "made"),
    [
        ([], 1, ["Rat"]),
        ([], 2, ["Rat 1", "Rat 2"]),
        (["rat"], 1, ["Rat 2"]),
        (["Rat 1", "Rat 3"], 2, ["Rat 2", "Rat 4"]),
    ],
)
def test_numbering_finds_free_names(taken, count, made):
    assert numbered("Rat", taken, count) == made


def test_a_long_list_is_cut_short():
    assert listing("abc") == "a, b or c"
    assert listing(map(str, range(500))).endswith("10, 11 or 488 more")
