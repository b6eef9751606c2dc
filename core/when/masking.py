"""Hiding the parts of a sentence whose dates are not its own: links, quotations, titles and names."""

import re

from .vocabulary import WEEKDAY_NAMES, normalize_phrase

_DAY_OR_MONTH = "(?:[A-Z][a-z]+days?|Tomorrow|Today|Tonight|Midnight|Christmas|Summer|Winter|October|November|December)"
# Only its capitals tell "Saturday Night Live" from a time.
_CAPITALISED = (
    r"(?<=[a-z] )(?:[A-Z][a-z]+day (?:Night|Morning) [A-Z][a-z]+|Sunday Times|USA Today|SAT\b(?! \d| at)"
    rf"|The {_DAY_OR_MONTH}(?: [A-Z][a-z]+)+"
    r"|[A-Z][a-z]+days with [A-Z][a-z]+(?! (?:at|@|\d)))"
)
_QUOTED = r'https?://[!-~]+|www\.[!-~]+|[\w.]+@\w+\.[\w.]+|《[^《》]*》|「[^「」]*」|"[^"]*"|“[^“”]*”'
# Shops, bands and sayings that are spelled like a time.
_SET_PHRASES = (
    r"\b(?:7[- /]?(?:11|eleven)(?![\d/:-])(?<!7/11)|24/7|9[- ]to[- ]5|tgi friday'?s|ruby tuesday|(?<=the )today show"
    r"|good morning)"
    r"|五月天|十月围城|三月兔|每日(?:优鲜|坚果|一句)|今日(?:头条|说法)|明日方舟|天天向上|一点点|周黑鸭|星期六的?鞋"
    r"|三日月|[8八]点档"
    r"|后天性|五一(?:广场|路|大道)"
)
_BY_LETTERS = {"".join(sorted(word)): word for word in map(str.lower, (*WEEKDAY_NAMES, "tomorrow", "tonight"))}


def mask_sentence(text: str) -> str:
    """The normalised text, of the same length, with underscores over what must not be read as a date."""
    if re.search("[a-z] [A-Z]", text):
        text = re.sub(_CAPITALISED, _mask_match, text)
    plain = normalize_phrase(text)
    if re.search('[:@《「"“]|www', plain):
        plain = re.sub(_QUOTED, _mask_match, plain, flags=re.ASCII)
    plain = re.sub(r"\b[a-z]{6,9}\b", _mend_swapped_letters, plain, flags=re.ASCII)
    return re.sub(_SET_PHRASES, _mask_match, plain, flags=re.ASCII)


def _mend_swapped_letters(match: re.Match[str]) -> str:
    """Spell "thrusday" as "thursday"."""
    word = _BY_LETTERS.get("".join(sorted(match[0])), "")
    return word if word[:1] == match[0][0] else match[0]


def _mask_match(match: re.Match[str]) -> str:
    return "_" * len(match[0])
