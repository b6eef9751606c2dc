"""Plain words, offered as what they seem to be: a goal, an interest, an idea, a reminder, a note or a search."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from .. import limits
from ..companion import Companion
from ..errors import MuseError
from ..people.records import Person
from ..text.han import is_han
from ..text.quoting import quote
from ..text.strings import fold, one_line
from ..text.wording import dot_join, format_instant, long_day
from ..when import Reading, find_named_day, read_sentence, read_title
from ..when.vocabulary import normalize_phrase
from .offer import Offer

# How likely a reading is.
_EXPLICIT, _BY_OPENING, _STRONG, _FAIR, _POSSIBLE, _UNLIKELY = 100, 90, 70, 50, 30, 10

_GOAL = (
    r"(?:to ?do|task|待办) ?:|(?:my |new )?goal(?: ?:| is(?: to)?\b)"
    r"|(?:i(?:'d| would) (?:like|love)|i'm (?:going|planning|trying)"
    r"|(?:i )?(?:really )?(?:want|plan|need|hope|intend|aim|mean|have)) to\b|i wanna\b|i must\b"
    r"|我?的?目标[是:]|我(?:想要|[想要]|打算|计划|希望|决定)|打算|想要"
)
# Two words are mostly a search, but not when the first is something to do.
_ACTION_VERB = (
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
_NAMES_THAT_ARE_WORDS = ("will", "may", "mark", "bill", "hope", "pat", "sue", "chase", "grant")
_LABELS = ("todo", "to do", "task", "note", "ps", "re", "fyi", "待办", "备注", "笔记", "注意")
_NAME_CHARS, _HAN_NAME_CHARS, _SCANNED_CHARS = 40, 8, 160


def offer_readings(muse: Companion, words: str) -> list[Offer]:
    """What `words` could be, likeliest first. A search is always among them, and nothing is changed."""
    words = words.strip()
    if not words:
        return []
    with muse.store.reading():
        rated = [*_offer_notes(muse, words), _offer_search(words)]
    if len(words) <= limits.TITLE_CHARS:
        rated += _offer_plans(words, muse.clock.now(), muse.clock.country)
    return [offer._replace(rating=rating) for rating, offer in sorted(rated, key=lambda one: -one[0])]


def offer_lines(muse: Companion, text: str) -> list[list[Offer]]:
    """The offers for each line of `text` that holds words. Of several lines, only offers that keep something."""
    lines = [line for line in text.splitlines() if line.strip()]
    limits.check_number(len(lines), "the number of lines to capture", 0, limits.CAPTURE_LINES)
    with muse.store.reading():
        return [[each for each in offer_readings(muse, line) if each.keeps or len(lines) == 1] for line in lines]


def _text_after(opening: str, words: str) -> str:
    """The words that follow an opening such as "I want to"; empty if they do not start with it."""
    found = re.match(f"(?:{opening})[ ,:]*", normalize_phrase(words))
    return words[found.end() :].strip() if found else ""


def _command_line(command: str, text: str) -> str:
    """Text is quoted only where the parser would otherwise see a flag or a quoted argument in it."""
    is_plain = not re.search("--|^[\"“']", fold(text))
    return f"/{command} {text if is_plain else quote(text)}"


def _offer_search(words: str) -> tuple[int, Offer]:
    asked = _text_after(_SEARCH, words)
    is_short = (
        len(words.split()) <= 2 and sum(map(is_han, words)) <= 4 and not re.match(_ACTION_VERB, normalize_phrase(words))
    )
    rating = (
        _BY_OPENING
        if asked
        else _STRONG + 15
        if re.search(_QUESTION, normalize_phrase(words))
        else _POSSIBLE + 25 * is_short
    )
    return rating, Offer("search", _command_line("muse search", asked or words), "Search", one_line(asked or words))


def _offer_plans(words: str, now: datetime, country: str) -> Iterator[tuple[int, Offer]]:
    around = re.match(_INTEREST_AROUND, normalize_phrase(words))
    topic = words[slice(*around.span(1))].strip() if around else _text_after(_INTEREST, words)
    goal, idea, reminder = _text_after(_GOAL, words), _text_after(_IDEA, words), _text_after(_REMIND, words)

    aim = read_title(goal or words, now, country)
    title, deadline = aim.text, aim.deadline
    text = reminder or goal or words
    try:
        timed = read_sentence(text, now, country)
    except MuseError:
        timed = None
    soon = bool(timed and timed.due and not deadline and (timed.every or timed.due - now < timedelta(7)))

    rating = _BY_OPENING if goal and not (soon or topic) else _STRONG + 5 if deadline else _FAIR
    by = deadline and f"by {long_day(deadline, now.date())}"
    yield rating, Offer("goal", _command_line("muse goal", goal or words), "Goal", dot_join(by, one_line(title)))
    if timed:
        asked = reminder or re.search(r"\bremind me\b|提醒我", normalize_phrase(words))
        yield _EXPLICIT if asked else _STRONG if timed.due else _POSSIBLE - 5, _offer_reminder(text, timed, now)
    subject = (topic or words).rstrip(".。!！") or words
    offer = Offer("interest", _command_line("muse interest", subject), "Interest", one_line(subject))
    yield _BY_OPENING if topic else _POSSIBLE - 10, offer
    thought = _text_after("(?:idea|想法|点子|灵感) ?:", words) or words
    yield (
        _BY_OPENING if idea else _UNLIKELY,
        Offer("idea", _command_line("muse idea", thought), "Idea", one_line(thought)),
    )


def _offer_reminder(text: str, timed: Reading, now: datetime) -> Offer:
    when = format_instant(timed.due, now) if timed.due else "no time found, so it is due now"
    return Offer(
        "reminder",
        _command_line("muse remind", text),
        "Reminder",
        dot_join(when, timed.every, one_line(timed.text)),
        doubt=timed.doubt,
        due=timed.due,
        every=timed.every,
    )


def _offer_notes(muse: Companion, words: str) -> Iterator[tuple[int, Offer]]:
    if len(words) > limits.TEXT_CHARS:
        return
    try:
        people, roster = muse.people, muse.people.roster
        opening = people.match_prefix(words)
        known = roster.by_ids(roster.names.find_exact(opening.name)) if opening else []
        if opening and known:
            rating = _POSSIBLE if opening.name in _NAMES_THAT_ARE_WORDS else _STRONG + 10
            for person in known[:3]:
                if opening.text.strip("?？"):
                    yield rating, _offer_note(muse, person.name, opening.text)
                else:
                    yield (
                        _BY_OPENING,
                        Offer("brief", _command_line("wechat brief", person.name), "Brief", person.name),
                    )
            return
        rating = _STRONG + 2 if re.search(_MET, normalize_phrase(words)) else _POSSIBLE + 10
        mentioned = _find_mentioned_people(muse, words[:_SCANNED_CHARS])
        for person in mentioned[:3]:
            is_subject = words.startswith(f"{person.name.split()[0]} ")
            yield max(rating, is_subject * (_STRONG + 2)), _offer_note(muse, person.name, words)
        if re.match(r"[^\s:：\d]+(?: [^\s:：\d]+){0,2}[:：](?!//)", words):
            name, text = people.split_name(words)
            if text and words.startswith(name) and fold(name) not in _LABELS:
                yield _FAIR + 8, _offer_note(muse, name, text, new=True)
    except MuseError:
        # A name too near another's, or a damaged people file: the other readings still stand.
        return


def _find_mentioned_people(muse: Companion, words: str) -> list[Person]:
    """The people named inside the sentence, each by the longest name that fits there, or else by their first name."""
    roster, ids, reached = muse.people.roster, list[str](), 0
    names = roster.names
    # A lower-case word is seldom a name: "will", "may".
    for start in re.finditer(r"(?<![A-Za-z])[A-Z]|[^\x00-\x7f]", words):
        if (at := start.start()) >= reached:
            found, length = names.match_prefix(words[at : at + (_HAN_NAME_CHARS if is_han(start[0]) else _NAME_CHARS)])
            if found and length > 1:
                ids, reached = ids + found, at + length
            elif word := re.match(r"(?!The )[A-Z][a-z]{2,}\b", words[at:]):
                ids += names.with_first_name(word[0])
    return roster.by_ids(dict.fromkeys(ids))


def _offer_note(muse: Companion, name: str, text: str, *, new: bool = False) -> Offer:
    now = muse.clock.now()
    day = find_named_day(text, now)
    ahead = day and day > now.date() and long_day(day, now.date())
    # Only a name in quotes is taken exactly.
    exact = quoted if (quoted := quote(name)) != name else f"“{name}”" if "”" not in name else name
    heading = f"{'Plan of' if ahead else 'Note about'} {one_line(name, 60)}{' (someone new)' * new}"
    return Offer("note", _command_line(f"wechat note {exact}", text), heading, dot_join(ahead, one_line(text)))
