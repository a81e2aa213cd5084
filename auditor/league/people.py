"""Who is who. An account is one id on one site, and a person has one account or several."""

from typing import NamedTuple

from auditor.partition import Partition
from auditor.store.database import Database


class Person(NamedTuple):
    key: str
    name: str


def people(database: Database) -> dict[str, Person]:
    """The person behind each account, by "site:id". A change of id joins two accounts; a shared name never does."""
    accounts = database.rows("""
        SELECT site || ':' || player_id AS account, player_id, arg_max(player, (g.started_at, hand)) AS name
        FROM seats JOIN games g USING (game) GROUP BY ALL ORDER BY max(g.started_at), account
    """)
    same: Partition[str] = Partition()
    for change in database.rows("""
        SELECT site || ':' || player_id AS new, site || ':' || detail AS old FROM room_events e JOIN games USING (game)
        WHERE e.kind = 'id_changed' ORDER BY happened_at
    """):
        same.join(change["new"], change["old"])
    names = {same.root(row["account"]): row["name"].removesuffix(f" @ {row['player_id']}") for row in accounts}
    return {row["account"]: Person(root := same.root(row["account"]), names[root]) for row in accounts}
