"""The quiet hours, the digest and wakes' reports, on a channel other than the bot."""

from datetime import timedelta

import pytest

from muse.core.background.notifier import Notifier
from muse.core.errors import MuseError
from muse.core.mind.wakes.wake_scheduler import close_dead_runs, log_run


@pytest.fixture
def after(muse, clock, receiver):
    """Let some hours pass from 10:00, and give what then arrives."""

    def after(hours):
        clock.advance(timedelta(hours=hours))
        Notifier(muse).send_due()
        arrived, receiver.messages = receiver.messages, []
        return arrived

    return after


@pytest.fixture
def mind(muse, receiver):
    muse.configure("notify.quiet_hours", "10pm – 7：00")
    muse.mind().consent.set_level("close")
    muse.mind().consent.grant("proactive_check_ins")
    return muse.mind()


def test_only_a_reminder_set_for_the_quiet_hours_comes_in_them(muse, mind, after):
    for text in ("bins today at 9pm", "pills today at 11pm", "airport tomorrow at 5am"):
        muse.reminders.add(text)
    assert [after(13), after(6), after(1), after(1)] == [["pills"], ["airport"], [], ["bins"]]


def test_the_digest_comes_once_a_day_even_if_its_time_is_changed(muse, after):
    muse.configure("notify.digest", "11:00")
    muse.reminders.add("call the vet tomorrow at 3pm")
    assert [after(0), after(1)] == [[], ["Nothing needs you today"]]
    muse.configure("notify.digest", "12")
    assert [after(1), after(23), after(1)] == [[], [], ["Today\n• 15:00 · call the vet"]]


def test_a_wake_is_reported_only_within_consent(mind, after):
    log_run(mind, "succeeded", summary="Counted the herons")
    log_run(mind, "deferred")
    log_run(mind, "running")
    assert after(3) == ["The wake finished · Counted the herons"]
    close_dead_runs(mind)
    assert after(0) == ["The wake was cut short"]
    mind.consent.revoke("proactive_check_ins")
    log_run(mind, "failed")
    assert after(0) == []


@pytest.mark.parametrize("revoked", [False, True])
def test_a_minds_notification_waits_for_the_morning_and_for_consent_then(mind, after, revoked):
    after(13)
    log_run(mind, "timed_out")
    if revoked:
        mind.consent.revoke("proactive_check_ins")
    assert [after(1), after(7), after(1)] == [[], [] if revoked else ["The wake ran out of time"], []]


@pytest.mark.parametrize(
    ("key", "value"), [("digest", "morning"), ("digest", "25:00"), ("quiet_hours", "22:00"), ("quiet_hours", "7-07:00")]
)
def test_a_time_that_cannot_be_read_is_refused(muse, key, value):
    with pytest.raises(MuseError, match=r"like (07:30|22:00)"):
        muse.configure(f"notify.{key}", value)
