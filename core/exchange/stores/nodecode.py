"""The two files of the Nodecode cells `muse` and `wechat-assistant`."""

from collections.abc import Callable

from ...services import Services
from ..format import Confidence, Format, ImportJob
from ..json_values import has_keys
from ..source import ImportSource
from .nodecode_schema import ARRAYS, MEMORY, STATE


def recognise(source: ImportSource) -> Confidence:
    """Recognise a counter or a version beside one of Nodecode's arrays."""
    if not source.head.lstrip().startswith("{") or has_keys(source, "_meta"):
        return Confidence.NO
    marks = [("version", name) for name in (*ARRAYS, "next", "next_id", "notes", "drafts")]
    marks += [("next_id", "notes"), ("drafts", "contact", "key"), ("feed", "created", "revision")]
    return Confidence.LIKELY if any(has_keys(source, *keys) for keys in marks) else Confidence.NO


def prepare(job: ImportJob) -> Callable[[], None]:
    """Read either file."""
    from .nodecode_reader import read_nodecode

    return read_nodecode(job)


def export(muse: Services) -> dict[str, str]:
    """Both files, with what Nodecode has a place for."""
    from .nodecode_writer import format_nodecode

    return format_nodecode(muse)


FORMAT = Format("nodecode", "Nodecode's files", recognise, export=export, prepare=prepare, marker_files=(STATE, MEMORY))
