import re
from string import ascii_lowercase

import pytest
from snowballstemmer.english_stemmer import EnglishStemmer

from muse.core.text.han import HAN, has_han, is_han
from muse.core.text.tokens import find_runs, find_words, keywords, stem, to_terms, tokenize


def test_forms_of_a_word_give_one_term():
    assert set(to_terms("Running runs ran ＲＵＮ")) == {"run"}


def test_words_and_runs_are_the_same_tokens_sorted_by_script():
    text = "Don't forget 小林的café, 周五 at 10"
    assert find_words(text) == ["Don't", "forget", "café", "at", "10"]
    assert find_runs(text) == ["小林的", "周五"]
    assert sorted(tokenize(text)) == sorted([*find_words(text), *"".join(find_runs(text))])


def test_keywords_leave_out_stop_words_short_words_and_numbers():
    assert keywords("They really were painting the old fences in 2026") == {"paint", "fenc"}
    assert keywords("我们为什么搬家，是的") == {"搬家"}


def test_words_that_only_start_alike_share_no_keyword():
    assert not keywords("interview") & keywords("interval")
    assert keywords("moved") == keywords("moving")


@pytest.mark.parametrize(("chars", "expected"), [("林龘\uf900𠀀", True), ("a，あ한😀\U000e0100", False)])
def test_the_han_ranges_and_the_predicates_agree(chars, expected):
    for char in chars:
        assert is_han(char) == has_han(f"x{char}") == bool(re.match(f"[{HAN}]", char)) == expected


def test_stems_are_those_of_snowball_whatever_a_word_ends_with():
    stemmer = EnglishStemmer()
    endings = {each.s for name, table in vars(EnglishStemmer).items() if name.startswith("a_") for each in table}
    assert {"ization", "ing", "ogist"} <= endings
    roots = ("", "run", "conventi", "gener", "psychol", "develop")
    words = [root + ending for root in roots for ending in endings | set(ascii_lowercase) if ending.isalpha()]
    assert [stem(word) for word in words] == [stemmer.stemWord(word) for word in words]
