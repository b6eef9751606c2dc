"""Choosing which feed items become articles, within the daily limit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from msgspec.structs import replace
from tinydb import where

from .. import limits
from ..errors import MuseError
from ..feed.records import Article, Dismissal, Subscription
from ..feed.service import Feed
from ..feed.urls import canonical_url, site_name
from ..log import log_error
from ..settings import Settings
from ..store import Store
from .candidates import Candidate, find_new_candidates, published_at
from .preferences import FeedPreferences
from .relevance.scorer import Relevance
from .results import Refreshed
from .skipped import SkippedCache, SkippedCandidates
from .web.feed_parser import ParsedFeed
from .web.fetch import FetchError, FetchResponse
from .web.markup import html_to_markdown, html_to_text

NO_CONTENT = "*The feed gives only its title.*"
_RESCORE_WITHIN = timedelta(days=3)
_SAME_CUE_PENALTY = 0.2
_MARKUP_TO_MATCH = 20_000


@dataclass
class FeedUpdate:
    """What one check of a subscription found: the fields that change, and its items."""

    subscription: Subscription
    changes: dict[str, Any]
    new: Sequence[Candidate] = ()
    skipped: SkippedCandidates = field(default_factory=SkippedCandidates)
    scored: list[tuple[Candidate, Relevance]] = field(default_factory=list[tuple[Candidate, Relevance]])


@dataclass(frozen=True)
class _Pick:
    update: FeedUpdate
    piece: Candidate
    relevance: Relevance


class Picker:
    """Scores and converts items outside the store's lock, then writes one transaction."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._feed = Feed(store, settings)
        self._per_day = settings.muse.feed_per_day
        self._store = store
        self._subscriptions = store.table(Subscription)
        self._addresses = {canonical_url(each.url): each.id for each in self._subscriptions.all()}
        self._articles = store.table(Article)
        self._skipped_cache = SkippedCache(store.cache)
        self._now = store.clock.utc()
        self.preferences = FeedPreferences(store, settings)
        self.skipped_count = 0
        """How many new items were skipped so far."""

    def build_update(
        self, subscription: Subscription, page: FetchResponse, parsed_feed: ParsedFeed | None
    ) -> FeedUpdate:
        """The update for a feed that answered. `parsed_feed` is None where the feed has not changed."""
        changes: dict[str, Any] = {"checked": self._now, "error": None, "retry_at": None, "gone": False}
        changes["fresh_until"] = self._now + page.fresh_for if page.fresh_for else None
        if page.moved_to and self._claim_address(page.moved_to, subscription):
            changes |= {"url": page.moved_to, "moved_from": subscription.first_url}
        if parsed_feed is None:
            return FeedUpdate(subscription, changes)
        pieces, seen = find_new_candidates(subscription, parsed_feed, self._now)
        changes |= {"etag": page.etag, "modified": page.modified, "seen": seen}
        changes |= {"title": subscription.title or parsed_feed.title, "site": parsed_feed.site or subscription.site}
        return FeedUpdate(subscription, changes, pieces)

    def build_failure(self, subscription: Subscription, error: Exception) -> FeedUpdate:
        """The update for a feed that could not be read: it records the error."""
        problem = str(error)
        if not isinstance(error, MuseError):
            problem = f"Muse could not read this feed. See {log_error(self._store.home, error)}."
        changes: dict[str, Any] = {"checked": self._now, "error": problem, "retry_at": None, "fresh_until": None}
        if isinstance(error, FetchError) and error.gone:
            advice = "Muse no longer checks it. Unsubscribe, or subscribe again to try once more."
            changes |= {"gone": True, "error": f"{problem} {advice}"}
        elif isinstance(error, FetchError) and error.retry_after:
            changes["retry_at"] = self._now + error.retry_after
        return FeedUpdate(subscription, changes)

    def apply(self, updates: Sequence[FeedUpdate], transaction: AbstractContextManager[object]) -> list[Article]:
        """Add the best pieces to the Feed, and store each subscription as it now is. A new one is added."""
        with self._store.reading():
            today = self._list_todays_picks()
            for update in updates:
                self._score(update, has_room=len(today) < self._per_day)
            picks = [(pick, _to_markdown(pick.piece)) for pick in self._choose(updates, today)]
        with transaction:
            added = self._add(picks, updates)
        with self._store.reading():
            for update in updates:
                self._cache_skipped(update)
        return added

    def summarize(self, updates: Sequence[FeedUpdate], added: Sequence[Article]) -> Refreshed:
        """The outcome of a refresh that checked these feeds and added these articles."""
        subscriptions = [update.subscription for update in updates]
        return Refreshed(
            checked=len(updates),
            added=tuple(added),
            skipped=self.skipped_count,
            failed=tuple(each for each in subscriptions if each.error),
            notice=self.preferences.notice,
            nothing_to_match=not self.preferences.scorer.has_cues and not all(each.all for each in subscriptions),
        )

    def _claim_address(self, url: str, subscription: Subscription) -> bool:
        """Whether `subscription` may move to `url`. Two that move to one address must not both take it."""
        return self._addresses.setdefault(canonical_url(url), subscription.id) == subscription.id

    def _score(self, update: FeedUpdate, *, has_room: bool) -> None:
        subscription = update.subscription
        update.skipped = self._skipped_cache.read(subscription, self._now)
        preferences_changed = update.skipped.judged_by != self._fingerprint_for(subscription)
        again = [
            piece
            for piece in update.skipped.pieces
            if self._now - piece.met < _RESCORE_WITHIN and (preferences_changed or (piece.waits and has_room))
        ]
        for piece in {piece.key: piece for piece in [*again, *update.new]}.values():
            if not self._feed.find_by_key(piece.key):
                item = piece.item
                text = html_to_text(item.body[:_MARKUP_TO_MATCH])
                update.scored.append(
                    (piece, self.preferences.scorer.score(item.title, text, item.tags, subscription.id))
                )

    def _choose(self, updates: Sequence[FeedUpdate], today: Sequence[str | None]) -> Iterator[_Pick]:
        picks = [_Pick(update, piece, relevance) for update in updates for piece, relevance in update.scored]
        unfiltered = {pick.piece.key: pick for pick in picks if pick.update.subscription.all}
        yield from unfiltered.values()
        contenders: list[_Pick] = [pick for pick in picks if pick.relevance.cue and pick.piece.key not in unfiltered]
        per_cue = Counter(today)

        def rank(pick: _Pick) -> tuple[float, object]:
            # One busy subject should not take the whole day.
            return pick.relevance.score - _SAME_CUE_PENALTY * per_cue[_cue_id(pick.relevance)], published_at(pick.piece)

        while contenders and per_cue.total() < self._per_day:
            best: _Pick = max(contenders, key=rank)
            per_cue[_cue_id(best.relevance)] += 1
            contenders = [pick for pick in contenders if pick.piece.key != best.piece.key]
            yield best

    def _add(self, picks: Sequence[tuple[_Pick, str]], updates: Sequence[FeedUpdate]) -> list[Article]:
        """Under the lock. Another process may have picked, or unsubscribed, since the choice was made."""
        for update in updates:
            if not update.subscription.id:
                update.subscription = self._subscriptions.add(replace(update.subscription, **update.changes))
        room = self._per_day - len(self._list_todays_picks())
        added: list[Article] = []
        for pick, content in sorted(picks, key=lambda each: published_at(each[0].piece)):
            subscription = pick.update.subscription
            free = self._subscriptions.get(subscription.id) and not self._feed.find_by_key(pick.piece.key)
            if free and (subscription.all or room > 0):
                room -= not subscription.all
                body = self._store.bodies.add(f"feed-{self._articles.next_number()}", content)
                added.append(self._articles.add(_build_article(pick, body)))
        for update in updates:
            if self._subscriptions.get(update.subscription.id):
                update.subscription = self._subscriptions.update(update.subscription, **update.changes)
        return added

    def _cache_skipped(self, update: FeedUpdate) -> None:
        most = self._per_day
        full = f"The day's limit of {most} was reached; it may come in on another day."
        left = {
            piece.key: replace(
                piece, why=f"{relevance.why} {full}" if relevance.cue else relevance.why, waits=bool(relevance.cue)
            )
            for piece, relevance in update.scored
            if not self._feed.find_by_key(piece.key)
        }
        self.skipped_count += sum(piece.key in left for piece in update.new)
        if update.scored:
            scored = {piece.key for piece, _ in update.scored}
            pieces = [*left.values(), *(piece for piece in update.skipped.pieces if piece.key not in scored)]
            pieces.sort(key=lambda piece: piece.met, reverse=True)
            self._skipped_cache.write(
                update.subscription, SkippedCandidates(self._fingerprint_for(update.subscription), pieces)
            )

    def _fingerprint_for(self, subscription: Subscription) -> str:
        return "all" if subscription.all else self.preferences.fingerprint

    def _list_todays_picks(self) -> list[str | None]:
        """The goal or interest of each of today's picks. Dismissing one makes no room for another."""
        clock = self._store.clock
        fetched = where("subscription_id") != None  # noqa: E711
        present = [(each.created, each) for each in self._articles.search(fetched)]
        dismissed = [(each.added, each) for each in self._store.table(Dismissal).search(fetched)]
        unfiltered = {each.id for each in self._subscriptions.search(where("all") == True)}  # noqa: E712
        today, lately = clock.today(), self._now - timedelta(days=2)
        return [
            each.topic_id or each.goal_id
            for added, each in [*present, *dismissed]
            if added and added > lately and clock.day(added) == today and each.subscription_id not in unfiltered
        ]


def _cue_id(relevance: Relevance) -> str | None:
    return relevance.cue.id if relevance.cue else None


def _build_article(pick: _Pick, body: str) -> Article:
    item, cue, subscription = pick.piece.item, pick.relevance.cue, pick.update.subscription
    return Article(
        key=pick.piece.key,
        title=item.title,
        sources=(item.link,) if item.link else (),
        why=cue.why if cue else f"You take everything from “{subscription.title or site_name(subscription.url)}”.",
        goal_id=cue.id if cue and cue.kind == "goal" else None,
        topic_id=cue.id if cue and cue.kind == "interest" else None,
        subscription_id=subscription.id,
        published=item.published,
        body=body,
    )


def _to_markdown(piece: Candidate) -> str:
    item = piece.item
    return truncate_content(html_to_markdown(item.body[: 2 * limits.ARTICLE_BYTES], item.link)) or NO_CONTENT


def truncate_content(content: str) -> str:
    """`content`, cut to the limit for an article with a note that says so."""
    encoded = content.encode(errors="replace")
    if len(encoded) <= limits.ARTICLE_BYTES:
        return encoded.decode()
    return encoded[: limits.ARTICLE_BYTES - 100].decode(errors="ignore") + "\n\n*Cut here. The rest is at the source.*"
