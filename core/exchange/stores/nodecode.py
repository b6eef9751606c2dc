"""The two files of the Nodecode cells `muse` and `wechat-assistant`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..format import Confidence, Format, ImportJob
from ..json_values import has_keys
from ..source import ImportSource

if TYPE_CHECKING:
    from ...companion import Companion

STATE = "muse/state.json"
MEMORY = "wechat/memory.json"
VERSION = 1

# For each array of state.json: its id prefix, and its fields besides id, created, updated and revision.
ARRAYS = {
    "goals": ("goal", ("title", "description", "criteria", "deadline", "status", "progress", "note", "closed")),
    "topics": ("topic", ("title", "rationale", "expires")),
    "ideas": ("idea", ("title", "rationale", "goal_id", "sources")),
    "feed": ("feed", ("key", "title", "content", "sources", "why", "goal_id", "topic_id", "position", "feedback")),
    "reminders": ("reminder", ("text", "due", "status", "delivered", "resolution", "resolved", "goal_id")),
}


def recognise(source: ImportSource) -> Confidence:
    """A counter or a version, beside one of the arrays."""
    if not source.head.lstrip().startswith("{") or has_keys(source, "_meta"):
        return Confidence.NO
    marks = [("version", name) for name in (*ARRAYS, "next", "next_id", "notes", "drafts")]
    marks += [("next_id", "notes"), ("drafts", "contact", "key"), ("feed", "created", "revision")]
    return Confidence.LIKELY if any(has_keys(source, *keys) for keys in marks) else Confidence.NO


def prepare(job: ImportJob) -> Callable[[], None]:
    """Read either file."""
    from .nodecode_reader import read_nodecode

    return read_nodecode(job)


def export(muse: "Companion") -> dict[str, str]:
    """Both files, with what Nodecode has a place for."""
    from .nodecode_writer import format_nodecode

    return format_nodecode(muse)


FORMAT = Format("nodecode", "Nodecode's files", recognise, export=export, prepare=prepare, folder=(STATE, MEMORY))
