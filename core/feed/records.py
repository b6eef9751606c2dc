"""The records of the Feed."""

from datetime import datetime
from typing import ClassVar

from ..store.records import Kind, MergeRules, Record
from .urls import is_web_url, strip_password

MORE = "more"
LESS = "less"


class Article(Record, frozen=True, kw_only=True):
    """A piece in the Feed. Listings leave `content` empty; `Feed.get` and `Feed.read` fill it."""

    stored_as: ClassVar[Kind] = Kind(
        noun="article",
        area="feed",
        table="articles",
        prefix="feed",
        derived=("content",),
        unlisted=("content",),
        hidden=("body",),
        refers=("goal_id", "topic_id", "subscription_id"),
        merge=MergeRules(same=("key",), greatest=("position",), automatic=("read", "published", "subscription_id")),
    )

    id: str = ""
    key: str
    """Its identity: no two articles share one, and a dismissed one's never returns."""
    title: str
    content: str = ""
    sources: tuple[str, ...] = ()
    why: str = ""
    goal_id: str | None = None
    topic_id: str | None = None
    position: int = 0
    """How far the reader has come."""
    feedback: str = ""
    """`more` or `less` like this, or an agent's own words."""
    read: bool = False
    subscription_id: str | None = None
    """The subscription that fetched it; None for what a person or an agent added."""
    published: datetime | None = None
    kept: bool = False
    body: str = ""

    @property
    def label(self) -> str:
        """Its title."""
        return self.title

    def words(self) -> str:
        """Its `why`. Search reads the body from its own file."""
        return self.why

    @property
    def link(self) -> str | None:
        """The first source that is safe to open in a browser."""
        return next(filter(is_web_url, self.sources), None)

    @property
    def ages_out(self) -> bool:
        """Whether it leaves the Feed by itself if nobody reads it."""
        return self.subscription_id is not None and not self.read and not self.kept


class Dismissal(Record, frozen=True, kw_only=True):
    """What stays of a dismissed article: enough to keep it from returning, and to steer later picks."""

    stored_as: ClassVar[Kind] = Kind(
        noun="dismissal",
        area="feed",
        table="dismissals",
        prefix="dismissal",
        refers=("article_id", "goal_id", "topic_id", "subscription_id"),
        merge=MergeRules(
            same=("key",), automatic=("article_id", "added", "title", "goal_id", "topic_id", "subscription_id")
        ),
    )

    id: str = ""
    key: str
    title: str = ""
    article_id: str | None = None
    added: datetime | None = None
    """When the article came into the Feed."""
    feedback: str = ""
    goal_id: str | None = None
    topic_id: str | None = None
    subscription_id: str | None = None

    # Only an imported one has these: the store that it came from kept them, and gets them back.
    content: str = ""
    sources: tuple[str, ...] = ()
    why: str = ""
    position: int = 0

    @classmethod
    def of(cls, article: Article) -> "Dismissal":
        """What stays of `article`."""
        shared = ("key", "title", "feedback", "goal_id", "topic_id", "subscription_id")
        return cls(article_id=article.id, added=article.created, **{name: getattr(article, name) for name in shared})

    @property
    def label(self) -> str:
        """The title that the article had."""
        return self.title or self.key


class FeedBrief(Record, frozen=True, kw_only=True):
    """What the Feed should be about, in the user's words. There is at most one."""

    stored_as: ClassVar[Kind] = Kind(
        noun="Feed brief", area="feed", table="brief", prefix="brief", merge=MergeRules(single=True)
    )

    id: str = ""
    text: str = ""

    @property
    def label(self) -> str:
        """Its text."""
        return self.text


class Subscription(Record, frozen=True, kw_only=True):
    """A feed that Muse picks from."""

    stored_as: ClassVar[Kind] = Kind(
        noun="subscription",
        area="feed",
        table="subscriptions",
        prefix="sub",
        hidden=("etag", "modified", "seen", "fresh_until", "moved_from"),
        merge=MergeRules(
            same=("url",),
            together=(
                ("checked", "error", "etag", "modified", "seen", "retry_at", "fresh_until", "gone"),
                ("url", "moved_from"),
            ),
            automatic=("checked", "error", "site", "retry_at", "gone"),
        ),
    )

    id: str = ""
    url: str
    title: str = ""
    site: str = ""
    folder: str = ""
    """Where another reader had filed it, kept for the OPML export."""
    all: bool = False
    """Whether every new item comes in, not only those that match."""
    checked: datetime | None = None
    error: str | None = None
    """Why the last check failed."""
    etag: str = ""
    modified: str = ""
    seen: str | None = None
    """A short hash of each item seen, with spaces between; None until the feed was first read."""
    retry_at: datetime | None = None
    """Until when its server asked not to be called."""
    fresh_until: datetime | None = None
    """Until when its server said that the feed stays as it is."""
    gone: bool = False
    """Whether its server said that it has ended, so that it is no longer checked."""
    moved_from: str = ""
    """Its first address, if it has moved since."""

    @property
    def first_url(self) -> str:
        """The address that it was subscribed at, which no move changes."""
        return self.moved_from or self.url

    @property
    def label(self) -> str:
        """Its title, or its address until that is known."""
        return self.title or strip_password(self.url)
