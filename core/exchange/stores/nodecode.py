"""The two files of the Nodecode cells `muse` and `wechat-assistant`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..format import Fit, Format, Import
from ..source import Source
from ..values import has_keys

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


def recognise(source: Source) -> Fit:
    """A counter or a version, beside one of the arrays."""
    if not source.head.lstrip().startswith("{") or has_keys(source, "_meta"):
        return Fit.NO
    marks = [("version", name) for name in (*ARRAYS, "next", "next_id", "notes", "drafts")]
    marks += [("next_id", "notes"), ("drafts", "contact", "key"), ("feed", "created", "revision")]
    return Fit.LIKELY if any(has_keys(source, *keys) for keys in marks) else Fit.NO


def prepare(job: Import) -> Callable[[], None]:
    """Read either file."""
    from .nodecode_in import read

    return read(job)


def export(muse: "Companion") -> dict[str, str]:
    """Both files, with what Nodecode has a place for."""
    from .nodecode_out import files

    return files(muse)


FORMAT = Format("nodecode", "Nodecode's files", recognise, export=export, prepare=prepare, folder=(STATE, MEMORY))
