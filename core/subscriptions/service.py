"""Subscriptions, refreshing them, and saving single pages."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from .. import limits
from ..errors import MuseError, Remedy
from ..feed.records import Article, Dismissal, Subscription
from ..feed.service import Feed
from ..feed.urls import canonical_url, is_web_url, parse_web_url, strip_password
from ..settings import Settings
from ..store import Store, lookup
from ..text.strings import one_line
from .results import Refreshed, SkippedItem, Subscribed


class KnownPageError(MuseError):
    """The page to save is in the Feed already, or was dismissed from it."""


class Subscriptions:
    """The feeds that Muse picks from. `add`, `refresh` and `save` use the network, and wait up to 20 s for it."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._settings = settings
        self._feed = Feed(store, settings)
        self._store = store
        self._table = store.table(Subscription)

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
        known = self._find_unless_same(url, everything)
        url, page, parsed_feed = discover_feed(known.url if known else url)
        known = known or self._find_unless_same(url, everything) or self._find_unless_same(page.url, everything)
        picker = Picker(self._store, self._settings)
        update = picker.build_update(replace(known or Subscription(url=url), all=everything), page, parsed_feed)
        update.changes["all"] = everything

        @contextmanager
        def change() -> Generator[None]:
            with self._store.change("subscribe", one_line(parsed_feed.title or strip_password(url), 60)):
                if not known and (meanwhile := self._find_by_url(url)):
                    raise _already_subscribed_error(meanwhile)
                yield

        added = picker.apply([update], change())
        return Subscribed(update.subscription, picker.summarize([update], added))

    def add_unfetched(
        self, url: str, *, title: str = "", site: str = "", folder: str = "", everything: bool = False
    ) -> bool:
        """Follow a feed from the next refresh on, without fetching it now. False if it is followed already."""
        url, title, folder = parse_web_url(url), one_line(title, 300), one_line(folder, 300)
        with self._store.change("subscribe"):
            return not self._find_by_url(url) and bool(
                self._table.add(Subscription(url=url, title=title, site=site, folder=folder, all=everything))
            )

    def remove(self, reference: str) -> Subscription:
        """Stop following the feed with this id, address or piece of a title. Its articles stay."""
        from .skipped import SkippedCache

        with self._store.change("unsubscribe"):
            by_address = self._find_by_url(reference) if is_web_url(reference) else None
            found = by_address or lookup.find(self._table, reference, listing="subscriptions")
            self._table.remove(found)
        if not self._store.session.rehearsing:
            SkippedCache(self._store.cache).keep_only(self._table.all())
        return found

    def refresh(self, only_stale: bool = False, *, apart: bool = False) -> Refreshed:
        """Check the feeds, add what matches, and let old unread pieces go. A feed's failure is noted, not raised.

        `only_stale` leaves out feeds that were checked within the hour, or are current by their `max-age`. A feed
        whose server asked for a wait is always left out. `apart` does the work in a child process
        of low priority, so that it takes nothing from a screen that this one draws.
        """
        from .refresh import find_due, refresh_feeds

        if apart and find_due(self._store, only_stale):
            from .refresh_process import refresh_in_child

            return refresh_in_child(self._store, self._settings, only_stale)
        return refresh_feeds(self._store, self._settings, only_stale)

    def skipped(self, limit: int | None = None) -> Sequence[SkippedItem]:
        """What was passed over in the last week, newest first, each with the reason."""
        from .candidates import published_at
        from .skipped import SkippedCache

        skipped, now = SkippedCache(self._store.cache), self._store.clock.utc()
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
                for piece in skipped.read(subscription, now).pieces
                if not self._feed.find_by_key(piece.key)
            ]
        return limits.take_first(sorted(found, key=lambda each: each.published, reverse=True), limit)

    def save(self, url: str, *, why: str = "") -> Article:
        """Keep one page as readable Markdown. If a feed had brought its summary, that article gets the whole text."""
        from .picker import truncate_content
        from .preferences import FeedPreferences
        from .web.discovery import fetch_article

        feed, url = self._feed, parse_web_url(url)
        final, page = fetch_article(url)
        title, content = one_line(page.title, 300) or canonical_url(final), truncate_content(page.content)
        cue = FeedPreferences(self._store, self._settings).scorer.score(title, content).cue
        with self._store.change("save"):
            existing = feed.find_by_key(canonical_url(url)) or feed.find_by_key(canonical_url(final))
            if isinstance(existing, Dismissal):
                raise KnownPageError(
                    "You dismissed that page, so it stays out.", Remedy("history", "lists the change, for `undo`")
                )
            if existing and not existing.subscription_id:
                raise KnownPageError(
                    "That page is already in the Feed.", Remedy("read", arguments=existing.id, lead="Open it with")
                )
            if existing:
                feed.keep(existing.id)
                return feed.update(existing.id, content=content, why=why or None)
            return feed.add(
                title,
                content,
                key=canonical_url(final)[: limits.TITLE_CHARS],
                sources=[strip_password(url)],
                why=why or f"You saved it. {cue.why if cue else ''}",
                goal_id=cue.id if cue and cue.kind == "goal" else None,
                topic_id=cue.id if cue and cue.kind == "interest" else None,
            )

    def fetch_full_text(self, reference: str) -> Article:
        """Replace the summary that a feed brought with the whole text of its page, and keep the article."""
        from .picker import NO_CONTENT, truncate_content
        from .web.discovery import fetch_article

        article = self._feed.get(reference)
        if not article.link:
            raise MuseError("This article has no web address to fetch its text from.")
        if not article.subscription_id:
            raise MuseError("No feed brought this article, so its text is not replaced. Open its source instead.")
        content = truncate_content(fetch_article(article.link)[1].content)
        # A page behind a login shows less than the feed gave.
        if len(content) <= len(article.content) and article.content != NO_CONTENT:
            raise MuseError("The page has no more text than the article, which stays as it is.")
        with self._store.change("save"):
            return self._feed.update(article.id, content=content)

    def _find_by_url(self, url: str) -> Subscription | None:
        return next(iter(self._table.lookup(_url_key, canonical_url(url))), None)

    def _find_unless_same(self, url: str, everything: bool) -> Subscription | None:
        """The subscription at `url`, if there is one; refused where subscribing again would change nothing."""
        if (known := self._find_by_url(url)) and known.all == everything and not known.gone:
            raise _already_subscribed_error(known)
        return known


def _url_key(subscription: Subscription) -> set[str]:
    return {canonical_url(subscription.url), canonical_url(subscription.first_url)}


def _already_subscribed_error(known: Subscription) -> MuseError:
    return MuseError(
        f"You already subscribe to “{one_line(known.label, 60)}”, as {known.id}.", Remedy("refresh", "checks it")
    )
