"""How Chinese names are spelled in Latin letters, for finding people without an input method."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

import msgspec

from ..text.han import has_han, is_han
from ..text.package_data import read_package_file
from ..text.strings import fold

# Characters that are read another way in names than in ordinary words.
_NAME_READINGS = (
    "曾zeng 单shan 解xie 仇qiu 区ou 查zha 朴piao 乐yue 盖ge 缪miao 翟zhai 覃qin 种chong 秘bi 繁po "
    "召shao 折she 员yun 句gou 华hua 任ren 尉yu 万mo 俟qi 长chang 长zhang 朝zhao 茜xi 重chong 行hang 柏bo 都du "
    "沈shen 隗wei 乜nie 郇huan 宓fu 澹tan 藏zang 薄bo 卜bu 莘shen 石shi 蔚yu 晟cheng 传chuan 曲qu 谌chen 粘nian 黑he"
)
_PARTS = re.compile(r"[a-z0-9]+|[^\W\x00-\x7f]")
_MAX_PARTS = 12  # parts of a name that are spelled; the rest is a description


class Spelling(NamedTuple):
    """The ways to type one name."""

    full: frozenset[str]
    """Its pinyin and its initials, and its pinyin with the surname last."""
    suffixes: str
    """Every suffix of its pinyin and of its initials, each after a space, for prefix search."""


def strip_accents(text: str) -> str:
    """`text` without accents and tone marks."""
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


def to_pinyin_query(text: str) -> str:
    """Folded `text` as run-together pinyin, or nothing if it cannot be pinyin."""
    letters = re.sub(r"[ '’-]", "", strip_accents(text.replace("ü", "v")))
    return letters if letters.isascii() and letters.isalnum() and not letters.isdigit() else ""


@lru_cache(maxsize=32_768)
def spell_name(name: str) -> Spelling:
    """The spellings of a folded name that holds Chinese characters."""
    choices = [_readings(part) if is_han(part[0]) else (part,) for part in _PARTS.findall(name)[:_MAX_PARTS]]
    full: set[str] = set()
    suffixes: set[str] = set()
    for syllables in islice(product(*choices), 8):
        initials = "".join(syllable[0] for syllable in syllables)
        full.update(("".join(syllables), initials, "".join(syllables[1:] + syllables[:1])))
        suffixes.update("".join(syllables[start:]) for start in range(len(syllables)))
        suffixes.update(initials[start:] for start in range(len(syllables) - 1))
    return Spelling(frozenset(full), "".join(f" {suffix}" for suffix in suffixes))


@lru_cache(maxsize=32_768)
def to_sort_key(name: str) -> tuple[str, ...]:
    """What sorts folded names from A to Z, Chinese ones by pinyin. The surname 曾 is zeng, and 张 and 章 stay apart."""
    parts = _PARTS.findall(strip_accents(name))[:_MAX_PARTS]
    key: list[str] = []
    for place, part in enumerate(parts):
        if is_han(part[0]):
            key += [_readings(part)[0] if place == 0 else _usual_reading(part), part]
        else:
            key += [part, ""]
    return (*key, "", name)


@lru_cache(maxsize=32_768)
def to_search_words(name: str, *, syllables: bool = False) -> str:
    """The words by which search finds a name in pinyin: `linxiaoman lxm xiaomanlin`, and perhaps `lin xiao man`."""
    if not has_han(name := fold(name)):
        return ""
    parts = _PARTS.findall(name)[:_MAX_PARTS]
    # Two initials are too often an English word, so they find the person and not all their notes.
    words = sorted(word for word in spell_name(name).full if syllables or len(word) > 2)
    if syllables:
        words += [reading for part in parts if is_han(part[0]) for reading in _readings(part)]
        words.append("".join(_usual_reading(part) for part in parts[1:] if is_han(part[0])))
    return " ".join(words)


@cache
def _load_readings() -> dict[str, str]:
    """pypinyin's readings by code point. Importing it would load its phrases too, and take ten times as long."""
    return msgspec.json.decode(read_package_file("pypinyin", "pinyin_dict.json"), type=dict[str, str])


@cache
def _usual_reading(char: str) -> str:
    reading = _load_readings().get(str(ord(char)), char).partition(",")[0]
    return strip_accents(re.sub("[üǖǘǚǜ]", "v", reading))


@cache
def _readings(char: str) -> tuple[str, ...]:
    usual = _usual_reading(char)
    others = [entry[1:] for entry in _NAME_READINGS.split() if entry[0] == char]
    without_umlaut = [usual.replace("v", "u"), usual.replace("v", "yu")]  # 吕 is lv, lu or, in passports, lyu
    return tuple(dict.fromkeys([*others, usual, *without_umlaut]))
