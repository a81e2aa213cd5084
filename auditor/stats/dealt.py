"""Which games were dealt, so that a list can name each hand's where there were several."""

from collections import Counter
from collections.abc import Collection

from auditor.engine.variants import VARIANTS
from auditor.league.league import League
from auditor.store.database import Row
from auditor.store.games import IN_GAMES


class DealtGames:
    """Of the whole nights on which some logged games were played."""

    def __init__(self, league: League, logged: Collection[str]) -> None:
        days = {league.games[key].day for key in league.holding(logged)}
        self._rows = league.database.rows(
            f"""SELECT game, variant, betting_limit, count(*) AS hands FROM hands WHERE {IN_GAMES}
                GROUP BY ALL ORDER BY min(started_at), min(ordinal), game""",
            games=league.logged_keys([key for key, game in league.games.items() if game.day in days]),
        )
        kinds = {(row["variant"], row["betting_limit"]) for row in self._rows}
        self._limits = Counter(variant for variant, _ in kinds)
        self._is_mixed = len(kinds) > 1

    def _name(self, row: Row) -> str:
        """The limit is named only where it tells two games apart."""
        if not (variant := VARIANTS.get(row["variant"])):
            return "another game"
        return f"{row['betting_limit']} {variant.title}" if self._limits[row["variant"]] > 1 else variant.title

    def of_hand(self, row: Row) -> str:
        """Of a row with a `variant` and a `betting_limit`. Empty if only one game was dealt."""
        if not self._is_mixed:
            return ""
        name, variant = self._name(row), VARIANTS.get(row["variant"])
        is_lowball = variant and "high" not in variant.rankings
        return name[0].upper() + name[1:] + (", lowest hand wins" if is_lowball else "")

    def counts(self, logged: Collection[str]) -> dict[str, int]:
        """The hands of each game, in the order first dealt. Hold'em alone goes without saying."""
        hands: Counter[str] = Counter()
        for row in self._rows:
            if row["game"] in logged and (self._is_mixed or row["variant"] != "holdem"):
                hands[self._name(row)] += row["hands"]
        return hands
