"""What a format asks about a whole tournament, worked out from its hands."""

from datetime import datetime
from typing import NamedTuple

from auditor.store.database import Database


class TournamentFacts(NamedTuple):
    start: datetime | None
    initial_stack: int  # the commonest at the first hand in the logs
    tables: int
    level_seconds: int  # the median time between two rises of the blinds; 0 if they did not rise twice


def tournament_facts(database: Database, game: str) -> TournamentFacts:
    (facts,) = database.rows(
        """WITH played AS (SELECT * FROM hands WHERE game = $game),
                levels AS (SELECT min(started_at) AS began FROM played
                           GROUP BY coalesce(nullif(level, ''), big_blind::TEXT) ORDER BY began OFFSET 1),
                lengths AS (SELECT epoch(began - lag(began) OVER (ORDER BY began)) AS seconds FROM levels)
           SELECT min(started_at) AS start, count(DISTINCT table_number) AS tables,
               (SELECT coalesce(median(seconds), 0)::BIGINT FROM lengths) AS level_seconds,
               (SELECT stack FROM seats JOIN played USING (game, hand)
                GROUP BY ordinal, stack ORDER BY ordinal, count(*) DESC, stack DESC LIMIT 1) AS initial_stack
           FROM played""",
        game=game,
    )
    return TournamentFacts(facts["start"], facts["initial_stack"] or 0, facts["tables"], facts["level_seconds"])
