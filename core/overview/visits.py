"""When the user was last here, so that a return after days away can be told from an ordinary start."""

from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import msgspec

from ..errors import MuseError
from ..services import Services
from ..store.files import make_folder, read_json, replace_file
from ..store.session import USER

AWAY_DAYS = 5
_USER_ACTORS = (USER, "telegram")
_RETURN_DAYS = 7
"""For this long after a return, `catch-up` still covers that absence."""


class _Visits(msgspec.Struct, omit_defaults=True):
    last: date | None = None
    left: date | None = None
    """The last day here before the latest absence."""
    returned: date | None = None


def record_visit(muse: Services) -> bool:
    """Note that the dashboard is used today. True once, on the first visit after `AWAY_DAYS` or more."""
    today, visits = muse.clock.today(), _read_visits(muse)
    if visits.last == today:
        return False
    left = _find_departure(muse, visits)
    visits = _Visits(today, left, today) if left else _Visits(today, visits.left, visits.returned)
    if left or muse.store.stamps():  # an empty home stays empty
        with suppress(MuseError, OSError):  # on a read-only disk the dashboard still opens
            make_folder(_path(muse).parent)
            replace_file(_path(muse), msgspec.json.encode(visits))
    return left is not None


def find_absence(muse: Services) -> tuple[date, date] | None:
    """The last day here and the day of the return, if the user is just back from an absence."""
    today, visits = muse.clock.today(), _read_visits(muse)
    if left := _find_departure(muse, visits):
        return left, today
    if visits.left and visits.returned and 0 <= (today - visits.returned).days < _RETURN_DAYS:
        return visits.left, visits.returned
    return None


def _find_departure(muse: Services, visits: _Visits) -> date | None:
    """The last day on which the user opened the dashboard or changed anything, if that is long enough ago."""
    latest = muse.clock.today() - timedelta(AWAY_DAYS)
    if visits.last and visits.last > latest:
        return None
    history = muse.store.history
    entries = filter(None, map(history.read, reversed(history.ids())))
    changed = next((muse.clock.day(entry.at) for entry in entries if entry.actor in _USER_ACTORS), None)
    last = max(filter(None, (visits.last, changed)), default=None)
    return last if last and last <= latest else None


def _read_visits(muse: Services) -> _Visits:
    return read_json(_path(muse), _Visits) or _Visits()


def _path(muse: Services) -> Path:
    return muse.home / "cache" / "visits.json"
