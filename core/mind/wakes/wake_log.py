"""A mind's own written account of each wake."""

from collections.abc import Sequence

from ... import limits
from ..list_fields import parse_line_list
from ..service import Mind
from .records import WakeLog


def log_wake(mind: Mind, summary: str, actions: Sequence[str] = (), mood: str = "") -> WakeLog:
    """Keep the mind's own account of a wake."""
    entry = WakeLog(
        summary=limits.check_text(summary, "summary"),
        actions=parse_line_list(actions, "actions"),
        mood=limits.check_title(mood, "mood", required=False),
    )
    with mind.store.change("log"):
        return mind.store.table(WakeLog, mind.name).add(entry)


def list_wake_logs(mind: Mind) -> list[WakeLog]:
    """The accounts, newest first."""
    return list(mind.store.table(WakeLog, mind.name).all())[::-1]
