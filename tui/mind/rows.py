"""The row of each of a mind's records in the mind screen's list."""

from typing import NamedTuple

from ...core.mind.identity.consent_records import ConsentDecision
from ...core.mind.identity.records import Core, Desire, Feeling, Loop, Vow
from ...core.mind.memory.records import Entity, Link, Memory, Relation
from ...core.mind.service import Mind
from ...core.mind.wakes.records import Policy, Skill, WakeRun
from ...core.mind.work.records import THE_USER, Letter, Project, Task
from ...core.store import Record
from ...core.text.wording import dot_join, short_day
from ...core.views.mind.consent import describe_domain
from ...core.views.page import Page
from ..text import ACCENT, ERROR, FAINT, GOOD, MUTED, PRIMARY, WARNING

_GRIPS = {"iron": "●●●●", "strong": "●●●·", "present": "●●··", "loose": "●···", "dormant": "····"}
_TONES = {
    **dict.fromkeys(("burning", "failed", "timed_out", "died"), ERROR),
    **dict.fromkeys(("nagging", "blocked", "degraded"), WARNING),
    **dict.fromkeys(("in_progress", "running"), PRIMARY),
    **dict.fromkeys(("succeeded", "accepted"), GOOD),
    "candidate": ACCENT,
}


class MindRow(NamedTuple):
    """The line of one record: a word or a symbol for its state, its words, and a remark at the right."""

    state: str
    words: str
    aside: str = ""
    tone: str = MUTED
    faded: bool = False
    about: str = ""
    """Shown before the remark, where there is room."""


class ConsentRow(NamedTuple):
    """A row that is no record: a consent domain, granted or not, or the relationship's level."""

    id: str
    entry: MindRow
    page: Page
    edit_line: str
    """The palette line that starts to change it."""
    granted: bool | None = None


def build_row(mind: Mind, record: Record | ConsentRow) -> MindRow:
    """The line of `record`."""
    if isinstance(record, ConsentRow):
        return record.entry
    clock = mind.store.clock
    day = short_day(clock.day(record.at if isinstance(record, Memory) else record.created), clock.today())

    def name(subject: str) -> str:
        return mind.subjects.names([subject]).get(subject, ("",))[0] if subject else ""

    def words(memory_id: str) -> str:
        memory = mind.memories.table.get(memory_id)
        return memory.content[:40] if memory else memory_id

    match record:
        case Memory():
            tone = ACCENT if record.grip == "iron" else FAINT if record.grip in ("loose", "dormant") else MUTED
            faded = record.vividness in ("fragmentary", "faded")
            return MindRow(_GRIPS[record.grip], record.content, day, tone, faded, name(record.entity))
        case Link():
            ends = f"{words(record.source_id)} {'↔' if record.bidirectional else '→'} {words(record.target_id)}"
            return MindRow("link", ends, dot_join(record.resonance_type, record.strength))
        case Entity():
            return MindRow("", record.name, record.entity_type)
        case Relation():
            return MindRow("", f"{name(record.from_entity_id)} → {name(record.to_entity_id)}", record.relation_type)
        case Loop():
            return _status_row(
                record.status, record, dot_join(record.mode == "paradox" and "paradox", day), not record.is_open
            )
        case Core():
            return MindRow("core", f"{record.name}: {record.content}", f"weight {record.weight:g}", ACCENT)
        case Vow():
            return MindRow("vow", record.content, record.to_whom and f"to {record.to_whom[:14]}", ACCENT)
        case Desire():
            return MindRow("desire", record.want, record.intensity)
        case Feeling():
            return MindRow("feeling", f"{record.feeling}, {record.direction} {name(record.entity)}", day)
        case Task():
            doer = f"from {record.owner}" if record.owner != mind.name else f"for {record.doer}"
            aside = dot_join(record.priority != "normal" and record.priority, record.assigned_tenant and doer)
            state = "blocked" if record.blocked and record.status == "open" else record.status
            return _status_row(state, record, aside or day, record.is_closed)
        case Project():
            return MindRow("project", record.name, record.lifecycle_status, faded=record.lifecycle_status != "active")
        case Letter():
            way = "to you" if record.to == THE_USER else f"from {'you' if record.sender == THE_USER else record.sender}"
            return MindRow("" if record.read else "•", record.content, dot_join(way, day), PRIMARY, record.read)
        case Skill():
            return _status_row(record.status, record, f"worked {record.successes:,}×", record.status == "retired")
        case WakeRun():
            when = f"{day} {record.created.astimezone(clock.zone):%H:%M}"
            return _status_row(record.status, record, when, record.status == "deferred")._replace(
                about=record.wake_kind
            )
        case Policy():
            return MindRow("policy", f"{record.execution_mode}, {record.daily_wake_budget} wakes a day")
        case ConsentDecision():
            return MindRow(
                record.outcome, dot_join(describe_domain(record.domain), record.detail), dot_join(record.by, day)
            )
        case _:
            return MindRow(record.stored_as.noun, record.label or str(record.id), day)


def _status_row(status: str, record: Record, aside: str, faded: bool) -> MindRow:
    return MindRow(status.replace("_", " "), record.label or str(record.id), aside, _TONES.get(status, MUTED), faded)
