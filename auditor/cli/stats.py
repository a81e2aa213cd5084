from auditor.cli.games import nothing_yet
from auditor.cli.options import Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import say_rows


def stats(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """Show each player's hands, net result, VPIP and PFR."""
    from auditor.stats.players import player_stats

    rows = player_stats(db)
    namesakes = len({(row["player"], row["unit"]) for row in rows}) < len(rows)
    headings = {
        "player": "Player", "unit": "Unit", "hands": "Hands", "net": "Net", "vpip": "VPIP %", "pfr": "PFR %",
        "account": "Account" if namesakes else "",
    }  # fmt: skip
    say_rows(format, "players", headings, rows, nothing_yet(db))
