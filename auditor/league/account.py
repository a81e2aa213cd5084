"""The key of a player's account."""

LIVE = "live"  # the "site" of someone known only from the roster or a results file
UNNAMED = "unnamed"  # that of someone who is only counted in a stated field


class Account(str):
    """One id on one site. It is the string "site:id", as the journal, JSON and links spell it."""

    __slots__ = ()

    @classmethod
    def of(cls, site: str, player_id: str) -> "Account":
        return cls(f"{site}:{player_id}")

    @classmethod
    def in_ledger(cls, player_id: str, name: str) -> "Account":
        """A spreadsheet may have destroyed the id."""
        return cls.of("pokernow", player_id) if player_id else cls.of(LIVE, name)

    @property
    def site(self) -> str:
        return self.partition(":")[0]

    @property
    def id(self) -> str:
        return self.partition(":")[2]
