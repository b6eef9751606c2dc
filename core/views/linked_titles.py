"""The titles of the goals and interests that other records point to."""

from ..errors import MuseError
from ..plans.records import Goal, Topic
from ..services import Services


def linked_title(muse: Services, kind: type[Goal | Topic], record_id: str | None) -> str:
    """The title of the goal or interest with this id; empty if it is gone."""
    try:
        record = muse.store.table(kind).get(record_id) if record_id else None
    except MuseError:  # The Feed is still readable while the plans' file is damaged.
        return record_id or ""
    return record.title if record else ""
