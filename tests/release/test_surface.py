"""A program written against a release works in every later one."""

from tests.release import surface


def test_the_public_surface_is_the_one_that_is_pinned(hexfire_home):
    present, pinned = surface.present(hexfire_home), surface.pinned()
    assert sorted(pinned - present) == [], "These were released, and must keep working."
    assert sorted(present - pinned) == [], "If these are meant to last, pin them: see surface.py."
