"""Each line of a text file is captured once, however the file is saved, edited, renamed or copied."""

import os
import threading
import time
from datetime import timedelta

import pytest

from muse.core import limits
from muse.core.commands import run_line
from muse.core.errors import MuseError, StoreError
from muse.core.inbox.service import Inbox
from muse.core.inbox.taken_files import TakenFiles

DOUBTFUL = "remind me to pay rent on 03/04"


def test_lines_become_records_and_the_file_is_left_as_it_was(muse, folder, todos):
    text = "buy milk\n\nremind me to call the vet tomorrow at 3\n"
    assert folder.send("inbox.txt", text) == "Inbox: inbox.txt: kept todo-1, reminder-1"
    assert (todos(), muse.reminders.list()[0].text) == (["buy milk"], "call the vet")
    assert [(path.name, path.read_text()) for path in folder.path.iterdir()] == [("inbox.txt", text)]
    assert folder.take() == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_file_reads_the_same_in_any_encoding(folder, todos, encoding):
    folder.send("备忘", "买两斤鸡蛋和一瓶酱油\r\n给自行车换一条新的链条".encode(encoding))
    assert todos() == ["买两斤鸡蛋和一瓶酱油", "给自行车换一条新的链条"]


def test_markdown_loses_its_marks_and_ticking_a_line_takes_nothing(folder, todos):
    text = "---\ntags: inbox\n---\n# Errands\n- [ ] buy milk\n- [x] buy eggs\n***\n1. fix the gate\n"
    folder.send("inbox.md", text)
    assert folder.send("inbox.md", text.replace("[ ]", "[x]")) == ""
    assert todos() == ["buy milk", "fix the gate"]


def test_only_added_lines_are_taken_and_an_equal_one_counts(folder, todos):
    folder.send("inbox.txt", "buy milk\nfix the gate\n")
    assert folder.send("inbox.txt", "buy eggs\nfix the gate\nBuy  milk\n").endswith("kept todo-3")
    folder.send("inbox.txt", "buy milk\n", mode="ab")
    assert todos() == ["buy eggs", "buy milk", "buy milk", "fix the gate"]


@pytest.mark.parametrize(
    "name",
    [
        "inbox 2.txt",
        "renamed.txt",
        "inbox.sync-conflict-20261110-100000-ABCDEFG.txt",
        "inbox (Lin's conflicted copy 2026-11-10).txt",
    ],
)
def test_a_copy_gives_only_its_own_lines_even_once_merged_back(folder, todos, name):
    folder.send("inbox.txt", "buy milk\nfix the gate\n", hours_ago=50)
    folder.send(name, "buy milk\nfix the gate\nbuy eggs\n")
    folder.send("inbox.txt", "buy eggs\n", mode="ab")
    assert todos() == ["buy eggs", "buy milk", "fix the gate"]


def test_the_same_note_is_new_days_later_but_not_when_renamed(folder, todos):
    folder.send("a.txt", "buy milk", hours_ago=50)
    (folder.path / "a.txt").rename(folder.path / "b.txt")
    assert folder.take() == ""
    folder.send("c.txt", "buy milk")
    assert todos() == ["buy milk", "buy milk"]


@pytest.mark.parametrize("versions", [["buy milk\n", "", "buy milk\n"], ["buy mi\n", "buy milk\n"]])
def test_a_line_that_may_have_been_taken_waits_in_review(muse, folder, todos, versions):
    for text in versions:
        folder.send("inbox.txt", text)
    [proposal] = muse.review.list()
    assert "taken before" in proposal.why and len(todos()) == 1
    run_line(muse, f"accept {proposal.id}")
    assert len(todos()) == 2


def test_neither_undo_nor_purge_brings_a_line_back_and_no_word_stays(muse, folder, todos):
    folder.send("secret.txt", "buy milk\n")
    [change] = muse.history()
    assert change.actor == "inbox"
    muse.undo(change.id)
    folder.send("secret.txt", "buy secret eggs\n", mode="ab")
    muse.forget("todo-2", purge=True)
    folder.send("secret.txt", "fix the gate\n", mode="ab")
    assert todos() == ["fix the gate"]
    assert not any(b"secret" in path.read_bytes() for path in muse.home.rglob("*.json"))


def test_a_failure_before_the_commit_keeps_neither_records_nor_marks(folder, todos, monkeypatch):
    def fail(*_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(TakenFiles, "mark_taken", fail)
        folder.send("inbox.txt", "buy milk\n")
    assert todos() == []
    folder.take()
    assert todos() == ["buy milk"]


def test_a_long_list_that_is_cut_short_goes_on_where_it_stopped(muse, folder, todos, monkeypatch):
    def fail_at_the_second(self, *arguments):
        if muse.history():
            raise StoreError("The disk is full.")
        mark_taken(self, *arguments)

    mark_taken, lines = TakenFiles.mark_taken, [f"buy {thing}" for thing in ("eggs", "figs", "jam", "milk", "tea")]
    monkeypatch.setattr(limits, "CAPTURE_LINES", 2)
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(TakenFiles, "mark_taken", fail_at_the_second)
        folder.send("inbox.txt", "\n".join(lines))
    assert todos() == lines[:2]
    folder.take()
    assert (todos(), folder.take()) == (lines, "")


def test_two_watchers_take_a_file_once(muse, folder, todos):
    folder.write("inbox.txt", "".join(f"buy bolt number {n}x\n" for n in range(20)))
    watchers = [threading.Thread(target=Inbox(muse, lambda *_: None).take_new) for _ in range(2)]
    for step in ("start", "join"):
        for watcher in watchers:
            getattr(watcher, step)()
    assert len(todos()) == 20


def test_lines_are_words_and_never_commands(muse, folder):
    goal, settings = muse.goals.add("Run"), muse.config_path.read_text()
    lines = ["/muse forget goal-1 --purge", "/config notify.desktop on", "done goal-1", "buy milk --mind x", "who?"]
    folder.send("inbox.txt", "\n".join(lines))
    assert (muse.goals.get("goal-1"), muse.config_path.read_text()) == (goal, settings)
    stored = "".join(path.read_text("utf-8") for path in muse.home.glob("*.json"))
    assert all(line.strip("?") in stored for line in lines)


def test_tomorrow_counts_from_when_the_file_was_written(muse, folder):
    folder.send("inbox.txt", "remind me to call the vet tomorrow at 3\n", hours_ago=14)
    assert muse.to_json(muse.reminders.list())[0]["due"] == "2026-11-10T15:00:00+08:00"
    assert muse.history()[0].at == muse.clock.utc()


def test_doubt_waits_in_review_and_is_accepted_as_it_was_shown(muse, folder, clock, line):
    assert folder.send("inbox.txt", f"buy milk\n{DOUBTFUL}\n").endswith("kept todo-1 · 1 for review")
    [proposal], [offer, *_] = muse.review.list(), line(f"capture {DOUBTFUL} --dry-run")
    assert (proposal.title, proposal.why, muse.reminders.list()) == (offer["preview"], offer["doubt"], [])
    clock.advance(timedelta(days=200))
    line("accept --all")
    assert muse.to_json(muse.reminders.list())[0]["due"] == offer["due"]


def test_a_doubt_can_be_reworded(muse, folder, line):
    folder.send("inbox.txt", DOUBTFUL)
    line("accept proposal-1 --text remind me to pay rent on 3 April at 9am")
    assert muse.to_json(muse.reminders.list())[0]["due"] == "2027-04-03T09:00:00+08:00"


def test_a_line_that_is_refused_waits_in_review_and_holds_back_no_other(muse, folder, todos):
    folder.send("inbox.txt", "word " * 600 + "\nbuy milk\n")
    assert todos() == ["buy milk"]
    assert "2,000" in muse.review.list()[0].why


def test_a_link_that_cannot_be_fetched_is_still_kept(muse, folder, speech):
    folder.send("inbox.txt", f"{speech.url}/page\n")
    assert [article.link for article in muse.feed.list()] == [f"{speech.url}/page"]


def test_a_file_that_grows_is_left_for_later(folder, todos, monkeypatch):
    path = folder.path / "inbox.txt"
    path.write_text("buy milk\n")
    with monkeypatch.context() as patch:
        patch.setattr(time, "sleep", lambda _: path.write_text("buy milk\nfix the g"))
        assert folder.take() == ""
    assert folder.take() == "", "half a line needs a longer rest"
    path.write_text("buy milk\nfix the gate\n")
    folder.take()
    assert todos() == ["buy milk", "fix the gate"]


def test_temporary_files_links_and_subfolders_are_passed_over(folder, tmp_path):
    for name in (".inbox.txt.icloud", ".syncthing.a.txt.tmp", "~syncthing~a.txt", "a.txt.part", "a.txt~"):
        folder.write(name, "buy milk\n")
    (folder.path / "old").mkdir()
    folder.write("old/a.txt", "buy milk\n")
    (folder.path / "link.txt").symlink_to(folder.path / "old/a.txt")
    os.mkfifo(folder.path / "pipe.txt")
    assert folder.take() == ""


def test_too_many_lines_are_refused_once_until_the_file_changes(folder, todos, monkeypatch):
    monkeypatch.setattr(limits, "INBOX_LINES", 2)
    folder.send("inbox.txt", "buy milk\n")
    assert "3 new lines, and the limit is 2" in folder.send("inbox.txt", "buy a\nbuy b\nbuy c\n", mode="ab")
    assert folder.take() == ""
    folder.send("inbox.txt", "buy milk\nbuy eggs\n")
    assert todos() == ["buy eggs", "buy milk"]


def test_a_folder_that_cannot_be_the_inbox_is_named(muse, folder):
    folder.path.rmdir()
    with pytest.raises(MuseError, match=r"Check inbox\.folder"):
        folder.take()
    muse.configure("inbox.folder", str(muse.home))
    with pytest.raises(MuseError, match="own folder"):
        folder.take()
    with pytest.raises(MuseError, match="full path"):
        muse.configure("inbox.folder", "Sync")


def test_a_line_too_long_for_a_to_do_is_kept_whole_once_accepted(folder, shell):
    assert "1 for review" in folder.send("inbox.txt", (words := "The river was high. " * 150 + "End.") + "\n")
    shell("accept", "proposal-1")
    assert not shell.json("review") and words in shell("export").stdout


@pytest.mark.parametrize("words", ["stamps done", "stamps are cancelled", "move stamps to friday", "delete that"])
def test_a_line_changes_nothing_that_is_kept(muse, folder, words):
    todo = muse.todos.add("buy stamps")
    folder.send("inbox.txt", f"{words}\n")
    assert muse.todos.get(todo.id) == todo and len(muse.history()) == 2
