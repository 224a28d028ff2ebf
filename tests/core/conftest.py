import pytest

from tests.core.support import make_save


@pytest.fixture
def save(tmp_path):
    """A, B and C, on disk."""
    return make_save(tmp_path / "fight.hexfire")
