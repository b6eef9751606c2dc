"""Each due turn reaches each channel once."""

import sys
import threading
from datetime import timedelta

import pytest

from muse.core.background.jobs import Job, JobRunner
from muse.core.background.notifier import Notifier
from muse.core.background.watcher import Watcher
from muse.core.errors import StoreError
from muse.core.notifications.channels import desktop_command, list_channels, try_send
from muse.core.notifications.notices import Notice

from .conftest import SECRET


def notify(settings, body):
    return [try_send(channel, Notice(body)) for channel in list_channels(settings)]


def test_it_is_off_until_configured(muse, home):
    muse.reminders.add("stretch")
    assert Notifier(muse).send_due() == notify(muse.settings.notify, "hello") == []
    assert not (home / "notified.json").exists()


def test_notifying_and_saying_do_not_depend_on_each_other(muse, receiver):
    muse.reminders.add("said first")
    muse.reminders.say()
    muse.reminders.add("<b>交房租</b> & \x1b[31mmore")
    Notifier(muse).send_due()
    assert [each.id for each in muse.reminders.say()] == ["reminder-2"]
    assert Notifier(muse).send_due() == []
    assert receiver.messages == ["said first", "<b>交房租</b> & more"]


def test_what_is_resolved_or_not_due_is_not_notified(muse, receiver):
    muse.reminders.add("later tomorrow")
    muse.reminders.resolve(muse.reminders.add("dealt with").id)
    assert Notifier(muse).send_due() == receiver.messages == []


def test_a_repeat_that_nobody_says_is_notified_each_turn_and_once_after_an_absence(muse, clock, receiver):
    muse.reminders.add("bins every Wednesday")
    counts = []
    for days in (1, 1, 6, 70, 1):
        clock.advance(timedelta(days))
        counts.append(len(Notifier(muse).send_due()))
    muse.reminders.say()
    assert (counts, Notifier(muse).send_due()) == ([1, 0, 1, 1, 0], [])


def test_a_snoozed_reminder_is_notified_again(muse, clock, receiver):
    muse.reminders.add("stretch")
    Notifier(muse).send_due()
    muse.reminders.snooze("stretch", "in 1 hour")
    clock.advance(timedelta(hours=1))
    Notifier(muse).send_due()
    assert receiver.messages == ["stretch", "stretch"]


def test_only_the_channel_that_failed_is_tried_again_after_a_rest(muse, clock, receivers, caplog):
    good, bad = receivers(2)
    bad.status, notifier = 500, Notifier(muse)
    muse.reminders.add("stretch")
    outcomes = notifier.send_due()
    assert [bool(outcome.problem) for outcome in outcomes] == [False, True]
    assert SECRET not in repr(outcomes) + caplog.text
    bad.status = 200
    assert notifier.send_due() == []
    clock.advance(timedelta(minutes=1))
    notifier.send_due()
    assert good.messages == bad.messages == ["stretch"]


def test_a_dead_target_is_not_tried_for_every_reminder(muse, receiver):
    receiver.status = 500
    for number in range(6):
        muse.reminders.add(f"errand {number}")
    assert len(Notifier(muse).send_due()) == 3


def test_the_store_is_free_and_a_second_watcher_stands_back_while_one_sends(muse, receiver):
    for text in ("first", "second"):
        muse.reminders.add(text)
    receiver.gate.clear()
    sender = threading.Thread(target=Notifier(muse).send_due)
    sender.start()
    assert receiver.called.wait(60)
    assert Notifier(muse).send_due() == []
    muse.reminders.resolve("second")
    receiver.gate.set()
    sender.join()
    assert receiver.messages == ["first"]


def test_nothing_is_sent_that_could_not_be_confirmed(muse, home, receiver):
    muse.reminders.add("stretch")
    (home / "notified.json").mkdir()
    with pytest.raises(StoreError):
        Notifier(muse).send_due()
    assert receiver.messages == []


@pytest.mark.parametrize("target", [SECRET, f"nosuchservice://{SECRET}"])
def test_a_wrong_address_is_reported_without_being_quoted(muse, target, caplog):
    muse.configure("notify.targets", target)
    (outcome,) = notify(muse.settings.notify, "hello")
    assert "notify.targets" in outcome.problem
    assert SECRET not in repr(outcome) + caplog.text


def test_a_missing_extra_gives_the_command_that_installs_it(muse, receiver, monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    assert "pip install 'muse-companion[notify]'" in notify(muse.settings.notify, "hello")[0].problem


@pytest.mark.skipif(sys.platform != "linux", reason="notify-send")
def test_the_desktop_gets_the_words_as_one_argument(muse, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    muse.configure("notify.desktop", "on")
    assert "not installed" in notify(muse.settings.notify, "hello")[0].problem
    (tmp_path / "notify-send").write_text(f"#!/bin/sh\nprintf '%s\\n' \"$@\" > {tmp_path}/shown\n")
    (tmp_path / "notify-send").chmod(0o700)
    assert notify(muse.settings.notify, '-u "$HOME" <b>')[0].problem == ""
    assert (tmp_path / "shown").read_text().splitlines()[-3:] == ["--", "Muse", '-u "$HOME" &lt;b&gt;']


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_words_are_never_part_of_a_script(platform):
    assert all(word == 'say "hi"' for word in desktop_command("Muse", 'say "hi"', platform) if 'hi"' in word)


def test_a_stuck_job_and_broken_settings_do_not_hold_up_a_notification(muse, receiver):
    stop, events = threading.Event(), []
    muse.reminders.add("stretch")
    muse.config_path.write_text("not toml")
    jobs = JobRunner(muse, [Job("slow", timedelta(1), lambda _: stop.wait(60))])
    loop = threading.Thread(target=Watcher(muse, events.append, jobs).run, args=(stop,))
    loop.start()
    arrived = receiver.called.wait(30)
    stop.set()
    loop.join()
    assert arrived
    assert [event.kind for event in events] == ["problem", "sent"]
