"""Finding people by what was typed, and telling the name from the words."""

import subprocess
import sys

import pytest

from muse.core.people.addressing import split_line
from muse.core.people.names import NameIndex

EVERYONE = ["Lin", "Lin Wei", "Ana Souza", "José", "林小满", "小林", "小林妈妈", "曾乐", "单田", "吕布"]
NAMES = NameIndex({name.lower(): [name] for name in EVERYONE}, {"mango": ["林小满"]})


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        (" lin ", ["Lin"]),
        ("ＬＩＮ", ["Lin"]),
        ("mango", ["林小满"]),
        ("souz", ["Ana Souza"]),
        ("小满", ["林小满"]),
        ("jose", ["José"]),
        ("li", ["Lin", "Lin Wei"]),
        ("linxiaoman", ["林小满"]),
        ("Xiaoman Lin", ["林小满"]),
        ("lxm", ["林小满"]),
        ("xiaoman", ["林小满"]),
        ("xl", ["小林"]),
        ("xiaol", ["小林", "小林妈妈"]),
        ("zengle", ["曾乐"]),
        ("zengyue", ["曾乐"]),
        ("shantian", ["单田"]),
        ("lübu", ["吕布"]),
        ("lubu", ["吕布"]),
        ("nobody", []),
        ("", []),
    ],
)
def test_looking_someone_up(typed, found):
    assert NAMES.look_up(typed) == found


def test_pinyin_is_loaded_only_when_nothing_else_fits():
    script = (
        "import sys; from muse.core.people.names import NameIndex; "
        "names = NameIndex({'lin': ['1'], '小满': ['2']}, {});"
        "print(names.look_up('li'), names.look_up('王'), 'pypinyin' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "['1'] [] False"


@pytest.mark.parametrize(
    ("typed", "near"), [("Ana", ["Ana Souza"]), ("An", []), ("小满", ["林小满"]), ("满", []), ("Wei", ["Lin Wei"])]
)
def test_a_near_name_is_a_whole_word_or_two_chinese_characters(typed, near):
    assert NAMES.find_similar(typed) == near


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [
        ("Lin Wei is moving", "Lin Wei", "is moving"),
        ("lin  wei: moving", "lin  wei", "moving"),
        ("Lin Weiss called", "Lin", "Weiss called"),
        ("Linda called", "Linda", "called"),
        ("Lin-Manuel called", "Lin-Manuel", "called"),
        ("Lin's mother is ill", "Lin", "Lin's mother is ill"),
        ("Lin下周搬家", "Lin", "下周搬家"),
        ("小林妈妈下周手术", "小林妈妈", "下周手术"),
        ("小林：下周手术", "小林", "下周手术"),
        ("Mei Chen: moving in March", "Mei Chen", "moving in March"),
        ("老周：周五 10:30 复查", "老周", "周五 10:30 复查"),
        ("Kai lands at 10:30", "Kai", "lands at 10:30"),
        ("Kai see https://example.org/a:b", "Kai", "see https://example.org/a:b"),
        ("Kai got the job :)", "Kai", "got the job :)"),
        ("Kai 10:100:", "Kai", "10:100:"),
        ("Kai told me a long story: the end", "Kai", "told me a long story: the end"),
        ('"Lin Hai" moved', "Lin Hai", "moved"),
        ("'Pat O'Neil' moved", "Pat O'Neil", "moved"),
        ("Lin :) all good", "Lin", ":) all good"),
        ("Lin", "Lin", ""),
    ],
)
def test_splitting_a_line(line, name, text):
    assert split_line(line, NAMES) == (name, text)


def test_someone_new_may_start_with_an_existing_name():
    assert split_line("Lin Hai: moved", NAMES, new=True) == ("Lin Hai", "moved")
