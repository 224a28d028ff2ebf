import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def hexfire_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own catalogue, history or saves."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HEXFIRE_HOME", str(home))
    return home
