"""Keeping, changing, merging and forgetting people."""

import subprocess
import sys

import pytest

from muse.core import Companion
from muse.core.errors import AmbiguousError, MuseError, NotFoundError


def test_spellings_of_a_name_are_one_person(muse):
    assert {muse.notes.add(name, "hello").contact for name in ("Lin", " lin ", "ＬＩＮ")} == {"Lin"}
    assert [(person.name, person.notes) for person in muse.people.list()] == [("Lin", 3)]


def test_notes_and_drafts_share_numbers_that_are_never_reused(muse):
    assert [muse.notes.add("Lin", "one").id, muse.drafts.add("Lin", "two").id] == [1, 2]
    muse.forget("#2")
    assert muse.notes.add("Lin", "three").id == 3


def test_a_new_person_inherits_nothing_from_a_forgotten_one(muse, home, clock):
    muse.notes.add("小林", "hello")
    muse.drafts.add("小林", "hi")
    muse.forget(muse.people.get("小林"))
    again = Companion.open(home, clock=clock)
    assert again.people.add("老周").notes == 0
    assert (again.notes.list(), again.drafts.list()) == ([], [])
    with pytest.raises(NotFoundError, match="forgotten"):
        again.notes.add("person-1", "for someone who is gone")


def test_a_refused_note_starts_nobody(muse):
    for bad in ({"text": " "}, {"text": "x" * 100_001}, {"text": "x", "kind": "gossip"}, {"text": "x", "at": "+3d"}):
        with pytest.raises(MuseError):
            muse.notes.add("Lin", **bad)
    assert len(muse.people) == 0


def test_undoing_a_note_does_not_collide_with_an_agents_later_one(muse):
    muse.notes.add("Lin", "first")
    muse.notes.add("Lin", "mine")
    with muse.acting_as("agent"):
        muse.notes.add("Lin", "theirs")
    muse.undo()
    assert [note.text for note in muse.notes.list("Lin")] == ["theirs", "first"]


def test_several_matches_are_listed_never_guessed(muse):
    muse.people.add("李小明", phones=["138 0000 0001"])
    muse.people.add("林小满")
    with pytest.raises(AmbiguousError, match=r"(?s)李小明.*138 0000 0001.*林小满"):
        muse.people.get("lxm")
    assert muse.people.get("+86 13800000001").name == "李小明"
    assert muse.people.complete("linx") == ["林小满"]


def test_a_tag_filter_is_exact(muse):
    muse.people.add("A", tags=["同学"])
    muse.people.add("B", tags=["同事", "老同学"])
    assert [person.name for person in muse.people.list(tag="同学")] == ["A"]


def test_a_word_narrows_by_name_note_or_pinyin(muse):
    muse.notes.add("Lin", "moving to Chengdu")
    muse.notes.add("林小满", "周五去复查")
    for word, name in (("CHENGDU", "Lin"), ("复查", "林小满"), ("小满", "林小满"), ("lxm", "林小满")):
        assert [person.name for person in muse.people.list(word)] == [name]


def test_a_rename_keeps_the_notes_and_the_old_name(muse):
    muse.notes.add("Lin", "hello")
    muse.people.add("Kai")
    assert muse.people.update("Lin", name="Wei Lin").aliases == ("Lin",)
    assert muse.notes.get(1).contact == "Wei Lin"
    assert muse.people.update("lin", without=["LIN"]).aliases == ()
    for taken in ({"name": "kai"}, {"aliases": ["KAI"]}):
        with pytest.raises(MuseError, match="wechat merge"):
            muse.people.update("Wei Lin", **taken)


def test_a_merge_moves_everything_leaves_a_redirect_and_is_one_undo(muse):
    muse.notes.add("Mango", "one", at="-3d")
    muse.drafts.add("Mango", "hi")
    mango = muse.people.update("Mango", birthday="--04-12", tags=["a"], phones=["+86 138 0000 0001"])
    muse.people.add("林小满", birthday="--05-01", phones=["13800000001"])
    kept = muse.people.merge("Mango", "林小满")
    assert (kept.notes, kept.days_quiet, kept.aliases, kept.tags) == (1, 3, ("Mango",), ("a",))
    assert (kept.phones, kept.birthday, "12 Apr" in kept.about) == (("13800000001",), "--05-01", True)
    assert muse.drafts.get(2).contact == muse.people.get(mango.id).name == "林小满"
    with pytest.raises(MuseError, match="two different"):
        muse.people.merge("Mango", "林小满")
    muse.undo()
    assert [(person.name, person.notes) for person in muse.people.list()] == [("Mango", 1), ("林小满", 0)]


def test_a_redirect_follows_a_second_merge(muse):
    first, _, last = (muse.people.add(name) for name in ("A", "B", "C"))
    muse.people.merge("A", "B")
    muse.people.merge("B", "C")
    assert muse.people.get(first.id).id == last.id


def test_no_note_is_dropped_until_a_cap_is_set_and_last_contacts_stay(muse):
    muse.notes.add("Old friend", "long ago", at="-300d")
    for day in range(20, 5, -1):
        muse.notes.add("Lin", f"day {day}", at=f"-{day}d")
    assert len(muse.notes) == 16
    muse.configure("keep_notes", "10")
    muse.notes.add("Lin", "today")
    assert [note.text for note in muse.notes.list()][-2:] == ["day 13", "long ago"]
    assert (len(muse.notes), muse.people.quiet()[0].days_quiet) == (10, 300)
    muse.undo()
    assert len(muse.notes) == 16


def test_working_with_people_loads_no_network_code(home):
    script = """
import sys
from muse.core import Companion
muse = Companion.open()
muse.notes.add("林小满", "周五去复查")
muse.people.update("lxm", birthday="八月十五")
muse.drafts.mark(muse.drafts.add("林小满").id, "sent")
muse.people.report(), muse.people.attention()
print(sorted({"socket", "ssl", "http", "httpx", "urllib.request", "smtplib", "subprocess"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], text=True).strip() == "[]"
