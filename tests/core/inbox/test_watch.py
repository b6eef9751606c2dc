"""`muse watch` takes the inbox, and keeps the calendar file current."""

import subprocess
import time

import icalendar
import pytest

from muse.core.background.jobs import JobRunner
from muse.core.background.watcher import Watcher
from muse.core.errors import MuseError
from muse.core.inbox.calendar import CalendarFile
from tests.conftest import MUSE


@pytest.fixture
def calendar(muse, folder):
    muse.configure("inbox.calendar", str(path := folder.path / "muse.ics"))
    return path


def list_events(path):
    return [str(event["SUMMARY"]) for event in icalendar.Calendar.from_ical(path.read_bytes()).walk("VEVENT")]


def test_one_round_takes_a_line_notifies_it_and_puts_it_in_the_calendar(folder, calendar, shell, receiver):
    folder.write("inbox.txt", "remind me to take the pill in 5 minutes\n", hours_ago=1)
    assert "kept reminder-1" in shell("watch", "--once").stdout
    assert receiver.messages == list_events(calendar) == ["take the pill"]
    assert shell("watch", "--once").stdout == ""


def test_a_running_watcher_takes_a_file_as_it_arrives(folder, calendar):
    with subprocess.Popen([MUSE, "watch"], stdout=subprocess.PIPE, encoding="utf-8") as watcher:
        try:
            assert "Watching" in watcher.stdout.readline()
            folder.write("inbox.txt", "提醒我明天下午三点给妈妈打电话\n")
            deadline = time.monotonic() + 60
            while not (calendar.exists() and list_events(calendar)) and time.monotonic() < deadline:
                time.sleep(0.05)
        finally:
            watcher.terminate()
    assert list_events(calendar) == ["给妈妈打电话"]


def test_the_calendar_follows_the_store_and_is_otherwise_not_touched(muse, line, calendar):
    line("remind call the vet tomorrow at 3")
    (file := CalendarFile(muse)).update()
    written = calendar.stat().st_ino
    line("idea a boat")
    file.update()
    CalendarFile(muse).update()
    assert (calendar.stat().st_ino, list_events(calendar)) == (written, ["call the vet"])
    line("done reminder-1")
    file.update()
    assert list_events(calendar) == []
    calendar.unlink()
    file.update()
    assert calendar.exists()


def test_another_calendar_is_never_overwritten(muse, calendar):
    calendar.write_text(theirs := "BEGIN:VCALENDAR\nPRODID:-//Work//EN\nEND:VCALENDAR\n")
    with pytest.raises(MuseError, match="not Muse's calendar"):
        CalendarFile(muse).update()
    assert calendar.read_text() == theirs
    with pytest.raises(MuseError, match=r"end in \.ics"):
        muse.configure("inbox.calendar", str(muse.home / "plans.json"))


def test_one_round_names_a_file_that_it_leaves_for_later(muse, folder, monkeypatch):
    monkeypatch.setattr("muse.core.inbox.service.UNENDED_SECONDS", 3600)
    folder.write("done.txt", "buy figs\n")
    (folder.path / "half.txt").write_text("buy mi")
    events = []
    Watcher(muse, events.append, JobRunner(muse, ())).once()
    assert [event.text for event in events] == [
        "Inbox: done.txt: kept todo-1",
        "Inbox: half.txt may still be being written, and is left for later.",
    ]
