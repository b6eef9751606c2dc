"""The Feed's articles and its brief."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..errors import MuseError
from ..settings import Settings
from ..store import lookup
from ..store.store import Store
from ..text.strings import fold_case, one_line
from ..text.wording import format_count
from .article_filter import ArticleFilter
from .records import Article, Dismissal, FeedBrief

MOST_SOURCES = 100


class Feed:
    """The articles. A `reference` is an id, a bare number or a unique piece of a title."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._articles = store.table(Article)
        self._dismissals = store.table(Dismissal)
        self._briefs = store.table(FeedBrief)
        self._filter = ArticleFilter(self._read_content_or_empty)

    def add(
        self,
        title: str,
        content: str,
        *,
        key: str | None = None,
        sources: Sequence[str] = (),
        why: str = "",
        goal_id: str | None = None,
        topic_id: str | None = None,
        position: int = 0,
    ) -> Article:
        """Add an article, whose `content` is Markdown. A key that is there, or was dismissed, is refused."""
        title, content = limits.check_title(title), _check_content(content)
        article = Article(
            key=limits.check_title(key or "", "key", required=False) or title,
            title=title,
            sources=_check_sources(sources),
            why=limits.check_text(why, "reason", required=False),
            goal_id=goal_id,
            topic_id=topic_id,
            position=_check_position(position),
        )
        with self._store.change("article"):
            self._check_key_is_free(article.key)
            body = self._store.bodies.add(f"feed-{self._articles.next_number()}", content)
            return replace(self._articles.add(replace(article, body=body)), content=content)

    def list(self, query: str = "", *, unread: bool = False, limit: int | None = None) -> Sequence[Article]:
        """Articles without their content, newest first. Every word of `query` must be in the article somewhere."""
        articles = self._articles.cached(_newest_unread if unread else _newest)
        if limit is not None:
            limits.check_number(limit, "the limit", 0, 10**9)
        return tuple(islice(self._filter.filter(articles, query), limit)) if query.strip() else articles[:limit]

    def get(self, reference: str) -> Article:
        """One article with its content. It is not marked read."""
        return self._with_content(self._find(reference))

    def read(self, reference: str) -> Article:
        """One article with its content, marked read."""
        found = self.get(reference)
        if found.read:
            return found
        with self._store.unrecorded():
            return replace(self._articles.update(found, read=True), content=found.content)

    def mark_read(self, references: Iterable[str] | None = None, *, read: bool = True) -> Sequence[Article]:
        """Mark these articles, or all, as read or unread. Return those that changed."""
        with self._store.change("mark read" if read else "mark unread") as change:
            named = self._articles.all() if references is None else [self._find(each) for each in references]
            changed = [self._articles.update(article, read=read) for article in named if article.read != read]
            if len(changed) > 1:
                change.subject = change.subject or format_count(len(changed), "article")
        return changed

    def remember_position(self, reference: str, position: int) -> Article:
        """Note how far the reader has come. It stays out of history."""
        with self._store.unrecorded():
            return self._articles.update(self._find(reference), position=_check_position(position))

    def update(
        self,
        reference: str,
        *,
        title: str | None = None,
        content: str | None = None,
        sources: Sequence[str] | None = None,
        why: str | None = None,
        goal_id: str | None = None,
        feedback: str | None = None,
        position: int | None = None,
        expected_revision: int | None = None,
    ) -> Article:
        """Change the fields that are given. `feedback` of `more` or `less` steers later picks; empty clears it."""
        given: dict[str, Any] = {
            "title": None if title is None else limits.check_title(title),
            "sources": None if sources is None else _check_sources(sources),
            "why": None if why is None else limits.check_text(why, "reason", required=False),
            "feedback": None if feedback is None else limits.check_title(feedback, "feedback", required=False),
            "position": None if position is None else _check_position(position),
        }
        changes = {name: value for name, value in given.items() if value is not None}
        if goal_id is not None:
            changes["goal_id"] = goal_id or None
        with self._store.change("edit"):
            found = self._find(reference)
            lookup.check_revision(found, expected_revision)
            if content is not None and (content := _check_content(content)) != self._read_content_or_empty(found):
                changes["body"] = self._store.bodies.add(found.id, content)
            # Words that someone wrote into a fetched piece must not age out with it.
            if found.subscription_id and changes.keys() & {"title", "body", "why"}:
                changes["kept"] = True
            return self._with_content_or_empty(self._articles.update(found, **changes))

    def keep(self, reference: str, *, kept: bool = True) -> Article:
        """Stop a fetched piece from ageing out, or let it again."""
        with self._store.change("keep" if kept else "unkeep"):
            return self._with_content_or_empty(self._articles.update(self._find(reference), kept=kept))

    def dismiss(self, reference: str, *, expected_revision: int | None = None) -> Article:
        """Remove an article, and keep its key from returning."""
        with self._store.change("dismiss"):
            found = self._find(reference)
            lookup.check_revision(found, expected_revision)
            self._dismissals.add(Dismissal.of(found))
            self._articles.remove(found)
            return self._with_content_or_empty(found)

    def brief(self) -> str:
        """What the Feed should be about; empty until someone says."""
        return next((brief.text for brief in self._briefs.all()), "")

    def set_brief(self, text: str) -> str:
        """Replace the Feed brief. An empty one clears it."""
        text = limits.check_text(text, "Feed brief", required=False)
        with self._store.change("set the Feed brief", one_line(text, 60) or "to nothing"):
            if current := next(iter(self._briefs.all()), None):
                self._briefs.update(current, text=text)
            elif text:
                self._briefs.add(FeedBrief(text=text))
        return text

    def find_by_key(self, key: str) -> Article | Dismissal | None:
        """The article that has `key`, or the dismissal that keeps it out."""
        found = [*self._articles.lookup(_key, fold_case(key)), *self._dismissals.lookup(_key, fold_case(key))]
        return found[0] if found else None

    def _find(self, reference: str) -> Article:
        return lookup.find(self._articles, reference, listing="feed")

    def _with_content(self, article: Article) -> Article:
        return replace(article, content=self._store.bodies.read(article.body) if article.body else "")

    def _with_content_or_empty(self, article: Article) -> Article:
        return replace(article, content=self._read_content_or_empty(article))

    def _read_content_or_empty(self, article: Article) -> str:
        """The content, or nothing where its file is lost: that must not stop a search, or its own repair."""
        try:
            return self._with_content(article).content
        except MuseError:
            return ""

    def _check_key_is_free(self, key: str) -> None:
        existing = self.find_by_key(key)
        shown = one_line(key, 80)
        if isinstance(existing, Article):
            raise MuseError(f"“{shown}” is already in the Feed, as {existing.id}. Edit that one, or give another key.")
        if existing:
            raise MuseError(f"“{shown}” was dismissed, so it stays out. For a different piece, give another key.")


def _key(record: Article | Dismissal) -> tuple[str]:
    return (fold_case(record.key),)


def _newest(articles: Collection[Article]) -> tuple[Article, ...]:
    # The table is in order of number, which a stable sort keeps among those of one instant.
    return tuple(reversed(sorted(articles, key=attrgetter("created"))))  # noqa: C413


def _newest_unread(articles: Collection[Article]) -> tuple[Article, ...]:
    return _newest([article for article in articles if not article.read])


def _check_content(content: str) -> str:
    if (size := len(content.encode(errors="replace"))) > limits.ARTICLE_BYTES:
        most = limits.ARTICLE_BYTES // 10**6
        raise MuseError(f"The content has {size:,} bytes and the limit for an article is {most} MB. Shorten it.")
    limits.check_text(content, "content", most=limits.ARTICLE_BYTES)
    # Not trimmed: in Markdown, the first line's indent has a meaning.
    return content


def _check_sources(sources: Sequence[str]) -> tuple[str, ...]:
    given = [sources] if isinstance(sources, str) else sources
    kept = tuple(dict.fromkeys(limits.check_title(source, "source") for source in given if source.strip()))
    if len(kept) > MOST_SOURCES:
        raise MuseError(f"An article has at most {MOST_SOURCES} sources, not {len(kept):,}. Leave some out.")
    return kept


def _check_position(position: int) -> int:
    return limits.check_number(position, "position", 0, 10**9)
