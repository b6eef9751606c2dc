"""One refresh: fetch the feeds that are due, pick from them, and remove old unread articles."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from msgspec.structs import replace
from tinydb import where

from ..errors import MuseError
from ..feed.records import Article, Dismissal, Subscription
from ..settings import Settings
from ..store import Store
from .results import Refreshed

if TYPE_CHECKING:
    from .picker import FeedUpdate, Picker
    from .web.fetch import FetchError, FetchResponse

# A little under an hour, so that an hourly job does not miss every second time.
_STALE = timedelta(minutes=55)


def find_due(store: Store, only_stale: bool) -> list[Subscription]:
    """The subscriptions to check. `only_stale` leaves out those that were checked lately or are still current."""
    now = store.clock.utc()
    return [each for each in store.table(Subscription).all() if _is_due(each, now, only_stale)]


def _is_due(subscription: Subscription, now: datetime, only_stale: bool) -> bool:
    if subscription.gone:
        return False
    if not subscription.checked or now < subscription.checked:  # A clock that was set back must not stop the checks.
        return True
    waits = [subscription.retry_at, *((subscription.checked + _STALE, subscription.fresh_until) if only_stale else ())]
    return all(until <= now for until in waits if until)


def refresh_feeds(store: Store, settings: Settings, only_stale: bool) -> Refreshed:
    """Do the work of `Subscriptions.refresh` in this process."""
    due = find_due(store, only_stale)
    aged_out = _remove_old_articles(store, settings)
    now = store.clock.utc()
    left_alone = tuple(each for each in store.table(Subscription).all() if not _is_due(each, now, only_stale=False))
    refreshed = _check_feeds(store, settings, due) if due else Refreshed()
    return replace(refreshed, aged_out=aged_out, left_alone=left_alone)


def _check_feeds(store: Store, settings: Settings, due: Sequence[Subscription]) -> Refreshed:
    from .picker import Picker
    from .web.fetch import FetchRequest, fetch_all

    picker = Picker(store, settings)
    updates: list[FeedUpdate] = []
    added: list[Article] = []
    for batch in fetch_all([FetchRequest(each.url, each.etag, each.modified) for each in due]):
        arrived = [_read_response(picker, due[index], outcome) for index, outcome in sorted(batch, key=lambda o: o[0])]
        added += picker.apply(arrived, store.unrecorded())
        updates += arrived
    return picker.summarize(updates, added)


def _remove_old_articles(store: Store, settings: Settings) -> int:
    articles = store.table(Article)
    cutoff = store.clock.utc() - timedelta(days=settings.muse.feed_days)
    is_old = (where("ages_out") == True) & (where("created") <= cutoff)  # noqa: E712
    if not articles.first(is_old):
        return 0
    with store.unrecorded():
        for article in (gone := articles.search(is_old)):
            if article.feedback:  # Feedback still shapes later picks.
                store.table(Dismissal).add(Dismissal.of(article))
            articles.remove(article)
    return len(gone)


def _read_response(picker: "Picker", subscription: Subscription, outcome: "FetchResponse | FetchError") -> "FeedUpdate":
    from .web.discovery import require_feed

    try:
        if isinstance(outcome, MuseError):
            raise outcome
        return picker.build_update(subscription, outcome, None if outcome.unchanged else require_feed(outcome))
    except Exception as error:  # Whatever one feed provokes must not stop the others.
        return picker.build_failure(subscription, error)
