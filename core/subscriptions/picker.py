"""From what the feeds offer to the few articles that come in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from .. import limits
from ..errors import MuseError
from ..feed.records import Article, Dismissal, Subscription
from ..feed.urls import site_name
from ..log import log_error
from .candidates import Candidate, find_new_candidates, published_at
from .preferences import FeedPreferences
from .relevance.scorer import Relevance
from .skipped import SkippedCache, SkippedCandidates
from .web.feed_parser import ParsedFeed
from .web.markup import html_to_markdown, html_to_text

if TYPE_CHECKING:
    from ..companion import Companion
    from .web.fetch import FetchResponse

_RESCORE_WITHIN = timedelta(days=3)
_SAME_CUE_PENALTY = 0.2
_MARKUP_TO_MATCH = 20_000


@dataclass
class FeedUpdate:
    """One subscription's part of a round: the fields that change, and its pieces."""

    subscription: Subscription
    changes: dict[str, Any]
    new: Sequence[Candidate] = ()
    passed: SkippedCandidates = field(default_factory=SkippedCandidates)
    weighed: list[tuple[Candidate, Relevance]] = field(default_factory=list[tuple[Candidate, Relevance]])


@dataclass(frozen=True)
class _Pick:
    offer: FeedUpdate
    piece: Candidate
    verdict: Relevance


class Picker:
    """Weighs and converts outside the store's lock, then writes one transaction."""

    def __init__(self, muse: "Companion") -> None:
        self._muse = muse
        self._store = muse.store
        self._subscriptions = muse.store.table(Subscription)
        self._articles = muse.store.table(Article)
        self._passed = SkippedCache(muse.store.cache)
        self._now = muse.clock.utc()
        self.taste = FeedPreferences(muse)
        self.skipped = 0
        """How many new pieces were passed over so far."""

    def offer(self, subscription: Subscription, page: "FetchResponse", channel: ParsedFeed | None) -> FeedUpdate:
        """What a feed's answer brings. `channel` is None where the feed has not changed."""
        changes: dict[str, Any] = {"checked": self._now, "error": None}
        if channel is None:
            return FeedUpdate(subscription, changes)
        pieces, seen = find_new_candidates(subscription, channel, self._now)
        changes |= {"etag": page.etag, "modified": page.modified, "seen": seen}
        changes |= {"title": subscription.title or channel.title, "site": channel.site or subscription.site}
        return FeedUpdate(subscription, changes, pieces)

    def failure(self, subscription: Subscription, error: Exception) -> FeedUpdate:
        """The part of a feed that gave nothing to read."""
        problem = str(error)
        if not isinstance(error, MuseError):
            problem = f"Muse could not read this feed. See {log_error(self._muse.home, error)}."
        return FeedUpdate(subscription, {"checked": self._now, "error": problem})

    def take(self, offers: Sequence[FeedUpdate], transaction: AbstractContextManager[object]) -> list[Article]:
        """Add the best pieces to the Feed, and store each subscription as it now is. A new one is added."""
        with self._store.reading():
            today = self._picked_today()
            for offer in offers:
                self._weigh(offer, has_room=len(today) < self._muse.settings.muse.feed_per_day)
            picks = [(pick, _to_markdown(pick.piece)) for pick in self._choose(offers, today)]
        with transaction:
            added = self._add(picks, offers)
        with self._store.reading():
            for offer in offers:
                self._pass_over(offer)
        return added

    def _weigh(self, offer: FeedUpdate, *, has_room: bool) -> None:
        subscription = offer.subscription
        offer.passed = self._passed.read(subscription, self._now)
        anew = offer.passed.judged_by != self._grounds(subscription)
        again = [
            piece
            for piece in offer.passed.pieces
            if self._now - piece.met < _RESCORE_WITHIN and (anew or (piece.waits and has_room))
        ]
        for piece in {piece.key: piece for piece in [*again, *offer.new]}.values():
            if not self._muse.feed.find_by_key(piece.key):
                item = piece.item
                text = html_to_text(item.body[:_MARKUP_TO_MATCH])
                offer.weighed.append((piece, self.taste.judge.verdict(item.title, text, item.tags, subscription.id)))

    def _choose(self, offers: Sequence[FeedUpdate], today: Sequence[str | None]) -> Iterator[_Pick]:
        picks = [_Pick(offer, piece, verdict) for offer in offers for piece, verdict in offer.weighed]
        whole = {pick.piece.key: pick for pick in picks if pick.offer.subscription.all}
        yield from whole.values()
        rivals: list[_Pick] = [pick for pick in picks if pick.verdict.cue and pick.piece.key not in whole]
        drawn = Counter(today)

        def rank(pick: _Pick) -> tuple[float, object]:
            # One busy subject should not take the whole day.
            return pick.verdict.score - _SAME_CUE_PENALTY * drawn[_cue_id(pick.verdict)], published_at(pick.piece)

        while rivals and drawn.total() < self._muse.settings.muse.feed_per_day:
            best: _Pick = max(rivals, key=rank)
            drawn[_cue_id(best.verdict)] += 1
            rivals = [pick for pick in rivals if pick.piece.key != best.piece.key]
            yield best

    def _add(self, picks: Sequence[tuple[_Pick, str]], offers: Sequence[FeedUpdate]) -> list[Article]:
        """Under the lock. Another process may have picked, or unsubscribed, since the choice was made."""
        for offer in offers:
            if not offer.subscription.id:
                offer.subscription = self._subscriptions.add(replace(offer.subscription, **offer.changes))
        room = self._muse.settings.muse.feed_per_day - len(self._picked_today())
        added: list[Article] = []
        for pick, content in sorted(picks, key=lambda each: published_at(each[0].piece)):
            subscription = pick.offer.subscription
            free = self._subscriptions.get(subscription.id) and not self._muse.feed.find_by_key(pick.piece.key)
            if free and (subscription.all or room > 0):
                room -= not subscription.all
                body = self._store.bodies.add(f"feed-{self._articles.next_number()}", content)
                added.append(self._articles.add(_build_article(pick, body)))
        for offer in offers:
            if self._subscriptions.get(offer.subscription.id):
                offer.subscription = self._subscriptions.update(offer.subscription, **offer.changes)
        return added

    def _pass_over(self, offer: FeedUpdate) -> None:
        most = self._muse.settings.muse.feed_per_day
        full = f"The day's limit of {most} was reached; it may come in on another day."
        left = {
            piece.key: replace(
                piece, why=f"{verdict.why} {full}" if verdict.cue else verdict.why, waits=bool(verdict.cue)
            )
            for piece, verdict in offer.weighed
            if not self._muse.feed.find_by_key(piece.key)
        }
        self.skipped += sum(piece.key in left for piece in offer.new)
        if offer.weighed:
            weighed = {piece.key for piece, _ in offer.weighed}
            pieces = [*left.values(), *(piece for piece in offer.passed.pieces if piece.key not in weighed)]
            pieces.sort(key=lambda piece: piece.met, reverse=True)
            self._passed.write(offer.subscription, SkippedCandidates(self._grounds(offer.subscription), pieces))

    def _grounds(self, subscription: Subscription) -> str:
        return "all" if subscription.all else self.taste.fingerprint

    def _picked_today(self) -> list[str | None]:
        """The goal or interest of each of today's picks. Dismissing one makes no room for another."""
        clock = self._muse.clock
        picking = [(each.created, each) for each in self._articles.all() if each.subscription_id]
        gone = [(each.added, each) for each in self._store.table(Dismissal).all() if each.subscription_id]
        whole = {subscription.id for subscription in self._subscriptions.all() if subscription.all}
        today, lately = clock.today(), self._now - timedelta(days=2)
        return [
            each.topic_id or each.goal_id
            for added, each in [*picking, *gone]
            if added and added > lately and clock.day(added) == today and each.subscription_id not in whole
        ]


def _cue_id(verdict: Relevance) -> str | None:
    return verdict.cue.id if verdict.cue else None


def _build_article(pick: _Pick, body: str) -> Article:
    item, cue, subscription = pick.piece.item, pick.verdict.cue, pick.offer.subscription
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
    return (
        truncate_content(html_to_markdown(item.body[: 2 * limits.ARTICLE_BYTES], item.link))
        or "*The feed gives only its title.*"
    )


def truncate_content(content: str) -> str:
    """`content`, cut to the limit for an article with a word to say so."""
    encoded = content.encode(errors="replace")
    if len(encoded) <= limits.ARTICLE_BYTES:
        return encoded.decode()
    return encoded[: limits.ARTICLE_BYTES - 100].decode(errors="ignore") + "\n\n*Cut here. The rest is at the source.*"
