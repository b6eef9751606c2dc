"""Reading an amount of money as people type it: 800, ¥1,200, $19.50, 2万, 六百块."""

import re
from typing import NamedTuple

from ..errors import MuseError
from ..text.strings import fold_case, one_line

_MAX_AMOUNT = 10**12
_SIGN = r"(?:[a-z]{0,3}[$¥€£₩₹]|[a-z]{3})"
_UNIT = r"(?:[$¥€£₩₹]|[a-z]{3}|元|圆|圓|块钱?|塊錢?|美元|欧元|日元|港币|台币|人民币)"
_AMOUNT = re.compile(
    rf"({_SIGN})? ?(\d[\d,. ]*?|[零〇一二两兩三四五六七八九十百千万萬]+) ?([kw千万萬])? ?({_UNIT})?整?"
)
_MULTIPLES = {"k": 1_000, "千": 1_000, "w": 10_000, "万": 10_000, "萬": 10_000}
_PLACES = {"十": 10, "百": 100, "千": 1_000}
_DIGITS = dict(zip("零〇一二两兩三四五六七八九", (0, 0, 1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_YUAN = ("元", "圆", "圓", "块", "块钱", "塊", "塊錢", "人民币", "rmb", "cny")


class Money(NamedTuple):
    """An amount, and the currency if one was typed."""

    amount: int | float
    currency: str = ""


def parse_money(typed: str | float) -> Money:
    """The amount in `typed`, to the cent. Anything else, zero and less included, raises MuseError."""
    found = _AMOUNT.fullmatch(fold_case(typed[:60]) if isinstance(typed, str) else f"{typed:.2f}")
    number = found and (_parse_figure(found[2]) if found[2][0].isdecimal() else _parse_chinese(found[2]))
    amount = round(number * _MULTIPLES.get(found[3], 1), 2) if found and number else 0
    if not (found and 0 < amount < _MAX_AMOUNT):
        raise MuseError(f"“{one_line(str(typed), 40)}” is not an amount. Type one above 0, like 800, $19.50 or 2万.")
    currency = found[1] or found[4] or ""
    return Money(int(amount) if amount == int(amount) else amount, "¥" if currency in _YUAN else currency.upper())


def _parse_figure(text: str) -> float | None:
    """Both 1,200.50 and 1.200,50. 1.200 could be either, so it is no figure."""
    if re.fullmatch(r"(\d+|\d{1,3}([, ]\d{3})+)(\.(\d\d?|\d{4,}))?", text):
        return float(re.sub("[, ]", "", text))
    if re.fullmatch(r"(\d+|\d{1,3}([. ]\d{3})+),\d\d?", text):
        return float(re.sub("[. ]", "", text).replace(",", "."))
    return None


def _parse_chinese(text: str) -> int | None:
    """六百六十六, and 一千二 for 1,200."""
    total = digit = 0
    place = 10
    for char in text:
        if char in _DIGITS:
            if digit:
                return None
            digit = _DIGITS[char]
            place = place if digit else 10
        elif char in _PLACES:
            place = _PLACES[char]
            total, digit = total + (digit or 1) * place, 0
        else:
            total, digit, place = (total + digit) * 10_000, 0, 10_000
    return total + digit * place // 10
