"""Subscriptions, refreshing them, and saving single pages."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from msgspec.structs import replace

from .. import limits
from ..errors import MuseError
from ..feed.records import Article, Dismissal, Subscription
from ..feed.urls import canonical_url, is_web_url, parse_web_url, strip_password
from ..store import lookup
from ..text.strings import one_line
from .results import Refreshed, SkippedItem, Subscribed

if TYPE_CHECKING:
    from ..companion import Companion
    from .picker import FeedUpdate, Picker
    from .web.fetch import FetchError, FetchResponse

# A little under an hour, so that an hourly job does not miss every second time.
_STALE = timedelta(minutes=55)


class Subscriptions:
    """The feeds that Muse picks from. `add`, `refresh` and `save` use the network, and wait up to 20 s for it."""

    def __init__(self, muse: "Companion") -> None:
        self._muse = muse
        self._store = muse.store
        self._table = muse.store.table(Subscription)

    def list(self) -> Sequence[Subscription]:
        """Every subscription, oldest first."""
        return tuple(self._table.all())

    def add(self, url: str, *, everything: bool = False) -> Subscribed:
        """Follow a feed, or the feed that a page points to, and pick from its last few days.

        With `everything`, every new item comes in. Naming a feed again changes that choice.
        """
        from .picker import Picker
        from .web.discovery import discover_feed

        url = parse_web_url(url)
        known = self._changeable(url, everything)
        url, page, channel = discover_feed(known.url if known else url)
        known = known or self._changeable(url, everything) or self._changeable(page.url, everything)
        picker = Picker(self._muse)
        offer = picker.offer(replace(known or Subscription(url=url), all=everything), page, channel)
        offer.changes["all"] = everything

        @contextmanager
        def change() -> Generator[None]:
            with self._store.change("subscribe", one_line(channel.title or strip_password(url), 60)):
                if not known and (meanwhile := self._at(url)):
                    raise _already_subscribed_error(meanwhile)
                yield

        added = picker.take([offer], change())
        return Subscribed(offer.subscription, _summarize(picker, [offer], added))

    def add_unfetched(
        self, url: str, *, title: str = "", site: str = "", folder: str = "", everything: bool = False
    ) -> bool:
        """Follow a feed from the next refresh on, without fetching it now. False if it is followed already."""
        url, title, folder = parse_web_url(url), one_line(title, 300), one_line(folder, 300)
        with self._store.change("subscribe"):
            return not self._at(url) and bool(
                self._table.add(Subscription(url=url, title=title, site=site, folder=folder, all=everything))
            )

    def remove(self, reference: str) -> Subscription:
        """Stop following the feed with this id, address or piece of a title. Its articles stay."""
        from .skipped import SkippedCache

        with self._store.change("unsubscribe"):
            by_address = self._at(reference) if is_web_url(reference) else None
            found = by_address or lookup.find(self._table, reference, listing="subscriptions")
            self._table.remove(found)
        if not self._store.session.rehearsing:
            SkippedCache(self._store.cache).keep_only(self._table.all())
        return found

    def refresh(self, only_stale: bool = False, *, apart: bool = False) -> Refreshed:
        """Check the feeds, add what matches, and let old unread pieces go. A feed's failure is noted, not raised.

        `only_stale` leaves out feeds that were checked within the hour. `apart` does the work in a child process
        of low priority, so that it takes nothing from a screen that this one draws.
        """
        now = self._muse.clock.utc()
        due = [
            each
            for each in self._table.all()
            if not (only_stale and each.checked and timedelta(0) <= now - each.checked < _STALE)
        ]
        if due and apart:
            from .refresh_process import refresh_in_child

            return refresh_in_child(self._muse, only_stale)
        aged_out = self._age_out()
        return replace(self._check(due), aged_out=aged_out) if due else Refreshed(aged_out=aged_out)

    def skipped(self, limit: int | None = None) -> Sequence[SkippedItem]:
        """What was passed over in the last week, newest first, each with the reason."""
        from .candidates import published_at
        from .skipped import SkippedCache

        passed, now = SkippedCache(self._store.cache), self._muse.clock.utc()
        with self._store.reading():
            found = [
                SkippedItem(
                    title=piece.item.title,
                    sources=(piece.item.link,) if piece.item.link else (),
                    why=piece.why,
                    subscription_id=subscription.id,
                    published=published_at(piece),
                )
                for subscription in self._table.all()
                for piece in passed.read(subscription, now).pieces
                if not self._muse.feed.find_by_key(piece.key)
            ]
        return limits.first(sorted(found, key=lambda each: each.published, reverse=True), limit)

    def save(self, url: str) -> Article:
        """Keep one page as readable Markdown. If a feed had brought its summary, that article gets the whole text."""
        from .picker import truncate_content
        from .preferences import FeedPreferences
        from .web.discovery import fetch_article

        feed, url = self._muse.feed, parse_web_url(url)
        final, page = fetch_article(url)
        title, content = one_line(page.title, 300) or canonical_url(final), truncate_content(page.content)
        cue = FeedPreferences(self._muse).judge.verdict(title, content).cue
        with self._store.change("save"):
            holder = feed.find_by_key(canonical_url(url)) or feed.find_by_key(canonical_url(final))
            if isinstance(holder, Dismissal):
                raise MuseError("You dismissed that page, so it stays out. `history` lists the change, for `undo`.")
            if holder and not holder.subscription_id:
                raise MuseError(f"That page is already in the Feed. Open it with `read {holder.id}`.")
            if holder:
                feed.keep(holder.id)
                return feed.update(holder.id, content=content)
            return feed.add(
                title,
                content,
                key=canonical_url(final)[: limits.TITLE_CHARS],
                sources=[strip_password(url)],
                why=f"You saved it. {cue.why if cue else ''}",
                goal_id=cue.id if cue and cue.kind == "goal" else None,
                topic_id=cue.id if cue and cue.kind == "interest" else None,
            )

    def _at(self, url: str) -> Subscription | None:
        return next(iter(self._table.lookup(_address, canonical_url(url))), None)

    def _changeable(self, url: str, everything: bool) -> Subscription | None:
        """The subscription at `url`, if there is one; refused where subscribing again would change nothing."""
        if (known := self._at(url)) and known.all == everything:
            raise _already_subscribed_error(known)
        return known

    def _check(self, due: Sequence[Subscription]) -> Refreshed:
        from .picker import Picker
        from .web.fetch import FetchRequest, fetch_all

        picker = Picker(self._muse)
        offers: list[FeedUpdate] = []
        added: list[Article] = []
        for batch in fetch_all([FetchRequest(each.url, each.etag, each.modified) for each in due]):
            arrived = [
                _read_response(picker, due[index], outcome) for index, outcome in sorted(batch, key=lambda o: o[0])
            ]
            added += picker.take(arrived, self._store.unrecorded())
            offers += arrived
        return _summarize(picker, offers, added)

    def _age_out(self) -> int:
        articles = self._store.table(Article)
        before = self._muse.clock.utc() - timedelta(days=self._muse.settings.muse.feed_days)

        def old() -> list[Article]:
            return [article for article in articles.all() if article.ages_out and article.created <= before]

        if not old():
            return 0
        with self._store.unrecorded():
            for article in (gone := old()):
                if article.feedback:  # The opinion outlives the piece.
                    self._store.table(Dismissal).add(Dismissal.of(article))
                articles.remove(article)
        return len(gone)


def _address(subscription: Subscription) -> tuple[str]:
    return (canonical_url(subscription.url),)


def _already_subscribed_error(known: Subscription) -> MuseError:
    return MuseError(f"You already subscribe to “{one_line(known.label, 60)}”, as {known.id}. `refresh` checks it.")


def _read_response(picker: "Picker", subscription: Subscription, outcome: "FetchResponse | FetchError") -> "FeedUpdate":
    from .web.discovery import require_feed

    try:
        if isinstance(outcome, MuseError):
            raise outcome
        return picker.offer(subscription, outcome, None if outcome.unchanged else require_feed(outcome))
    except Exception as error:  # Whatever one feed provokes must not stop the others.
        return picker.failure(subscription, error)


def _summarize(picker: "Picker", offers: Sequence["FeedUpdate"], added: Sequence[Article]) -> Refreshed:
    subscriptions = [offer.subscription for offer in offers]
    return Refreshed(
        checked=len(offers),
        added=tuple(added),
        skipped=picker.skipped,
        failed=tuple(each for each in subscriptions if each.error),
        nothing_to_match=not picker.taste.judge.has_cues and not all(each.all for each in subscriptions),
    )
