from auditor.cli.games import NOTHING_YET
from auditor.cli.options import Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import say_rows


def stats(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """Show each player's hands, net result, VPIP and PFR."""
    from auditor.stats.players import player_stats

    headings = {"player": "Player", "unit": "Unit", "hands": "Hands", "net": "Net", "vpip": "VPIP %", "pfr": "PFR %"}
    say_rows(format, "players", headings, player_stats(db), NOTHING_YET)
