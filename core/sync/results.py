"""What the sync commands answer with."""

from datetime import datetime

import msgspec


class RoundResult(msgspec.Struct, frozen=True, kw_only=True):
    """What one round did, in records."""

    sent: int = 0
    received: int = 0
    conflicts: int = 0
    """How many proposals it put in review."""
    renumbered: int = 0
    """How many of a joining home's records got another id."""


class JoinResult(RoundResult, frozen=True, kw_only=True):
    """What joining did."""

    name: str
    started: bool
    """Whether this machine started the shared store."""


class LeaveResult(msgspec.Struct, frozen=True, kw_only=True):
    """Which machine was taken out."""

    name: str
    this: bool
    listed: bool = False
    """Whether the shared store still lists it, because that could not be told."""


class MachineStatus(msgspec.Struct, frozen=True, kw_only=True):
    """One machine of the shared store."""

    name: str
    seat: int
    """The digit in which its new ids end."""
    this: bool
    seen: datetime | None


class SyncStatus(msgspec.Struct, frozen=True, kw_only=True):
    """Where sync stands."""

    joined: bool
    machines: tuple[MachineStatus, ...] = ()
    waiting: int = 0
    """Records that changed here and are not sent yet."""
    problem: str = ""
