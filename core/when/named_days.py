"""Patterns for holidays and festivals by their English names."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from .english_words import YEAR, parse_year
from .fragments import (
    DateFragment,
    DatePattern,
    ReferenceTime,
    day_range,
    lunar_to_solar,
    nth_weekday,
    pick_nearest,
    reference_in_year,
)
from .vocabulary import MONTH, WORD_END, WORD_START, month_number
from .workdays import find_holidays

# Gives the day in a year, in a country.
_Rule = Callable[[int, str], date | None]


def _fixed(month: int, day: int) -> _Rule:
    return lambda year, _: date(year, month, day)


def _weekday(month: int, nth: int, weekday: int, later: int = 0) -> _Rule:
    return lambda year, _: (day := nth_weekday(date(year, month, 1), nth, weekday)) and day + timedelta(later)


def _lunar(month: int, day: int) -> _Rule:
    return lambda year, _: lunar_to_solar(year, month, day)


def _easter(later: int) -> _Rule:
    def find(year: int, _: str) -> date:
        from dateutil.easter import easter

        return easter(year) + timedelta(later)

    return find


def _kept_in(country: str, *names: str) -> _Rule:
    """A feast on the day of the user's own country, if that keeps it under one of `names`; else on `country`'s."""

    def find(year: int, own: str) -> date | None:
        places = filter(None, (own, country))
        return next((day for place in places for name in names for day in find_holidays(name, place, year)), None)

    return find


def _by_country(usual: _Rule, **others: _Rule) -> _Rule:
    return lambda year, country: others.get(country, usual)(year, country)


_DAY = "(?:'?s)? day"
_MOTHERING, _SEPTEMBER_SUNDAY, _SEPTEMBER_MONDAY = _easter(-21), _weekday(9, 1, 6), _weekday(9, 1, 0)
# The first word of each pattern is its cue. A longer name stands before one that it begins with.
_RULES: dict[str, _Rule] = {
    "christmas eve|xmas eve": _fixed(12, 24),
    "christmas|xmas": _fixed(12, 25),
    "boxing day|stephen'?s day": _fixed(12, 26),
    "chinese new year|lunar new year|spring festival|cny": _lunar(1, 1),
    "new year'?s? eve|nye": _fixed(12, 31),
    "new year(?:'?s)?": _fixed(1, 1),
    "mid[- ]autumn(?: festival)?|moon festival": _lunar(8, 15),
    "dragon boat festival": _lunar(5, 5),
    "valentine'?s": _fixed(2, 14),
    "patrick|paddy": _fixed(3, 17),
    "april fool'?s?'?": _fixed(4, 1),
    "halloween": _fixed(10, 31),
    "bonfire night|guy fawkes(?: night)?": _fixed(11, 5),
    f"veteran{_DAY}|remembrance day": _fixed(11, 11),
    "juneteenth": _fixed(6, 19),
    "ascension day": _easter(39),
    "pentecost|whitsun": _easter(49),
    "palm sunday": _easter(-7),
    "holy thursday|maundy thursday": _easter(-3),
    "all saints'?": _fixed(11, 1),
    "all souls'?": _fixed(11, 2),
    "cinco de mayo": _fixed(5, 5),
    "super bowl sunday": _weekday(2, 2, 6),
    "election day": _weekday(11, 1, 0, 1),
    "tax day": _fixed(4, 15),
    "good friday": _easter(-2),
    "easter monday": _easter(1),
    "easter(?: sunday| weekend)?": _easter(0),
    "ash wednesday": _easter(-46),
    "pancake day|shrove tuesday|mardi gras": _easter(-47),
    "mothering sunday": _MOTHERING,
    f"mother{_DAY}": _by_country(_weekday(5, 2, 6), GB=_MOTHERING, UK=_MOTHERING, IE=_MOTHERING),
    f"father{_DAY}": _by_country(_weekday(6, 3, 6), AU=_SEPTEMBER_SUNDAY, NZ=_SEPTEMBER_SUNDAY, TW=_fixed(8, 8)),
    "thanksgiving": _by_country(_weekday(11, 4, 3), CA=_weekday(10, 2, 0)),
    "black friday": _weekday(11, 4, 3, 1),
    "cyber monday": _weekday(11, 4, 3, 4),
    "mlk day": _weekday(1, 3, 0),
    "president'?s'? day": _weekday(2, 3, 0),
    "memorial day(?: weekend)?": _weekday(5, -1, 0),
    "labor day(?: weekend)?|labour day": lambda year, country: (
        (_kept_in(country, "labor day")(year, country) if country else None) or _SEPTEMBER_MONDAY(year, country)
    ),
    "early may bank holiday|may bank holiday": _weekday(5, 1, 0),
    "late may bank holiday|spring bank holiday": _weekday(5, -1, 0),
    "august bank holiday|summer bank holiday": _weekday(8, -1, 0),
    "king'?s birthday": _by_country(_weekday(6, 2, 0), NZ=_weekday(6, 1, 0)),
    "melbourne cup(?: day)?|cup day": _weekday(11, 1, 1),
    "eofy": _by_country(_fixed(6, 30), GB=_fixed(4, 5), NZ=_fixed(3, 31), IN=_fixed(3, 31), US=_fixed(12, 31)),
    "diwali|deepavali": _kept_in("IN", "diwali", "deepavali"),
    "holi": _kept_in("IN", "holi"),
    "eid (?:al|ul)[ -]adha": _kept_in("SA", "eid al adha"),
    "eid(?: (?:al|ul)[ -]fitr)?": _kept_in("TR", "eid al fitr"),
    "passover": _kept_in("IL", "pesach"),
    "rosh hashanah?": _kept_in("IL", "rosh hashanah"),
    "yom kippur": _kept_in("IL", "yom kippur"),
}
_CUES = " ".join(re.findall(r"(?:^|\|)([a-z]+)", "|".join(_RULES)))
_LUNAR = {"chinese": (1, 1), "lunar": (1, 1), "cny": (1, 1), "mid": (8, 15), "moon": (8, 15), "dragon": (5, 5)}
_NOT_A_NAME = (
    r"(?:a|an|the|every|each|per|all|one|some|any|that|this|next|last|same|other|following|first|second|third|of|my|his"
    r"|her|our|their|work|working|business|half|full|rest|leg|sick|pay|bin|moving|\d+)"
)


def _named(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    name, year = match["name"], parse_year(match[3], ref)
    if name in ("patrick", "paddy") and not match[1]:
        return None
    rule = next(rule for pattern, rule in _RULES.items() if re.fullmatch(pattern, name))
    ref = reference_in_year(year, ref) if year else ref
    days = (rule(year, ref.country) for year in range(ref.today.year - 1, ref.today.year + 2))
    fragment = pick_nearest(map(day_range, filter(None, days)), ref)
    # "Buy Christmas presents" is not a thing to do at Christmas.
    return fragment._replace(certain=False, kind="festival", lunar=_LUNAR.get(re.split("[ -]", name)[0]))


def _public_holiday(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read a holiday of the user's country by its name, or the next one for "the bank holiday"."""
    name = match[1] or ""
    if not ref.country:
        return None
    days = [day for step in (-1, 0, 1) for day in find_holidays(name, ref.country, ref.today.year + step)]
    days = [day for day in days if not match[2] or day.month == month_number(match[2])]
    return pick_nearest(map(day_range, days), ref)._replace(certain=False, kind="festival") if days else None


def _clock_change(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read "when the clocks go back" as the next day on which the user's zone does that."""
    noons = [datetime.combine(ref.today + timedelta(step), time(12), ref.now.tzinfo) for step in range(-1, 370)]
    for before, after in pairwise(noons):
        moved = (after.utcoffset() or timedelta()) - (before.utcoffset() or timedelta())
        if moved and match[1] in (None, "back" if moved < timedelta() else "forward"):
            return day_range(after.date())
    return None


PATTERNS = (
    DatePattern(
        _CUES,
        rf"{WORD_START}(st\.? |saint )?(?P<name>{'|'.join(_RULES)})(?:{_DAY}|(?<=patrick)'?s|节)?{YEAR}{WORD_END}",
        _named,
    ),
    DatePattern(
        "day",
        rf"{WORD_START}(?:(?!{_NOT_A_NAME} )([a-z']+ day)|(?:the )?(?:next |({MONTH}) )?(?:bank|public) holiday"
        rf"(?: monday| weekend)?){WORD_END}",
        _public_holiday,
    ),
    DatePattern(
        "clocks", rf"{WORD_START}when (?:the )?clocks (?:change|(?:go|fall|spring) (back|forward))", _clock_change
    ),
)
