import gc
import sys
from collections import Counter
from itertools import count

import pytest

_NUMBERS = count()
_LONGEST = ("test_every_form.py", "test_who_sees_what.py", "test_setting_up.py", "test_night_page.py")


def pytest_collection_finish():
    """Otherwise all that was imported and collected is searched for cycles again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """Workers take files in this order, so that none is left with a long one at the end: the browser's go first."""
    sizes = Counter(item.path for item in items)

    def turn(item):
        rank = _LONGEST.index(item.path.name) if item.path.name in _LONGEST else len(_LONGEST)
        return rank, item.path.parent.name != "dashboard", -sizes[item.path], item.path

    items.sort(key=turn)


@pytest.fixture(autouse=True, scope="session")
def away_from_real_data(tmp_path_factory):
    """No test, and no process that one starts, can reach the user's own database or data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FLOORCALL_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("FLOORCALL_DB", raising=False)
        patch.delenv("FLOORCALL_DEBUG", raising=False)
        yield


@pytest.fixture(autouse=True)
def data_folder(away_from_real_data, tmp_path_factory, monkeypatch):
    """Each test has its own, which is made only if it is used."""
    folder = tmp_path_factory.getbasetemp() / f"data-{next(_NUMBERS)}"
    monkeypatch.setenv("FLOORCALL_HOME", str(folder))
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Works in an empty folder, so that files have short names."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def main_module_restored(monkeypatch):
    """Streamlit's test client leaves its script as `__main__`, which a later test's workers would run as they start."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
