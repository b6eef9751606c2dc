"""Pages for wakes: runs, logs, the policy and triggers."""

from collections.abc import Sequence

from ...mind.wakes.records import (
    POLICY_FIELDS,
    Policy,
    Trigger,
    WakeLog,
    WakeRun,
)
from ...services import Services
from ...text.strings import one_line
from ...text.wording import Tone, dot_join, format_instant
from ..page import Fields, Page, Row, Rows, Span, rows_section, section, split_title
from .tasks import task_row

_TONES: dict[str, Tone] = {"running": "accent", "succeeded": "good", "deferred": "dim"}


def status_span(run: WakeRun) -> Span:
    """A run's status in words, with its tone."""
    return Span(run.status.replace("_", " "), _TONES.get(run.status, "bad"))


def run_page(muse: Services, run: WakeRun) -> Page:
    """One run, with its task and summary."""
    now = muse.clock.now()
    facts = [
        ("Status", status_span(run)),
        ("Began", format_instant(run.created, now)),
        ("Ended", format_instant(run.finished, now) if run.finished else ""),
        ("Why", run.reason),
    ]
    tasks = [task_row(muse, task) for task in muse.mind().tasks.visible() if task.id == run.task_id]
    blocks = [Fields(facts), *rows_section("Task", tasks), *section("What it said", run.summary)]
    return Page(f"{run.wake_kind.capitalize()} wake", blocks, run.id)


def wake_log_page(muse: Services, log: WakeLog) -> Page:
    """The mind's own account of a wake."""
    title, overflow = split_title(log.summary)
    facts = Fields([("When", format_instant(log.created, muse.clock.now())), ("Mood", log.mood)])
    return Page(title, [*overflow, facts, *section("Actions", "\n".join(log.actions))], log.id)


def policy_page(muse: Services, policy: Policy) -> Page:
    """The policy's figures, and what today has spent."""
    used = muse.mind().run_log.usage()
    words = {"True": "yes", "False": "no"}
    figures = [(name.replace("_", " "), words.get(v := str(getattr(policy, name)), v)) for name in POLICY_FIELDS[1:]]
    spent = f"{used.wakes} of {policy.daily_wake_budget} wakes today"
    return Page("Policy", [Fields(figures)], dot_join(policy.execution_mode, spent))


def trigger_page(muse: Services, trigger: Trigger) -> Page:
    """A trigger, and when it last fired."""
    facts = [
        ("About", muse.mind().subjects.names([trigger.entity]).get(trigger.entity, ("",))[0]),
        *((key.capitalize(), str(value)) for key, value in trigger.config.items()),
        ("Last fired", format_instant(trigger.fired, muse.clock.now()) if trigger.fired else "never"),
    ]
    return Page(trigger.label, [Fields(facts)], dot_join(trigger.id, trigger.type, not trigger.active and "off"))


def wakes_page(muse: Services, found: Sequence[WakeRun | WakeLog]) -> Page:
    """A table of runs, and of the mind's own accounts of them."""
    now = muse.clock.now()
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                Span(format_instant(each.created, now), "dim"),
                *((each.wake_kind, status_span(each)) if isinstance(each, WakeRun) else ("log", "")),
                one_line(each.label),
            ],
            f"/muse show {each.id}",
        )
        for each in found
    ]
    table = Rows(rows, ("Id", "When", "Kind", "Status", ""), "No wakes yet. `mind run` starts one.")
    return Page("Wakes", [table])
