"""Openers take up a note, in the person's own language."""

import pytest

from muse.core.people.openers import speaks_chinese, write_opener


@pytest.mark.parametrize(
    ("name", "notes", "chinese"),
    [
        ("Lin", ["周五去复查 [Smile]", "下周去 Google 面试", "coffee"], True),
        ("林小满", ["moving to 成都 in March"], False),
        ("林小满", [], True),
        ("Yuki", ["来週東京に引っ越します"], False),
    ],
)
def test_the_notes_choose_the_language(name, notes, chinese):
    assert speaks_chinese(name, notes) is chinese


def test_a_plan_is_asked_after_by_what_it_was():
    assert write_opener("Lin Wei", "due", "Lin Wei is moving to Chengdu. Flat found.", chinese=False) == (
        "Hi Lin, you mentioned “moving to Chengdu”. How did the move go?"
    )
    assert (
        write_opener("王伟 (0001)", "due", "周五去复查 [Smile]", chinese=True)
        == "王伟，上次你说周五去复查，结果怎么样？"
    )


def test_a_note_with_nothing_to_quote_gives_a_plain_hello():
    assert write_opener("Dr. Okafor", "said", "[Smile]", chinese=False).startswith("Hi Dr. Okafor, I was just thinking")


def test_braces_in_a_note_are_text():
    assert "{name}" in write_opener("Kai", "said", "types {name} a lot", chinese=False)
