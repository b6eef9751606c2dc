"""What the user has allowed a mind, and the log of every decision."""

from datetime import datetime
from typing import ClassVar, Literal, get_args

from ...store import DetailedRecord, Kind, MergeRules, Record

Level = Literal["stranger", "familiar", "close", "bonded"]
Term = Literal["standing", "session", "ask_each_time"]
ConsentOutcome = Literal["allowed", "denied", "requested", "granted", "revoked", "raised", "lowered"]

LEVELS: tuple[Level, ...] = get_args(Level)
TERMS: tuple[Term, ...] = get_args(Term)


class Relationship(Record, frozen=True, kw_only=True):
    """Where the user and a mind stand. A mind has at most one; with none they are strangers."""

    stored_as: ClassVar[Kind] = Kind(
        noun="relationship", area="mind", table="relationships", prefix="relationship", merge=MergeRules(single=True)
    )

    id: str = ""
    level: Level


class Grant(Record, frozen=True, kw_only=True):
    """The user's consent to one domain."""

    stored_as: ClassVar[Kind] = Kind(
        noun="grant",
        area="mind",
        table="grants",
        prefix="grant",
        merge=MergeRules(same=("domain",), together=(("level", "expires"),), automatic=("approvals",)),
    )

    id: str = ""
    domain: str
    level: Term
    expires: datetime | None = None
    """When a session grant ends."""
    approvals: int = 0
    """Under ask_each_time: single uses that the user has allowed and the mind has not yet made."""

    @property
    def label(self) -> str:
        return self.domain


class ConsentDecision(DetailedRecord, frozen=True, kw_only=True):
    """One line of the consent log. It never holds the words that were to be recorded."""

    stored_as: ClassVar[Kind] = Kind(noun="decision", area="mind", table="consent_log", prefix="decision")

    id: str = ""
    domain: str
    """A consent domain, or `relationship`."""
    outcome: ConsentOutcome
    by: str
    detail: str = ""
