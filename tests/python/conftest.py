import footfall
import pytest

from scenes import room


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def scene():
    return room()


@pytest.fixture
def simulation(scene):
    return footfall.Simulation(scene)
