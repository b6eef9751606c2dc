"""Commands and pages for wakes: running one, the ledger, and the policy."""

from ... import limits
from ...companion import Companion
from ...mind.wakes.records import (
    EXECUTION_MODES,
    POLICY_FIELDS,
    WAKE_KINDS,
    Policy,
    Trigger,
    WakeKind,
    WakeLog,
    WakeRun,
)
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant
from ...views.page import Fields, Page, Row, Rows, Span, Tone, section
from ..declaration import LIMIT, Answer, KindSpec, command, word
from .memories import footprint_in_mind, listed, titled
from .tasks import task_row

_TONES: dict[str, Tone] = {"running": "accent", "succeeded": "good", "deferred": "dim"}


def _status(run: WakeRun) -> Span:
    return Span(run.status.replace("_", " "), _TONES.get(run.status, "bad"))


def _run_page(muse: Companion, run: WakeRun) -> Page:
    now = muse.clock.now()
    facts = [
        ("Status", _status(run)),
        ("Began", format_instant(run.created, now)),
        ("Ended", format_instant(run.finished, now) if run.finished else ""),
        ("Why", run.reason),
    ]
    tasks = [task_row(muse, task) for task in muse.mind().tasks.visible() if task.id == run.task_id]
    blocks = [Fields(facts), *listed("Task", tasks), *section("What it said", run.summary)]
    return Page(f"{run.wake_kind.capitalize()} wake", blocks, run.id)


def _log_page(muse: Companion, log: WakeLog) -> Page:
    title, whole = titled(log.summary)
    facts = Fields([("When", format_instant(log.created, muse.clock.now())), ("Mood", log.mood)])
    return Page(title, [*whole, facts, *section("Actions", "\n".join(log.actions))], log.id)


def _edit_log(muse: Companion, log: WakeLog, changes: dict[str, list[str]]) -> WakeLog:
    summary = limits.text(changes["summary"][-1], "summary")
    return muse.store.table(WakeLog, muse.mind_name).update(log, summary=summary)


def _policy_page(muse: Companion, policy: Policy) -> Page:
    used = muse.mind().run_log.usage()
    words = {"True": "yes", "False": "no"}
    figures = [(name.replace("_", " "), words.get(v := str(getattr(policy, name)), v)) for name in POLICY_FIELDS[1:]]
    spent = f"{used.wakes} of {policy.daily_wake_budget} wakes today"
    return Page("Policy", [Fields(figures)], dot_join(policy.execution_mode, spent))


def _trigger_page(muse: Companion, trigger: Trigger) -> Page:
    facts = [
        ("About", muse.mind().subjects.names([trigger.entity]).get(trigger.entity, ("",))[0]),
        *((key.capitalize(), str(value)) for key, value in trigger.config.items()),
        ("Last fired", format_instant(trigger.fired, muse.clock.now()) if trigger.fired else "never"),
    ]
    return Page(trigger.label, [Fields(facts)], dot_join(trigger.id, trigger.type, not trigger.active and "off"))


def _forget_run(muse: Companion, run: WakeRun) -> None:
    mind = muse.mind()
    if run.status == "running":
        mind.tasks.move(run.task_id, "in_progress", "open")
    mind.run_log.table.remove(run)


RUNS = KindSpec(WakeRun, _run_page, forget=_forget_run)
WAKE_LOGS = KindSpec(WakeLog, _log_page, editable=("summary",), edit=_edit_log, dependents=footprint_in_mind)
POLICIES = KindSpec(Policy, _policy_page)
TRIGGERS = KindSpec(Trigger, _trigger_page)


@command("mind run", word("kind", required=False, choices=WAKE_KINDS), slow=True)
def run(muse: Companion, kind: WakeKind = "duty") -> Answer:
    """Wake the mind and, if its policy allows, start your agent with the prompt and log the outcome.

    A duty wake serves a task; an impulse wake explores. The agent is the setting mind.command.
    """
    from ...mind.wakes.agent_process import run_agent
    from ...views.mind_json import wake_row

    mind = muse.mind()
    wake = run_agent(mind, muse.config_path, kind)
    if not (wake.should_run and wake.run):
        return Answer(wake_row(mind, wake), f"Not run · {wake.reason}")
    task = wake.task and f"{wake.task.id} is {wake.task.status}"
    say = dot_join(f"{wake.run.id} {_status(wake.run).text}", task, one_line(wake.run.summary))
    return Answer(
        wake_row(mind, wake) | {"status": wake.run.status}, say, ok=wake.run.status in ("succeeded", "deferred")
    )


@command("mind runs", LIMIT, aliases=("wakes",))
def list_runs(muse: Companion, limit: int | None = None) -> Answer:
    """List the mind's wakes, newest first, with its own accounts of them."""
    mind, now = muse.mind(), muse.clock.now()
    both = [*mind.run_log.table.all(), *muse.store.table(WakeLog, mind.name).all()]
    found = limits.first(sorted(both, key=lambda each: (each.created, each.number), reverse=True), limit)
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                Span(format_instant(each.created, now), "dim"),
                *((each.wake_kind, _status(each)) if isinstance(each, WakeRun) else ("log", "")),
                one_line(each.label),
            ],
            f"/muse show {each.id}",
        )
        for each in found
    ]
    table = Rows(rows, ("Id", "When", "Kind", "Status", ""), "No wakes yet. `mind run` starts one.")
    return Answer(found, page=lambda: Page("Wakes", [table]))


@command("mind policy", word("mode", required=False, choices=EXECUTION_MODES), preview=True)
def policy(muse: Companion, mode: str = "") -> Answer:
    """Show how often the mind may wake, or choose one of the three policies."""
    ledger = muse.mind().run_log
    found = ledger.set_policy(mode) if mode else ledger.policy()
    page = _policy_page(muse, found)
    return Answer({name: getattr(found, name) for name in POLICY_FIELDS}, page=lambda: page, preview=page.subtitle)
