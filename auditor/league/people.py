"""Who is who. A person has one account or several."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import tzinfo
from typing import Annotated, NamedTuple

from pydantic import Field

from auditor.errors import FloorcallError
from auditor.league.account import LIVE, Account
from auditor.league.journal import AttachedSheet, ClaimedLedger, Declaration, Journal, Merge, Split
from auditor.league.namesakes import tell_apart
from auditor.settings_file import Settings, nearest
from auditor.store.database import Database

Name = Annotated[str, Field(min_length=1, max_length=100)]


class Member(Settings):
    """Someone on the league file's roster."""

    name: Name
    aliases: tuple[Name, ...] = ()
    guest: bool = False
    handle: Annotated[str, Field(max_length=100)] = ""  # where to pay them


class _Identity(NamedTuple):
    key: Account  # their earliest account
    name: str


class Person(_Identity):
    mark = ""  # tells them from the league's others of that name, and has no part in comparing two people


class People:
    """Only a site's own change of id, or the organiser, joins two accounts. A shared name never does."""

    def __init__(
        self, database: Database, journal: Journal, roster: Sequence[Member] = (), zone: tzinfo | None = None
    ) -> None:
        self.names: dict[str, list[str]] = defaultdict(list)  # of each account, the latest last
        self._recency: dict[str, int] = {}  # of each account: larger has played later
        self._group: dict[str, list[Account]] = {}
        self._chosen: dict[str, str] = {}  # the name that the organiser gave to whoever has each account
        self._members = {member.name: member for member in roster}
        self._people: dict[str, Person] = {}
        self._merged: set[str] = set()  # the accounts that the organiser has named in a merge
        self._read_names(database, journal)
        self._follow_id_changes(database)
        if roster:
            self._follow_roster(database, roster)
        self._follow_journal(journal)
        self._mark_namesakes(database, zone)

    def _read_names(self, database: Database, journal: Journal) -> None:
        rows = database.rows("""
            SELECT site || ':' || player_id AS account, player_id, player
            FROM stays JOIN games USING (game) GROUP BY site, player_id, player
            ORDER BY max(coalesce(next_hand_at, ended_at)), account, max(stays.rowid)
        """)
        for index, row in enumerate(rows):
            self.names[row["account"]].append(row["player"].removesuffix(f" @ {row['player_id']}"))
            self._recency[row["account"]] = index
        for sheet in journal.of(AttachedSheet):
            for name, account in sheet.accounts.items():
                self.names.setdefault(account, [name])
        for ledger in reversed(journal.of(ClaimedLedger)):
            for account, name in ledger.names.items():
                self.names.setdefault(account, [name])
        for declaration in journal.of(Declaration):
            for account in declaration.entrants:
                self.names.setdefault(account, [Account(account).id])

    def _follow_id_changes(self, database: Database) -> None:
        for change in database.rows("""
            SELECT site, detail AS old_id, player_id FROM room_events e JOIN games USING (game)
            WHERE e.kind = 'id_changed' ORDER BY happened_at
        """):
            self._join(Account.of(change["site"], change[column]) for column in ("old_id", "player_id"))

    def _follow_roster(self, database: Database, roster: Sequence[Member]) -> None:
        """A name stands for every account that has used it, unless two of those sat at one table together."""
        users: dict[str, list[str]] = defaultdict(list)
        for account, names in self.names.items():
            for name in {account, *map(_loosely, names)}:
                users[name].append(account)
        namesakes = [account for found in users.values() if len(found) > 1 for account in found]
        met = _sat_together(database, namesakes)
        for member in roster:
            accounts = []
            for name in (member.name, *member.aliases):
                found = users.get(name) or users.get(_loosely(name), [])
                accounts += [each for each in found if not any(frozenset((each, other)) in met for other in found)]
            # The roster's own account comes last, so that what the journal says of someone outlives their roster name.
            own = Account.of(LIVE, member.name)
            self.names.setdefault(own, [member.name])
            self._chosen |= dict.fromkeys(self._join([*accounts, own]), member.name)

    def _follow_journal(self, journal: Journal) -> None:
        for entry in journal.entries:
            if isinstance(entry, Merge):
                group = self._join(entry.accounts)
                self._merged.update(group)
                earlier_names = (self._chosen[each] for each in group if each in self._chosen)
                if name := entry.name or next(earlier_names, ""):
                    self._chosen |= dict.fromkeys(group, name)
            elif isinstance(entry, Split) and entry.account in self._group:
                self._group.pop(entry.account).remove(Account(entry.account))
                self._chosen.pop(entry.account, None)

    def _mark_namesakes(self, database: Database, zone: tzinfo | None) -> None:
        groups = [alike for alike in by_name(self[account] for account in self.names) if len(alike) > 1]
        marks = tell_apart(database, [[self.accounts(person.key) for person in alike] for alike in groups], zone)
        for key, mark in marks.items():
            for account in self.accounts(key):
                self[account].mark = mark

    def merged(self) -> dict[str, str]:
        """The person of each account that the organiser or the roster has put with another on its site."""
        return {
            account: group[0]
            for account, group in self._group.items()
            if any(each in self._merged or each in self._chosen for each in group)
            and sum(each.site == Account(account).site for each in group) > 1
        }

    def introduce(self, account: str, name: str) -> None:
        """Names an account that is in no hand."""
        if not self.names.get(account):
            self.names[account] = [name]
            self._people.pop(account, None)

    def member(self, person: Person) -> Member | None:
        on_roster = (account.id for account in self.accounts(person.key) if account.site == LIVE)
        return next((self._members[name] for name in on_roster if name in self._members), None)

    def handle(self, person: Person) -> str:
        member = self.member(person)
        return member.handle if member else ""

    def _join(self, accounts: Iterable[str]) -> list[Account]:
        group = list(dict.fromkeys(member for account in accounts for member in self.accounts(account)))
        self._group |= dict.fromkeys(group, group)
        return group

    def accounts(self, account: str) -> list[Account]:
        """All the accounts of whoever has this one."""
        return self._group.get(account) or [Account(account)]

    def __getitem__(self, account: str) -> Person:
        if account not in self._people:
            group = self.accounts(account)
            last_used = max(group, key=lambda each: self._recency.get(each, -1))
            name = self._chosen.get(account) or (self.names.get(last_used) or [last_used.id])[-1]
            self._people[account] = Person(group[0], name)
        return self._people[account]

    def everyone(self) -> list[Person]:
        return sorted(
            {self[account] for account in self.names}, key=lambda person: (person.name.casefold(), person.key)
        )

    def known_as(self, person: Person) -> list[str]:
        used = (name for account in self.accounts(person.key) for name in self.names.get(account, ()))
        return list(dict.fromkeys([person.name, *used]))

    def called(self, wanted: str, among: Collection[Person]) -> list[Person]:
        """By account, else by present name, else by any name ever used, else by those in any letter case."""
        loose = _loosely(wanted)
        for fits in (
            lambda person: wanted in self.accounts(person.key),
            lambda person: wanted == person.name,
            lambda person: wanted in self.known_as(person),
            lambda person: loose in map(_loosely, self.known_as(person)),
        ):
            if found := list(filter(fits, among)):
                return found
        return []

    def find(
        self, wanted: str, among: Collection[Person] | None = None, *, file: str | None = None, line: int | None = None
    ) -> Person:
        """`file` and `line` say where the name was written, for the error if it fits nobody or several."""
        candidates = self.everyone() if among is None else among
        found = self.called(wanted, candidates)
        if not found:
            hint = nearest(wanted, (name for person in candidates for name in self.known_as(person)))
            scope = "" if among is None else " in this game"
            raise FloorcallError(f'There is no player "{wanted}"{scope}.', file=file, line=line, advice=hint)
        if len(found) > 1:
            keys = ", ".join(person.key for person in found)
            raise FloorcallError(
                f'Several people are called "{wanted}".',
                file=file,
                line=line,
                advice=f"Merge them, or name one by account: {keys}",
            )
        return found[0]


def _sat_together(database: Database, accounts: list[str]) -> set[frozenset[str]]:
    """The pairs of these accounts that were ever at one table at one time."""
    rows = database.rows(
        """WITH spans AS (
               SELECT s.game, site || ':' || player_id AS account, f.table_number, f.ordinal AS first, l.ordinal AS last
               FROM stays s JOIN games USING (game)
               JOIN hands f ON f.hand = first_hand JOIN hands l ON l.hand = last_hand
               WHERE site || ':' || player_id IN (SELECT unnest($accounts::VARCHAR[]))
           )
           SELECT DISTINCT a.account, b.account AS other FROM spans a JOIN spans b USING (game, table_number)
           WHERE a.account < b.account AND a.first <= b.last AND b.first <= a.last""",
        accounts=accounts,
    )
    return {frozenset(row.values()) for row in rows}


def _loosely(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())


def distinct_names(people: Iterable[Person]) -> Mapping[Person, str]:
    """Names for a list in which two people may share one."""
    return {person: _told_apart(person, group) for group in by_name(people) for person in group}


def by_name(people: Iterable[Person]) -> list[list[Person]]:
    """Those who share a name are in one list."""
    bearers = defaultdict(list)
    for person in dict.fromkeys(people):
        bearers[person.name].append(person)
    return list(bearers.values())


def _told_apart(person: Person, namesakes: Sequence[Person]) -> str:
    """Those with no mark, such as two who were merged after their result was posted, are numbered."""
    if len(namesakes) == 1:
        return person.name
    marks = {each.mark for each in namesakes}
    is_enough = "" not in marks and len(marks) == len(namesakes)
    return f"{person.name} ({person.mark if is_enough else f'no. {sorted(namesakes).index(person) + 1}'})"
