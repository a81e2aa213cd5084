import subprocess
import sys
from decimal import Decimal

from auditor.cli.output import say_table


def test_a_table_lines_up_wide_letters_and_keeps_markup_as_text(capsys):
    rows = [
        {"name": "[red]Ana[/] :smile:", "net": Decimal("-1.50"), "owes": "$1"},
        {"name": "山田", "net": None, "owes": "$1,000"},
    ]
    say_table({"name": "[b]Player", "net": "Net", "owes": "Owes"}, rows, "  ", right=["owes"])
    assert capsys.readouterr().out.splitlines() == [
        "  [b]Player              Net    Owes",
        "  [red]Ana[/] :smile:  -1.50      $1",
        "  山田                     -  $1,000",
    ]


def test_a_narrow_terminal_cuts_nothing_off(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    say_table({"name": "Player", "net": "Net"}, [{"name": "Ana " * 50, "net": 1234567}])
    assert capsys.readouterr().out.splitlines()[1] == "Ana " * 50 + "  1234567"


def test_a_command_imports_neither_other_commands_nor_heavy_libraries_to_give_its_help():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from auditor.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "report", "--help"], capture_output=True, text=True)
    imported = set(done.stdout.splitlines()[-1].split())
    assert "auditor.cli.report" in imported
    assert not imported & {"auditor.cli.season", "duckdb", "lark", "auditor.rules", "rich", "tomlkit"}
