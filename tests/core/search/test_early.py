"""While a large index is being built, a scan answers; and the index is built in steps that are kept."""

import pytest

from muse.core import Companion
from muse.core.commands import run_line
from muse.core.search import builder, early, indexer
from muse.core.views.page import Paragraph

from .test_find import ids


@pytest.fixture
def large(muse, monkeypatch):
    """A store that counts as large, in which each thing to find is older than what a first step would show."""
    monkeypatch.setattr(indexer, "STEP_NOTES", 10)
    monkeypatch.setattr(early, "_MOST_RECORDS", 3)
    monkeypatch.setattr(early, "_BATCH_RECORDS", 4)
    monkeypatch.setattr(builder, "LONG_BACKLOG", 20)
    with muse.store.change("import"):
        muse.notes.add("Ana", "Happily moving to the harbour")
        muse.notes.add("小林", "下个月搬家")
        muse.notes.add("Ana", "She ran a marathon")
        muse.feed.add("Boats", "all about kayaks")
        for number in range(40):
            muse.notes.add("Anabel", f"harbour walk {number}")
        for number in range(5):
            muse.feed.add(f"Filler {number}", f"nothing {number}")
    return muse


def build(muse):
    steps = 0
    while muse.search.builder.advance(muse.mind_name):
        steps += 1
    return steps


@pytest.mark.parametrize("words", ["moved", "happily mov", "Ana harbour", "搬家", "小林搬家", "kayak", "the marathon"])
def test_a_scan_finds_old_records_as_the_index_will(large, words):
    found = large.search.find_early(words, 20, backlog=20)
    assert len(found) == 1 and found == large.search.find(words)
    assert large.search.find_early(words, 20, backlog=20) is None


def test_a_common_word_gives_the_newest_and_the_kind_narrows(large):
    assert [hit.id for hit in large.search.find_early("walk", 20, backlog=20)] == ids(large, "walk")[:3]
    large.store.cache.joinpath("search.sqlite").unlink()
    assert large.search.find_early("kayak", 20, ["note"], backlog=20) == []


def test_steps_are_kept_and_changes_between_them_are_followed(large):
    for _ in range(6):
        assert large.search.builder.advance(large.mind_name)
    large.notes.update(1, text="Staying in the hills")
    large.forget("#2")
    other = Companion.open(large.home, clock=large.clock)
    assert build(other) == 3  # of nine: five for the articles and four for the notes
    assert (ids(other, "hills"), ids(other, "moving"), ids(other, "搬家")) == ([1], [], [])
    assert len(other.search.find("harbour", None)) == 40


def test_a_large_import_into_a_built_index_is_scanned_too(large):
    large.search.warm()
    with large.store.change("import"):
        added = [large.notes.add("Bo", f"ferry {number}") for number in range(30)]
    assert large.search.find_early("ferry", 1, backlog=20)[0].id == added[-1].id
    assert build(large) == 2 and len(large.search.find("ferry", None)) == 30


def test_the_command_says_that_it_is_early_and_has_the_index_built(large, monkeypatch):
    started = []
    monkeypatch.setattr(builder, "start_detached", lambda _, *arguments: started.append(arguments))
    blocks = run_line(large, "/muse search harbour").page().blocks
    assert len(blocks[0].rows) == 3 and isinstance(blocks[1], Paragraph) and "still being built" in blocks[1].text
    builder._build(*started[0])
    assert len(run_line(large, "/muse search harbour").page().blocks[0].rows) == 30 and len(started) == 1


def test_json_and_a_word_that_the_scan_misses_wait_for_the_index(large):
    assert len(large.to_json(run_line(large, "/muse search harbour").value)) == 41
    large.store.cache.joinpath("search.sqlite").unlink()
    assert [hit.id for hit in run_line(large, "/muse search running").value] == [3]
