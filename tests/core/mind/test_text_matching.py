import pytest

from muse.core.mind.text_matching import PhraseMatcher, overlap

PHRASES = {"lin": ["Lin", "小林"], "mother": ["小林妈妈"], "c++": ["C++"], "tea": ["sweet tea"], "moon": ["🌙"]}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("LIN's bike", ["lin"]),
        ("Linda", []),
        ("问小林妈妈", ["mother"]),
        ("小，林", []),
        ("learning c++ with 小林", ["c++", "lin"]),
        ("plan C", []),
        ("sweet\n tea", ["tea"]),
        ("sweet, tea", []),
        ("晚安🌙", ["moon"]),
    ],
)
def test_phrases_are_found_as_whole_words_with_their_punctuation(text, found):
    assert PhraseMatcher(PHRASES).find(text) == found


def test_nested_phrases_are_found_too_when_asked_for():
    assert PhraseMatcher(PHRASES, nested=True).find("小林妈妈") == ["mother", "lin"]


def test_overlap_is_the_share_of_the_smaller_set():
    assert (overlap({"a", "b"}, {"b", "c", "d"}), overlap(set(), {"a"})) == (0.5, 0)
