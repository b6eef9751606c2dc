"""A large table is decoded and encoded in parts, which changes nothing in its file."""

import gc
import json
import random
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from muse.core import Companion, StoreError
from muse.core.mind.identity.records import Vow
from muse.core.people.records import Note
from muse.core.store import table_parts


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(table_parts, "LEAST_BYTES", 400)
    monkeypatch.setattr(table_parts, "PART_BYTES", 400)
    monkeypatch.setattr(table_parts, "PART_RECORDS", 3)


def add_notes(muse, count, text="note"):
    with muse.store.change("note"):
        return [muse.notes.add("Ana", f"{text} {n}") for n in range(count)]


def read_notes(muse):
    return list(muse.store.table(Note).all())


def test_any_edits_by_two_programs_give_the_file_that_one_call_would(muse):
    other, dice = Companion.open(muse.home, clock=muse.clock), random.Random(3)
    expected = {note.id: note.text for note in add_notes(muse, 30, 'like a cut: },"7":{ 汉字')}
    for step in range(60):
        writer, number = dice.choice([muse, other]), dice.choice(list(expected))
        if (roll := dice.random()) < 0.4:
            note = writer.notes.add("Ana", f"new {step}")
            expected[note.id] = note.text
        elif roll < 0.7:
            expected[number] = writer.notes.update(number, text=f"edit {step}").text
        else:
            writer.forget(f"#{number}")
            if roll < 0.85:
                writer.undo()
            else:
                del expected[number]
        for reader in (muse, other):
            assert [(note.id, note.text) for note in read_notes(reader)] == list(expected.items())
        whole = msgspec.json.encode({str(note.id): note for note in read_notes(writer)})
        assert b'"notes":' + whole in (muse.home / "people.json").read_bytes()


def test_only_the_end_is_decoded_again_after_another_program_adds_a_record(muse):
    add_notes(muse, 30)
    before = read_notes(muse)
    Companion.open(muse.home, clock=muse.clock).notes.add("Ana", "from elsewhere")
    after = read_notes(muse)
    assert after[:-1] == before and after[-1].text == "from elsewhere"
    assert all(old is new for old, new in zip(before[:20], after, strict=False))


def test_another_thread_shares_the_records_that_one_has_decoded_and_still_sees_an_edit(muse):
    add_notes(muse, 30)
    reader = Companion.open(muse.home, clock=muse.clock)
    here = read_notes(reader)
    muse.notes.update(here[20].id, text="edited")
    with ThreadPoolExecutor(1) as pool:
        there = pool.submit(read_notes, reader).result()
    assert all(ours is theirs for ours, theirs in zip(here[:15], there, strict=False))
    assert [note.text for note in there] == [f"note {n}" if n != 20 else "edited" for n in range(30)]


def test_records_are_not_kept_for_sharing_once_nobody_holds_their_table(muse):
    add_notes(muse, 30)
    first = read_notes(Companion.open(muse.home))[0]
    gc.collect()
    again = read_notes(Companion.open(muse.home))[0]
    assert again == first and again is not first


def test_details_that_look_like_the_end_of_a_record_are_read_whole(muse):
    details = {str(n): {"text": "x" * 100} for n in range(20)}
    with muse.store.change("add"):
        vows = [muse.store.table(Vow, "companion").add(Vow(content="Swim", details=details)) for _ in range(3)]
    assert list(Companion.open(muse.home).store.table(Vow, "companion").all()) == vows


def test_a_file_that_an_editor_has_indented_is_read_and_written(muse):
    add_notes(muse, 30)
    path = muse.home / "people.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2))
    muse.notes.add("Ana", "last")
    assert len(read_notes(Companion.open(muse.home))) == 31


def test_damage_in_a_late_part_is_refused(muse):
    add_notes(muse, 30)
    path = muse.home / "people.json"
    path.write_bytes(path.read_bytes().replace(b'"note 25"', b"25"))
    with pytest.raises(StoreError, match="in notes: Expected `str`"):
        read_notes(muse)


def test_a_rehearsal_leaves_what_was_cached(muse):
    add_notes(muse, 3)
    notes = muse.store.table(Note)
    cached = notes.cached(list)
    with muse.store.rehearsal():
        muse.notes.add("Ana", "only a preview")
        assert len(notes.cached(list)) == 4
    assert notes.cached(list) is cached
