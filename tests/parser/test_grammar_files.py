import subprocess
import sys
from pathlib import Path

import lark.lark
import platformdirs
import pytest

from parser.grammar_files import load_grammar

ROOT = Path(__file__).parents[2]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def kind_of_fold():
    return load_grammar.__wrapped__("pokernow").parse("\x01 folds").children[0].data


def test_a_parser_is_built_once(cache, monkeypatch):
    assert kind_of_fold() == "fold"
    assert [path.suffix for path in cache.iterdir()] == [".lark-cache"]
    monkeypatch.setattr(lark.lark, "load_grammar", lambda *_: pytest.fail("built again"))
    assert kind_of_fold() == "fold"


def test_a_damaged_cache_is_built_again(cache):
    kind_of_fold()
    (path,) = cache.iterdir()
    path.write_bytes(path.read_bytes()[:500])
    assert kind_of_fold() == "fold"
    assert path.stat().st_size > 500


def test_a_cache_that_cannot_be_written_is_done_without(cache, capsys):
    cache.write_text("a file where the folder should be")
    assert kind_of_fold() == "fold"
    assert capsys.readouterr() == ("", "")


def test_a_users_own_grammars_module_hides_nothing(tmp_path):
    (tmp_path / "grammars.py").write_text("raise SystemExit('imported')")
    script = f"""
import sys
sys.path.insert(1, {str(ROOT)!r})
import auditor
print(len(auditor.audit({str(ROOT / "samples" / "clean")!r}).games))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("2\n", "")
