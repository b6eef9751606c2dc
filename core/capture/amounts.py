"""Finding sums of money in a sentence."""

import re
from contextlib import suppress
from typing import NamedTuple

from ..errors import MuseError
from .sentence import Sentence

NUMERAL = r"[\d一二两三四五六七八九十百千万]"
_WITH_CURRENCY = (
    r"[$£€¥] ?\d[\d,.]*k?|(?<![\d.a-z])\d[\d,.]*(?= ?(?:quid|bucks|dollars|pounds|euros)\b)"
    rf"|(?:\d[\d,.]*|(?!一块(?!钱)){NUMERAL}+)[千万w]?(?:块钱?|元(?![宵旦]))"
)
_BARE = (
    r"(?<![\d./a-z:])(?:(?:\d{1,3}(?:,\d{3})+|\d[\d.]+)[千万wk]?|\d[千万wk]"
    r"|[一二两三四五六七八九十]+[百千万][一二两三四五六七八九十百千]*)"
    r"(?=$|[ ,。、;!(给的了🧧\x01]|红包|礼金|压岁|利是|不是)(?! (?!for|at|to|from|on|yesterday|last|today)[a-z])"
)


class Amount(NamedTuple):
    """A sum as it was typed, where it starts, and its value."""

    typed: str
    start: int
    value: float


def find_amounts(sentence: Sentence) -> list[Amount]:
    """The sums from left to right. Where one has a currency, bare numbers are no sums."""
    from ..people.money import parse_money

    amounts: list[Amount] = []
    for found in [*re.finditer(_WITH_CURRENCY, sentence.marked)] or re.finditer(_BARE, sentence.marked):
        with suppress(MuseError):
            typed = found[0].rstrip(".,")
            amounts.append(Amount(typed, found.start(), parse_money(typed).amount))
    return amounts
