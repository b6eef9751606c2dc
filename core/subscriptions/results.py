"""What subscribing and refreshing report."""

from datetime import datetime

import msgspec

from ..feed.records import Article, Subscription
from ..text.wording import format_count


class Refreshed(msgspec.Struct, frozen=True, kw_only=True):
    """The outcome of checking some feeds."""

    checked: int = 0
    added: tuple[Article, ...] = ()
    skipped: int = 0
    """New pieces that were passed over."""
    aged_out: int = 0
    failed: tuple[Subscription, ...] = ()
    left_alone: tuple[Subscription, ...] = ()
    """Feeds that were not asked: their server wants a wait, or has said that they are gone."""
    nothing_to_match: bool = False
    """Whether there is no goal, interest or Feed brief, though some subscription needs one."""
    notice: str = ""
    """Why the embedding model could not be used, though it is on."""

    @property
    def summary(self) -> str:
        """One line for a toast."""
        parts = [format_count(len(self.added), "new piece") if self.added else "Nothing new"]
        parts += [f"{self.skipped:,} passed over"] if self.skipped else []
        parts += [f"{self.aged_out:,} aged out"] if self.aged_out else []
        parts += [f"{format_count(len(self.failed), 'feed')} failed"] if self.failed else []
        parts += [f"{format_count(len(self.left_alone), 'feed')} left alone"] if self.left_alone else []
        return " · ".join(parts)


class Subscribed(msgspec.Struct, frozen=True):
    """A subscription, and what its first check brought."""

    subscription: Subscription
    first: Refreshed


class SkippedItem(msgspec.Struct, frozen=True, kw_only=True):
    """A piece that was passed over, and why."""

    title: str
    sources: tuple[str, ...]
    why: str
    subscription_id: str
    published: datetime
