"""One browser and one dashboard serve all of a worker's tests. Each test finds its own league in the same folder."""

import shutil
from functools import cache
from urllib.parse import quote, urlencode

import pytest
from support.browser import CHROMIUM, DESKTOP, PHONE, browser, dashboard, new_device, settle


@pytest.fixture(scope="session")
def chromium():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with browser() as running:
        yield running


@pytest.fixture(scope="session")
def _tab(chromium):
    """Kept from test to test, since a page loads at half the cost in a tab that has run Streamlit's scripts."""
    return new_device(chromium).new_page()


@pytest.fixture(scope="session")
def _server(chromium, tmp_path_factory):
    database = tmp_path_factory.mktemp("served") / "league.duckdb"
    with dashboard(database) as address:
        yield address, database


@pytest.fixture(scope="session")
def _built(tmp_path_factory):
    @cache
    def folder_of(build):
        database = tmp_path_factory.mktemp("built") / "league.duckdb"
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(database.parent)
            patch.setenv("FLOORCALL_DB", str(database))
            build(database)
        return database.parent

    return folder_of


def _dressed(page, phone, dark):
    page.set_viewport_size(PHONE if phone else DESKTOP)
    page.emulate_media(color_scheme="dark" if dark else "light")
    return page


class App:
    def __init__(self, address, database, tab, built):
        self.address, self.database, self._tab, self._built = address, database, tab, built

    def empty(self):
        for path in self.database.parent.iterdir():
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)

    def load(self, build):
        """Serves a copy of what `build(database)` makes, which runs only the first time, in a folder of its own."""
        folder = self._built(build)
        self.empty()
        # The copies get new times, by which the dashboard sees that the league has changed.
        shutil.copytree(folder, self.database.parent, copy_function=shutil.copy, dirs_exist_ok=True)
        return self

    def new_page(self, *, phone=False, dark=False):
        """A blank tab, which is closed after the test. Listeners belong on such a one."""
        return _dressed(self._tab.context.new_page(), phone, dark)

    def open(self, path="", *, phone=False, dark=False, **query):
        """A new session, once its page is drawn. A test's second is in a second tab."""
        is_free = self._tab.url == "about:blank"
        page = _dressed(self._tab, phone, dark) if is_free else self.new_page(phone=phone, dark=dark)
        search = f"?{urlencode(query, quote_via=quote)}" if query else ""
        page.goto(f"{self.address}/{'' if path == 'night' else path}{search}")
        settle(page)
        return page


@pytest.fixture
def app(_server, _tab, _built, here, monkeypatch):
    """The dashboard of an empty league, which is also the one that commands in the test act on."""
    app = App(*_server, _tab, _built)
    app.empty()
    monkeypatch.setenv("FLOORCALL_DB", str(app.database))
    yield app
    for page in set(_tab.context.pages) - {_tab}:
        page.close()
    _tab.goto("about:blank")
    _tab.context.clear_cookies()
