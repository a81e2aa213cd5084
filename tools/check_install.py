"""Installs floorcall afresh in each way that a user might, with no compiler, and tries it.

python -m tools.check_install [--python PATH] [wheel] [git] [lowest]

`wheel` installs a wheel built from this folder, `git` the last commit by its URL, and `lowest` this folder with the
lowest version that pyproject.toml allows of each dependency.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Modules that a user may well have beside their own script, and that share a name with a folder of ours.
_NAMESAKES = ("grammars.py", "samples.py")
_USERS_SCRIPT = """
from pathlib import Path

from streamlit.testing.v1 import AppTest

import auditor
import parser
from auditor.paths import DASHBOARD, SAMPLES

if __name__ == "__main__":
    assert all(Path(package.__file__).with_name("py.typed").exists() for package in (auditor, parser))
    assert auditor.audit(SAMPLES / "clean").exit_status == 0
    assert auditor.audit(SAMPLES / "faulty").exit_status == 1
    page = AppTest.from_file(DASHBOARD / "app.py", default_timeout=300)
    page.query_params["step"] = "verdict"
    page.run()
    assert not page.exception, page.exception
    assert page.get("vega_lite_chart"), "no chart was drawn"
"""


def _run(*command: str | Path, folder: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("FLOORCALL", "PYTHON"))}
    environment |= {"FLOORCALL_HOME": str(folder / "home"), "CC": "no-compiler", "CXX": "no-compiler"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def _requirements(way: str, python: Path, folder: Path) -> list[str | Path]:
    if way == "wheel":
        _run(python, "-m", "pip", "wheel", "--no-deps", ROOT, folder=folder)
        return [*folder.glob("floorcall-*.whl")]
    if way == "git":
        return [f"git+{ROOT.as_uri()}"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [ROOT, *(each.replace(">=", "==") for each in project["dependencies"] if ";" not in each)]


def check(way: str, base_python: str, folder: Path) -> None:
    _run(base_python, "-m", "venv", "venv", folder=folder)
    scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    python = scripts / "python"
    _run(python, "-m", "pip", "install", "--no-compile", *_requirements(way, python, folder), folder=folder)
    for name in _NAMESAKES:
        (folder / name).touch()
    for command in ("--help", "demo"):
        _run(scripts / "floorcall", command, folder=folder)
    (folder / "script.py").write_text(_USERS_SCRIPT, "utf-8")
    _run(python, "script.py", folder=folder)


def main() -> None:
    ways = ["wheel", "git", "lowest"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ways", nargs="*", metavar="WAY", help="default: all three")
    parser.add_argument("--python", default=sys.executable, help="the Python to install into")
    options = parser.parse_args()
    if unknown := set(options.ways) - set(ways):
        parser.error(f"there is no way called {min(unknown)}")
    for way in options.ways or ways:
        with tempfile.TemporaryDirectory() as folder:
            check(way, options.python, Path(folder))
        print(f"{way}: works", flush=True)


if __name__ == "__main__":
    main()
