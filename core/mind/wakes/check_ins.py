"""Notifications from a mind to the user, under consent to proactive check-ins."""

from ...text.strings import one_line
from ..identity.consent import PROACTIVE_CHECK_INS, ConsentError
from ..service import Mind
from ..work.records import Task


def notify_user(mind: Mind, what: str, words: str) -> bool:
    """Notify the user, under consent to proactive check-ins, whoever set it off. Return whether it arrived.

    It uses the network, so call it outside any change. `what` goes into the consent log, and `words` do not.
    """
    settings = mind.settings.notify
    if not (settings.desktop or settings.targets) or mind.store.session.transaction:
        return False
    try:
        mind.consent_requests.require(PROACTIVE_CHECK_INS, f"a notification of {what}")
    except ConsentError:
        return False
    from ...notifications.channels import notify

    return any(not outcome.problem for outcome in notify(settings, one_line(words, 400), title=f"Muse: {mind.name}"))


def notify_task_done(mind: Mind, task: Task) -> None:
    """Notify the user of a task that an agent has finished, and of any review that it unblocks."""
    if not mind.is_user:
        tasks = mind.open_mind(task.owner).tasks.list("open")
        freed = [review.doer for review in tasks if review.review_of == task.id and not review.blocked]
        notify_user(
            mind, "a finished task", f"Done: {one_line(task.title)}" + "".join(f" · {m} can review it" for m in freed)
        )
