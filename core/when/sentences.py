"""Extracting date phrases from a sentence: a reminder's time, a goal's deadline, the day that a note speaks of."""

import re
from datetime import date, datetime
from typing import NamedTuple

from .fragments import ReferenceTime
from .scan import DatePhrase, find_phrases, join_fragments, names_day, to_instant, to_last_day
from .series import find_series
from .vocabulary import normalize_phrase

_NOTE_CHARS = 2_000
_LEAD = r"(?:(?<![a-z0-9'-])(?:(?:due )?(?:on|at|by|in|before|around|over)(?: the)?|due) +|@ ?|(?<![现正存实])在)$"
_TRAIL = r"(?:[之以]?前(?![往台端面进])|左右|的时候| sharp\b)?"
# A date after one of these words is what the sentence is about, and its time only if nothing else is.
_TOPIC = r"\b(?:for|about|from|since|of|until|till|re) +$"
_ASKING = (
    r"(?:please )?remind me\b(?: (?:to|that|about|of)\b)?|(?:me )?to\b(?= )|请?(?:记得)?提醒我一?下?(?<!我一)(?<!我下)"
)
_RANGE = (
    r"(?<![\d:-])\d\d?(?::\d\d)? ?(?:[-–]|to) ?\d[\d:]* ?[ap]m|\0 ?(?:[-–~]|to |until ) ?\d"
    r"|\0[到至和或、](?:[上下]午|晚上|周|星期|[\d一二两三四五六七八九十]+[点:号日月])|\0 (?:and|or) \w+day\b"
)
# Only its capitals tell "Saturday Night Live" from a time.
_TITLE = r"(?<=[a-z] )(?:[A-Z][a-z]+day (?:Night|Morning) [A-Z][a-z]+|Sunday Times)"
_HABIT = r"(?:every|each)(?: other)? $|每个?[年月]?$"
_PAST = (
    r"\b(?:was|were|had|did|went|got|came|met|saw|left|began|took|gave|bought|sold|won|lost|broke|spoke|born|since"
    r"|(?!need|feed|speed|wed\b|red\b|bed\b|ted\b|fred\b|ned\b)[a-z]+ed)\b|了|已经|刚|去过|来过|见过"
)
_FUTURE = (
    r"\b(?:will|is|are|am|going|plans?|planned|planning|wants?|hopes?|due|until|till|by|booked|scheduled|invited"
    r"|promised|expected|postponed|getting|(?:agreed|decided|asked|offered) to)\b|'(?:ll|s|re|m)\b"
    r"|要|将|打算|准备|计划|会|约|订|定|就|快|该"
)


class TimedText(NamedTuple):
    """A reminder's words without their date phrase, and what that phrase meant."""

    text: str
    due: datetime | None = None
    every: str | None = None


def split_reminder(text: str, now: datetime, *, as_named: bool = False) -> TimedText:
    """Take an unmistakable date or repeat phrase out of `text`. With none, the text stays whole."""
    text = text.strip()
    plain, ref = _mask_links_and_titles(text), ReferenceTime(now, as_named=as_named)
    if series := find_series(plain, now):
        return TimedText(_remove_spans(text, plain, series.spans), series.first, str(series.rule))
    found = [phrase for phrase in _find_certain_phrases(plain, ref) if _sets_time(plain, phrase, ref)]
    if not found:
        return TimedText(text)
    found.sort(key=lambda one: (_is_topic(plain, one), not names_day(one.fragment), not one.fragment.clock))
    fragment, used = found[0].fragment, found[:1]
    for other in found[1:]:
        # "Tomorrow, call Ana at 5"
        if (not _is_topic(plain, other) or _is_topic(plain, used[0])) and not names_day(other.fragment):
            both = join_fragments(fragment, other.fragment)
            fragment, used = (both, [*used, other]) if both else (fragment, used)
    spans = [(one.start, one.end) for one in used if not _is_topic(plain, one)]
    return TimedText(_remove_spans(text, plain, spans), to_instant(fragment, ref))


def split_deadline(title: str, now: datetime) -> tuple[str, date | None]:
    """Take a closing "by WHEN" or an opening "WHEN前" out of a goal's title."""
    title = title.strip()
    plain, ref = normalize_phrase(title), ReferenceTime(now)
    if "by " not in plain and "前" not in plain and "内" not in plain:
        return title, None
    for start, end, fragment in find_phrases(_mask_links_and_titles(title), ref):
        if fragment.error or not (names_day(fragment) or fragment.clock):
            continue
        rest = ""
        if (by := re.search(r"[ ,(]+(?:due )?by +(?:the +)?$", plain[:start])) and not plain[end:].strip(" .。!)"):
            # "Cut costs by 1/12" and "a novel by Jan" name no day.
            if fragment.certain or not re.fullmatch(r"jan|\d/\d+|\d+/\d|now", plain[start:end]):
                rest = title[: by.start()]
        elif plain[:start] in ("", "在", "请在", "要在", "争取", "争取在"):
            before = re.match(r" ?[之以]?前(?![往台端面进])[ ,:]*", plain[end:])
            if before or plain[end - 1] == "内":
                rest = title[end + (before.end() if before else 0) :].lstrip(" ,，")
        if rest.strip() and not rest.startswith("的"):
            return rest.strip(), to_last_day(fragment, ref)
    return title, None


def find_named_day(text: str, said_at: datetime) -> date | None:
    """The day that a note names, read from its own day: the first one ahead, or else the first one past.

    A week or a month gives its last day. Where a phrase could go either way, the tense of its clause decides.
    """
    plain, ahead = _mask_links_and_titles(text[:_NOTE_CHARS]), ReferenceTime(said_at)
    named: list[date] = []
    for phrase in _find_certain_phrases(plain, ahead):
        if not names_day(phrase.fragment) or re.search(_HABIT, plain[max(0, phrase.start - 12) : phrase.start]):
            continue
        day = to_last_day(phrase.fragment, ahead)
        if day > said_at.date() and _in_past_tense(plain, phrase):
            if phrase.fragment.keeps_time:  # "learned it in 3 months"
                continue
            back = ReferenceTime(said_at, ahead=False)
            again = [
                one.fragment for one in find_phrases(plain[phrase.start : phrase.end], back) if names_day(one.fragment)
            ]
            if again and (other := to_last_day(again[0], back)) != day:
                day = min(other, said_at.date())
            elif again and again[0].first and again[0].first <= said_at.date():
                day = said_at.date()
        if day > said_at.date():
            return day
        named.append(day)
    return named[0] if named else None


def _mask_links_and_titles(text: str) -> str:
    """The normalised text with links and titles hidden, since a date inside them is not the sentence's."""
    plain = normalize_phrase(re.sub(_TITLE, _mask_match, text) if "day " in text else text)
    if "://" in plain or "《" in plain or '"' in plain or "“" in plain:
        return re.sub(r'https?://[!-~]+|《[^《》]*》|"[^"]*"|“[^“”]*”', _mask_match, plain)
    return plain


def _mask_match(match: re.Match[str]) -> str:
    return "_" * len(match[0])


def _find_certain_phrases(plain: str, ref: ReferenceTime) -> list[DatePhrase]:
    return [
        one
        for one in find_phrases(plain, ref)
        if not one.fragment.error and (one.fragment.certain or _has_date_context(plain, one))
    ]


def _has_date_context(plain: str, phrase: DatePhrase) -> bool:
    """Whether the words around a doubtful phrase make it a date: "on sat", "at Christmas", 春节前."""
    words, before = plain[phrase.start : phrase.end], plain[max(0, phrase.start - 12) : phrase.start]
    after = plain[phrase.end : phrase.end + 12]
    if not words.isascii():
        return (
            names_day(phrase.fragment)
            and not phrase.fragment.instant
            and bool(re.match("[之以]?前|[要去回来见]|那天", after))
        )
    if phrase.fragment.instant or not (names_day(phrase.fragment) or phrase.fragment.clock):
        return False
    if re.match(r"'s| (?:sun|cream|nav|of)\b", after):
        return False
    if phrase.fragment.weekday is not None:
        return bool(re.search(r"\b(?:on|by|before|until|due) $", before))
    if re.fullmatch("[a-z]{3,9}", words) and re.match("jan|mar|apr|may|jun|aug", words):
        return bool(re.search(r"\b(?:by|before|until|since) $", before))
    lead = r"\b(?:on|by|before|until|due) $" if words[-1].isdecimal() and not phrase.fragment.clock else _LEAD
    return bool(re.search(lead, before)) and (
        bool(re.search(r"\d(?:st|nd|rd|th)?$", words)) or not re.match(r" (?!at|to|with|and|for|in)\w", after)
    )


def _sets_time(plain: str, phrase: DatePhrase, ref: ReferenceTime) -> bool:
    """Whether the phrase can be a reminder's time. "Friday's notes" and "what we said last week" are its subject."""
    if plain.startswith("'s", phrase.end):
        return False
    past = to_last_day(phrase.fragment, ref) < ref.today
    return not past or bool(re.search(r"\d{4}", plain[phrase.start : phrase.end]))


def _is_topic(plain: str, phrase: DatePhrase) -> bool:
    return bool(re.search(_TOPIC, plain[: phrase.start]) or re.match("的(?!时候)", plain[phrase.end :]))


def _in_past_tense(plain: str, phrase: DatePhrase) -> bool:
    marks = r"[,.;!?。\n]|\b(?:and|but|said|says|mentioned|told|that)\b|说"
    before = re.split(marks, plain[max(0, phrase.start - 80) : phrase.start])[-1]
    if re.search(r"\b(?:to|for) $", before):  # "moved to Friday", but not "moved to Berlin in October"
        return False
    clause = before + " " + re.split(marks, plain[phrase.end : phrase.end + 80])[0]
    return bool(re.search(_PAST, clause)) and not re.search(_FUTURE, clause)


def _remove_spans(text: str, plain: str, spans: list[tuple[int, int]]) -> str:
    """`text` less the spans and the small words that tied them in; the whole of it if nothing else is left."""
    # Of "3 to 4pm" or 周三和周五 only the first is the time, and the rest would make no sense without it.
    spans = [(start, end) for start, end in spans if not re.search(_RANGE, plain[start:end] + "\0" + plain[end:][:12])]
    kept: list[str] = []
    at = 0
    for start, end in sorted(spans):
        lead = re.search(_LEAD, plain[:start])
        kept.append(text[at : max(at, lead.start() if lead else start)])
        at = end + len(re.findall(f"^{_TRAIL}", plain[end:])[0])
    rest = ""
    for part in (*kept, text[at:]):
        part = part.strip(" ,，、:：\u3000")
        if part in ("", "and", "和", "-"):
            continue
        if rest.endswith(("(", "（")) and part[0] in ")）":
            rest, part = rest[:-1].rstrip(), part[1:]
        spaced = rest and part and part[0] not in ".!?;。！？ " and (rest[-1].isascii() or part[0].isascii())
        rest += (" " if spaced and " " in text else "") + part
    if spans and (asking := re.match(_ASKING, normalize_phrase(rest))):
        rest = rest[asking.end() :].lstrip(" ,，:：") or rest
    rest = re.sub("^- |^都| -$|[,，]?提醒我(?:一下)?$", "", rest)
    return rest if spans and rest.strip(" .!?。！？") else text
