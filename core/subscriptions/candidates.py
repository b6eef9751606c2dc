"""Finding a feed's new items, and giving each a key that is the same in every feed."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from urllib.parse import urlsplit

import msgspec

from ..feed.records import Subscription
from ..feed.urls import canonical_url, site_name
from ..text.strings import fold_case
from .web.feed_parser import FeedItem, ParsedFeed

_MOST_OLD_HASHES = 1_500
_RECENT = timedelta(days=7)
_SHORT_FEED = 50
_TOP_OF_ARCHIVE = 10
_MAX_BACKLOG = 20


class Candidate(msgspec.Struct, frozen=True):
    """A feed item that may become an article, first seen at `met`. `key` is the key that its article would have."""

    key: str
    item: FeedItem
    met: datetime
    why: str = ""
    """Why it was skipped."""
    waits: bool = False
    """Whether it matched, but the day's picks were made."""


def find_new_candidates(
    subscription: Subscription, parsed_feed: ParsedFeed, now: datetime
) -> tuple[list[Candidate], str]:
    """The items not seen before, without any backlog, and the new value of `Subscription.seen`."""
    before = (subscription.seen or "").split()
    seen, current = set(before), dict[str, None]()
    addresses = [item.link and canonical_url(item.link) for item in parsed_feed.items]
    links = Counter(addresses)
    guids = Counter(item.guid for item in parsed_feed.items)
    titles = Counter(item.title for item in parsed_feed.items)
    # Agents see keys, and a private feed's address holds its secret.
    scope = f"{site_name(subscription.first_url)}#{_short_hash(canonical_url(subscription.first_url))}"
    pieces: list[Candidate] = []
    for item, link in zip(parsed_feed.items, addresses, strict=True):
        # A link that several items share, or the front page, names none of them.
        if links[link] > 1 or not (urlsplit(item.link).path.strip("/") or "?" in link or "#" in link):
            link = ""
        # Never the date: feeds move it whenever they touch an item.
        words = fold_case(item.title) + (item.body if titles[item.title] > 1 else "")
        guid = item.guid if guids[item.guid] == 1 else ""
        name = _short_hash(link or guid or words)
        # Some feeds give every item one guid, so under a new link it is the same item only if its title is too.
        hashes = [name, _short_hash(f"{item.guid} {words}")] if item.guid else [name]
        if seen.isdisjoint(hashes):
            pieces.append(Candidate(link or f"{scope}-{name}", item, now))
        current.update(dict.fromkeys([*hashes, _short_hash(guid)] if guid else hashes))
    # Items drop out of a feed and come back, so their hashes outlast them.
    older = [digest for digest in before if digest not in current][:_MOST_OLD_HASHES]
    unique = list({piece.key: piece for piece in reversed(pieces)}.values())[::-1]
    return _drop_backlog(unique, subscription, now), " ".join([*current, *older])


def _drop_backlog(pieces: Sequence[Candidate], subscription: Subscription, now: datetime) -> list[Candidate]:
    dated = sorted((piece for piece in pieces if piece.item.published), key=published_at, reverse=True)
    recent = [piece for piece in dated if now - published_at(piece) <= _RECENT]
    undated = [piece for piece in pieces if not piece.item.published]
    if subscription.seen is None:
        # With no dates to go by, a short feed is taken to be current, and a long one to be an archive.
        current = undated if len(undated) <= _SHORT_FEED else undated[:_TOP_OF_ARCHIVE]
        return (recent + current)[: _MAX_BACKLOG if subscription.all else None]
    # A few old dates are late arrivals. Many are an archive that was published anew.
    return (dated if len(dated) - len(recent) <= _MAX_BACKLOG else recent) + undated


def published_at(piece: Candidate) -> datetime:
    """When it came out, or else when it was first seen."""
    return piece.item.published or piece.met


def _short_hash(name: str) -> str:
    return blake2b(name.encode(errors="replace"), digest_size=5).hexdigest()
