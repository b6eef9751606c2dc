"""The cache of skipped feed items, kept for a week so that a new interest can still match them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import blake2b
from pathlib import Path

import msgspec

from ..errors import StoreError
from ..feed.records import Subscription
from ..store import files
from ..store.files import read_json
from .candidates import Candidate

_KEPT = timedelta(days=7)
_MOST = 200


class SkippedCandidates(msgspec.Struct, frozen=True):
    """One subscription's pieces, newest first. `judged_by` is the fingerprint of the preferences that scored them."""

    judged_by: str = ""
    pieces: Sequence[Candidate] = ()


class SkippedCache:
    """A file for each subscription. If one is lost, its items are only not scored again."""

    def __init__(self, cache: Path) -> None:
        self._folder = cache / "skipped"

    def read(self, subscription: Subscription, now: datetime) -> SkippedCandidates:
        """What `subscription` offered in the last week that is not in the Feed."""
        skipped = read_json(self._path(subscription), SkippedCandidates) or SkippedCandidates()
        return SkippedCandidates(skipped.judged_by, [piece for piece in skipped.pieces if now - piece.met < _KEPT])

    def write(self, subscription: Subscription, skipped: SkippedCandidates) -> None:
        """Replace what `read` gives."""
        # Those that wait for a free day go last, if there are too many.
        pieces = sorted(skipped.pieces, key=lambda piece: not piece.waits)[:_MOST]
        with suppress(StoreError):
            data = msgspec.json.encode(SkippedCandidates(skipped.judged_by, pieces))
            files.replace_file(self._path(subscription), data, durable=False)

    def keep_only(self, subscriptions: Collection[Subscription]) -> None:
        """Delete the files of subscriptions that have ended."""
        wanted = {self._path(subscription).name for subscription in subscriptions}
        for name in files.list_names(self._folder):
            if name not in wanted and not name.startswith("."):
                with suppress(OSError):
                    (self._folder / name).unlink()

    def _path(self, subscription: Subscription) -> Path:
        return self._folder / f"{blake2b(subscription.first_url.encode(), digest_size=8).hexdigest()}.json"
