"""Commands for wakes: running one, their log, and the policy."""

from ... import limits
from ...companion import Companion
from ...mind.wakes.records import (
    EXECUTION_MODES,
    POLICY_FIELDS,
    WAKE_KINDS,
    WakeKind,
    WakeLog,
)
from ...text.strings import one_line
from ...text.wording import dot_join
from ...views.mind.runs import policy_page, status_span, wakes_page
from ..declaration import LIMIT, Answer, command, word


@command("mind run", word("kind", required=False, choices=WAKE_KINDS), slow=True)
def run(muse: Companion, kind: WakeKind = "duty") -> Answer:
    """Wake the mind and, if its policy allows, start your agent with the prompt and log the outcome.

    A duty wake serves a task; an impulse wake explores. The agent is the setting mind.command.
    """
    from ...mind.wakes.agent_process import run_agent
    from ...views.mind.json_rows import wake_row

    mind = muse.mind()
    wake = run_agent(mind, muse.config_path, kind)
    if not (wake.should_run and wake.run):
        return Answer(wake_row(mind, wake), f"Not run · {wake.reason}")
    task = wake.task and f"{wake.task.id} is {wake.task.status}"
    say = dot_join(f"{wake.run.id} {status_span(wake.run).text}", task, one_line(wake.run.summary))
    return Answer(
        wake_row(mind, wake) | {"status": wake.run.status}, say, ok=wake.run.status in ("succeeded", "deferred")
    )


@command("mind runs", LIMIT, aliases=("wakes",), remote=True)
def list_runs(muse: Companion, limit: int | None = None) -> Answer:
    """List the mind's wakes, newest first, with its own accounts of them."""
    mind = muse.mind()
    both = [*mind.run_log.table.all(), *muse.store.table(WakeLog, mind.name).all()]
    found = limits.take_first(sorted(both, key=lambda each: (each.created, each.number), reverse=True), limit)
    return Answer(found, page=lambda: wakes_page(muse, found))


@command("mind policy", word("mode", required=False, choices=EXECUTION_MODES), preview=True)
def policy(muse: Companion, mode: str = "") -> Answer:
    """Show how often the mind may wake, or choose one of the three policies."""
    run_log = muse.mind().run_log
    found = run_log.set_policy(mode) if mode else run_log.policy()
    page = policy_page(muse, found)
    return Answer({name: getattr(found, name) for name in POLICY_FIELDS}, page=lambda: page, preview=page.subtitle)
