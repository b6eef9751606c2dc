"""Plain words, offered as what they seem to be: a goal, an interest, an idea, a reminder, a note or a search."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from . import limits
from .commands.tokens import quote
from .companion import Companion
from .errors import MuseError
from .people.records import Person
from .phrases import dotted, long_day, moment
from .text import fold, is_han, one_line
from .when import Timed, day_named, split_deadline, split_reminder
from .when.words import normal

# How likely a reading is.
_SAID_SO, _OPENS_SO, _STRONG, _FAIR, _POSSIBLE, _FAINT = 100, 90, 70, 50, 30, 10

_GOAL = (
    r"(?:to ?do|task|待办) ?:|(?:my |new )?goal(?: ?:| is(?: to)?\b)"
    r"|(?:i(?:'d| would) (?:like|love)|i'm (?:going|planning|trying)"
    r"|(?:i )?(?:really )?(?:want|plan|need|hope|intend|aim|mean|have)) to\b|i wanna\b|i must\b"
    r"|我?的?目标[是:]|我(?:想要|[想要]|打算|计划|希望|决定)|打算|想要"
)
# Two words are mostly a search, but not when the first is something to do.
_DOING = (
    r"(?:buy|call|ring|email|pay|fix|finish|learn|write|read|send|clean|renew|cancel|visit|quit|lose|get|make)\s"
    r"|[想要][学买去写读做交]|[买学]"
)
_INTEREST = (
    r"(?:i(?:'m| am) )?(?:really |getting )?(?:interested in|curious about|fascinated by|obsessed with)\b"
    r"|i(?:'m| am) (?:really |getting )?into\b|interest ?:"
    r"|(?:(?:i keep|i've been|i have been|i'm|been) )?"
    r"(?:reading|thinking|hearing|wondering|learning)(?: a lot)? about\b"
    r"|我?(?:最近|近来)?(?:一直|老是|老|总是|总)?(?:在(?:看|关注|研究|读|了解)|关注|迷上了?)|我?想了解一?下?|兴趣:"
)
_INTEREST_AROUND = r"我?(?:最近)?对(.+?)(?:很|挺|有点|特别|比较)?(?:感兴趣|有兴趣|好奇)[。!]?$"
_IDEA = r"idea ?:|what if\b|maybe (?:i|we) (?:could|should)\b|how about\b|(?:想法|点子|灵感):|要不要?|也许可以"
_REMIND = (
    r"(?:please )?(?:remind me(?: to| that| about| of)?|(?:don't|do not) forget(?: to)?|remember to)\b|reminder ?:"
    r"|请?(?:记得)?提醒我(?:一下)?|记得|别忘了|别忘记|不要忘记"
)
_SEARCH = r"(?:search(?: for)?|look up)\b|搜索|查找|搜一下"
_QUESTION = r"^(?:who|what|when|where|which|why|how|did)\b|[?吗]$|^谁|什么|哪"
_MET = r"\b(?:met|saw|called|visited|talked|spoke|had \w+ with)\b|见了|聊了|见到|碰到|遇到|吃了|了$"
# In lower case these open a sentence more often than they name someone.
_ALSO_WORDS = ("will", "may", "mark", "bill", "hope", "pat", "sue", "chase", "grant")
_LABELS = ("todo", "to do", "task", "note", "ps", "re", "fyi", "待办", "备注", "笔记", "注意")
_NAME_CHARS, _HAN_NAME_CHARS, _SCANNED_CHARS = 40, 8, 160


class Offer(NamedTuple):
    """One reading of the words."""

    kind: str
    """`goal`, `interest`, `idea`, `reminder`, `note`, `brief` or `search`."""
    line: str
    """The palette line that does exactly what the preview says."""
    preview: str


def offers(muse: Companion, words: str) -> list[Offer]:
    """What `words` could be, likeliest first. A search is always among them, and nothing is changed."""
    words = words.strip()
    if not words:
        return []
    with muse.store.reading():
        rated = [*_notes(muse, words), _search(words)]
    if len(words) <= limits.TITLE_CHARS:
        rated += _plans(words, muse.clock.now())
    return [offer for _, offer in sorted(rated, key=lambda one: -one[0])]


def _after(opening: str, words: str) -> str:
    """The words that follow an opening such as "I want to"; nothing if they do not open so."""
    found = re.match(f"(?:{opening})[ ,:]*", normal(words))
    return words[found.end() :].strip() if found else ""


def _line(command: str, text: str) -> str:
    """Text is quoted only where the parser would otherwise see a flag or a quoted argument in it."""
    is_plain = not re.search("--|^[\"“']", fold(text))
    return f"/{command} {text if is_plain else quote(text)}"


def _search(words: str) -> tuple[int, Offer]:
    asked = _after(_SEARCH, words)
    is_short = len(words.split()) <= 2 and sum(map(is_han, words)) <= 4 and not re.match(_DOING, normal(words))
    rating = _OPENS_SO if asked else _STRONG + 15 if re.search(_QUESTION, normal(words)) else _POSSIBLE + 25 * is_short
    return rating, Offer("search", _line("muse search", asked or words), dotted("Search", one_line(asked or words)))


def _plans(words: str, now: datetime) -> Iterator[tuple[int, Offer]]:
    around = re.match(_INTEREST_AROUND, normal(words))
    topic = words[slice(*around.span(1))].strip() if around else _after(_INTEREST, words)
    aim, idea, errand = _after(_GOAL, words), _after(_IDEA, words), _after(_REMIND, words)

    title, deadline = split_deadline(aim or words, now)
    text = errand or aim or words
    try:
        timed = split_reminder(text, now)
    except MuseError:
        timed = None
    soon = bool(timed and timed.due and not deadline and (timed.every or timed.due - now < timedelta(7)))

    rating = _OPENS_SO if aim and not (soon or topic) else _STRONG + 5 if deadline else _FAIR
    by = deadline and f"by {long_day(deadline, now.date())}"
    yield rating, Offer("goal", _line("muse goal", aim or words), dotted("Goal", by, one_line(title)))
    if timed:
        asked = errand or re.search(r"\bremind me\b|提醒我", normal(words))
        yield _SAID_SO if asked else _STRONG if timed.due else _POSSIBLE - 5, _reminder(text, timed, now)
    subject = (topic or words).rstrip(".。!！") or words
    offer = Offer("interest", _line("muse interest", subject), dotted("Interest", one_line(subject)))
    yield _OPENS_SO if topic else _POSSIBLE - 10, offer
    thought = _after("(?:idea|想法|点子|灵感) ?:", words) or words
    yield _OPENS_SO if idea else _FAINT, Offer("idea", _line("muse idea", thought), dotted("Idea", one_line(thought)))


def _reminder(text: str, timed: Timed, now: datetime) -> Offer:
    when = moment(timed.due, now) if timed.due else "no time found, so it is due now"
    return Offer("reminder", _line("muse remind", text), dotted("Reminder", when, timed.every, one_line(timed.text)))


def _notes(muse: Companion, words: str) -> Iterator[tuple[int, Offer]]:
    if len(words) > limits.TEXT_CHARS:
        return
    try:
        people, roster = muse.people, muse.people.roster
        opening = people.opening(words)
        known = roster.by_ids(roster.names.exact(opening.name)) if opening else []
        if opening and known:
            rating = _POSSIBLE if opening.name in _ALSO_WORDS else _STRONG + 10
            for person in known[:3]:
                if opening.text.strip("?？"):
                    yield rating, _note(muse, person.name, opening.text)
                else:
                    yield _OPENS_SO, Offer("brief", _line("wechat brief", person.name), dotted("Brief", person.name))
            return
        rating = _STRONG + 2 if re.search(_MET, normal(words)) else _POSSIBLE + 10
        mentioned = _mentioned(muse, words[:_SCANNED_CHARS])
        for person in mentioned[:3]:
            is_subject = words.startswith(f"{person.name.split()[0]} ")
            yield max(rating, is_subject * (_STRONG + 2)), _note(muse, person.name, words)
        if re.match(r"[^\s:：\d]+(?: [^\s:：\d]+){0,2}[:：](?!//)", words):
            name, text = people.address(words)
            if text and words.startswith(name) and fold(name) not in _LABELS:
                yield _FAIR + 8, _note(muse, name, text, new=True)
    except MuseError:
        # A name too near another's, or a damaged people file: the other readings still stand.
        return


def _mentioned(muse: Companion, words: str) -> list[Person]:
    """The people named inside the sentence, each by the longest name that fits there, or else by their first name."""
    roster, ids, reached = muse.people.roster, list[str](), 0
    names = roster.names
    # A lower-case word is seldom a name: "will", "may".
    for start in re.finditer(r"(?<![A-Za-z])[A-Z]|[^\x00-\x7f]", words):
        if (at := start.start()) >= reached:
            found, length = names.opening(words[at : at + (_HAN_NAME_CHARS if is_han(start[0]) else _NAME_CHARS)])
            if found and length > 1:
                ids, reached = ids + found, at + length
            elif word := re.match(r"(?!The )[A-Z][a-z]{2,}\b", words[at:]):
                ids += names.with_first_name(word[0])
    return roster.by_ids(dict.fromkeys(ids))


def _note(muse: Companion, name: str, text: str, *, new: bool = False) -> Offer:
    now = muse.clock.now()
    day = day_named(text, now)
    ahead = day and day > now.date() and long_day(day, now.date())
    # Only a name in quotes is taken exactly.
    exact = quoted if (quoted := quote(name)) != name else f"“{name}”" if "”" not in name else name
    heading = f"{'Plan of' if ahead else 'Note about'} {one_line(name, 60)}{' (someone new)' * new}"
    return Offer("note", _line(f"wechat note {exact}", text), dotted(heading, ahead, one_line(text)))
