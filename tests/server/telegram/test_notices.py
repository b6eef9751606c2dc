"""Reminders, the digest and the minds' notifications on the phone."""

from datetime import timedelta

from muse.core.mind.wakes.wake_scheduler import log_run
from tests.telegram import buttons


def test_a_due_reminder_arrives_once_and_a_doubled_done_moves_a_repeat_once(muse, clock, phone, watch, telegram):
    muse.reminders.add("<b>pills</b> every day at 11:00")
    clock.advance(timedelta(hours=1))
    watch()
    watch()
    assert (phone.texts, list(buttons(phone.messages[0]))) == (["<b>pills</b>"], ["Done", "Snooze", "Tomorrow"])
    phone.press("Done")
    phone.press("Done")
    watch()
    assert clock.day(muse.reminders.get("reminder-1").due).day == 11
    assert (phone.texts[0][:4], telegram.toasts[-1][:26]) == ("Done", "That reminder has moved on")


def test_yesterdays_button_does_not_close_todays_turn(muse, clock, phone, watch, press):
    muse.reminders.add("pills every day at 11:00")
    for hours in (1, 24):
        clock.advance(timedelta(hours=hours))
        watch()
    press("Done", phone.messages[0])
    assert len(muse.history()) == 1


def test_snoozed_it_comes_back_in_an_hour_or_tomorrow(muse, clock, phone, watch, press):
    muse.reminders.add("stretch")
    watch()
    first = phone.messages[0]
    press("Snooze")
    press("Snooze", first)
    clock.advance(timedelta(hours=1))
    watch()
    press("Done", first)
    assert phone.texts[1:] == ["stretch"]
    press("Tomorrow")
    assert muse.reminders.get("reminder-1").due == clock.utc() + timedelta(1)


def test_a_button_of_what_was_closed_or_forgotten_does_no_harm(muse, phone, watch, press, telegram):
    for text in ("closed", "forgotten"):
        muse.reminders.add(text)
    watch()
    muse.reminders.resolve("closed", "dismissed")
    muse.forget("reminder-2")
    for message in phone.messages:
        press("Snooze", message)
    assert (muse.reminders.list(), telegram.toasts) == ([], ["That reminder is closed already."] * 2)


def test_a_pile_of_old_reminders_comes_as_one_count(muse, clock, phone, watch):
    for number in range(6):
        muse.reminders.add(f"errand {number}")
    clock.advance(timedelta(8))
    muse.reminders.add("stretch")
    watch()
    watch()
    assert [text[:11] for text in phone.texts] == ["6 reminders", "stretch"]


def test_the_digest_and_a_wakes_report_wait_for_the_quiet_hours_but_a_reply_does_not(muse, clock, phone, watch, say):
    muse.configure("notify.digest", "07:30")
    muse.configure("notify.quiet_hours", "22:00-11:00")
    muse.mind().consent.set_level("close")
    muse.mind().consent.grant("proactive_check_ins")
    log_run(muse.mind(), "failed", summary="No network")
    say("remind me to call the vet today at 3pm")
    assert len(phone.texts) == 1
    clock.advance(timedelta(hours=1))
    watch()
    assert phone.texts[1:] == [
        "Muse · Tue 10 Nov\nToday\n• 15:00 · call the vet",
        "Muse: companion\nThe wake failed · No network",
    ]


def test_a_reminder_of_an_earlier_day_says_when_it_was_due(muse, clock, phone, watch):
    muse.reminders.add("keys from Yolanda tomorrow at noon")
    clock.advance(timedelta(days=3))
    watch()
    assert phone.texts == ["keys from Yolanda (was due Wed 11 Nov 12:00)"]
