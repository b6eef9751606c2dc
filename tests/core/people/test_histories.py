"""The cached histories of a large store always say what its notes would."""

import random

import pytest

from muse.core import Companion, StoreError
from muse.core.people import histories
from muse.core.people.records import NOTE_KINDS
from muse.core.store import storage

NAMES = ["Ana", "Bo", "Cy", "小林"]


@pytest.fixture
def cache(muse, monkeypatch):
    monkeypatch.setattr(histories, "_LEAST_BYTES", 0)
    monkeypatch.setattr(histories, "_MOST_ADDED", 4)
    return muse.store.cache / "histories.msgpack"


def reopen(muse):
    return Companion.open(muse.home, clock=muse.clock)


def summarise(muse):
    return muse.people.list(), muse.people.attention(), muse.people.upcoming(400)


def add_any_note(muse, dice):
    name, *others = dice.sample(NAMES, dice.choice([1, 1, 2]))
    text, at = dice.choice(["an exam", "moving next friday", "a trip in 6 weeks"]), f"-{dice.randint(1, 60)}d"
    return muse.notes.add(name, text, kind=dice.choice(NOTE_KINDS), at=at, others=others, in_group=dice.random() < 0.2)


def test_it_follows_any_change(muse, cache):
    dice = random.Random(11)
    for _ in range(70):
        notes, roll = muse.notes.list(), dice.random()
        if roll < 0.8 or not notes:
            add_any_note(muse, dice)
        elif roll < 0.9:
            muse.notes.update(dice.choice(notes).id, at=f"-{dice.randint(1, 60)}d")
        else:
            muse.forget(dice.choice(notes))
        assert summarise(reopen(muse)) == summarise(muse)
    assert cache.exists()


def test_a_list_decodes_no_notes_even_after_one_is_added(muse, cache, monkeypatch):
    muse.notes.add("Ana", "first", at="-90d")
    summarise(reopen(muse))
    muse.notes.add("Ana", "second", at="-80d")
    decoded, decode = [], storage.decode_table
    monkeypatch.setattr(storage, "decode_table", lambda *given: decoded.append(given[1].__name__) or decode(*given))
    (ana,) = reopen(muse).people.quiet()
    assert (ana.notes, ana.subject) == (2, "second") and "Person" in decoded and "Note" not in decoded


def test_a_change_after_it_was_read_shows(muse, cache):
    muse.notes.add("Ana", "first", at="-90d")
    summarise(reopen(muse))
    other = reopen(muse)
    assert other.people.quiet()
    other.notes.add("Ana", "today")
    assert not other.people.quiet()


@pytest.mark.parametrize("content", [b"", b"\0" * 40, b"\x81\xa1x\x01"])
def test_a_damaged_cache_is_made_again(muse, cache, content):
    muse.notes.add("Ana", "first")
    summarise(reopen(muse))
    cache.write_bytes(content)
    assert summarise(reopen(muse)) == summarise(muse) and b"first" in cache.read_bytes()


def test_it_hides_no_damage_to_the_notes(muse, cache):
    muse.notes.add("Ana", "first")
    summarise(reopen(muse))
    path = muse.home / "people.json"
    path.write_bytes(path.read_bytes().replace(b'"first"', b"1234567"))
    with pytest.raises(StoreError, match="damaged"):
        reopen(muse).people.list()


def test_a_note_that_is_purged_during_a_read_does_not_reach_it(muse, cache):
    note, reader = muse.notes.add("Ana", "a secret"), reopen(muse)
    with reader.store.reading():
        assert len(reader.people) == 1
        muse.forget(note, purge=True)
        reader.people.list()
    assert not cache.exists()
