"""Notifications from a mind to the user, under consent to proactive check-ins."""

from ...text.strings import one_line
from ...text.wording import dot_join
from ..identity.consent import PROACTIVE_CHECK_INS, ConsentError
from ..service import Mind
from ..work.records import Task
from .records import Skill, WakeRun

_OUTCOMES = {"succeeded": "finished", "failed": "failed", "timed_out": "ran out of time", "died": "was cut short"}


def notify_user(mind: Mind, what: str, words: str) -> bool:
    """Notify the user, under consent to proactive check-ins, whoever set it off. Return whether it is on its way.

    It uses the network, so call it outside any change. `what` goes into the consent log, and `words` do not.
    """
    settings = mind.settings
    has_channel = settings.notify.desktop or settings.notify.targets or settings.telegram.is_paired
    if not has_channel or mind.store.session.transaction:
        return False
    try:
        mind.consent_requests.require(PROACTIVE_CHECK_INS, f"a notification of {what}")
    except ConsentError:
        return False
    from ...notifications.channels import send_or_queue
    from ...notifications.notices import Notice

    return send_or_queue(mind.store, settings, Notice(one_line(words, 400), f"Muse: {mind.name}", "mind", mind.name))


def may_still_notify(mind: Mind) -> bool:
    """Whether the consent under which a notification was queued still stands. A single approval is spent by now."""
    verdict = mind.consent.check(PROACTIVE_CHECK_INS)
    return verdict.allowed or verdict.ask


def notify_run_ended(mind: Mind, run: WakeRun, task: Task | None, skill: Skill | None = None) -> None:
    """Report how a wake ended, and any skill that it left for review, in one notification."""
    if outcome := _OUTCOMES.get(run.status):
        review = skill and skill.task_id and f"A skill waits for review: {one_line(skill.name, 80)}"
        about = task and one_line(task.title, 80)
        notify_user(mind, "a wake", dot_join(f"The wake {outcome}", about, one_line(run.summary, 180), review))


def notify_task_done(mind: Mind, task: Task) -> None:
    """Notify the user of a task that an agent has finished, and of any review that it unblocks."""
    if not mind.is_user:
        tasks = mind.open_mind(task.owner).tasks.list("open")
        freed = [review.doer for review in tasks if review.review_of == task.id and not review.blocked]
        notify_user(
            mind, "a finished task", f"Done: {one_line(task.title)}" + "".join(f" · {m} can review it" for m in freed)
        )
