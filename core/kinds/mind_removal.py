"""The `forget` and `dependents` that the specs of a mind's records share."""

from collections.abc import Sequence

from ..services import Services
from ..store import Record, Selection


def forget_mind_record(muse: Services, record: Record) -> None:
    """Remove one of a mind's records, with what depends on it."""
    from ..mind.forgetting import forget

    forget(muse.mind(), record)


def select_mind_dependents(muse: Services, record: Record) -> Sequence[Selection]:
    """What a purge of one of a mind's records removes besides it."""
    from ..mind.forgetting import select_record_for_purge

    return select_record_for_purge(muse.mind(), record)
