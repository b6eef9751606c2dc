"""Doubt between kinds: the first offer drops a time that another would keep, or sets one that may not be meant."""

from collections.abc import Sequence
from datetime import timedelta

from . import people_cues, plan_cues
from .cue import KindCue
from .offer import EXPLICIT, Offer
from .sentence import Sentence

_CLOSE = 4
_SOON = timedelta(21)
_NAMES = {
    "goal": "a goal", "idea": "an idea", "interest": "an interest", "note": "a note", "gift": "a gift",
    "draft": "a draft", "search": "a search", "link": "a link", "todo": "a to-do with no day",
}  # fmt: skip
_WITH_SOMEONE = KindCue(r"\b(?:with|w/?) @", "[跟和同与陪]我?@")
_AHEAD = KindCue(
    rf"^(?:\w+ )?{plan_cues.ERRAND_VERB}\b|\b(?:tonight|later|after|before|need|meet)\b",
    "[要得约等待]|记得|别忘|今晚|下班|确认|[说讲问对]一?[下声]",
)
_TO_DO_THEN = KindCue(r"^(?:look up|find|wish|congratulate)\b(?!.*\b(?:saved|wrote|notes?)\b)", "^(?:帮我)?查")
_SPAN = KindCue(
    r"\b(?:for|over|within) (?:the next )?(?:\d+|a|one|two|three|six|(?<=next )\w*?) ?(?:whole )?"
    r"(?:day|week|month|year)s?\b(?=$|[,.!]| straight| in a row)|\b(?:\w+ and a half|\w+) from now\b",
    r"^(?:用|花|连续|坚持)?[\d一两三四五六十百半]+个?(?:天|周|个月|年)"
    r"(?![一1两三的级卡假\d]|[^ ,]{0,3}[一两三\d]+[次回])",
)
# Too weak to put their kind first, but enough to make a reminder unsure.
_HINTS = {
    "note": KindCue(
        r"^(?:don'?t|do not|never) (?!forget|miss|let)|\bbest (?:time|day)\b"
        r"|^@(?:'s \w+)? (?:shuts|opens|closes|works|can'?t|won'?t|is (?:only|never|always|usually))\b",
        "^@.*(?:别(?![忘的人])|不要(?!忘)|不方便|才有空|才[在回])|@.*(?:最好|一般|通常)",
    ),
    "idea": KindCue(r"\b(?:could|might|would) (?:work|be|do)\b", "^[^ ,]{0,4}[搞摆弄]一?个(?!时间)"),
    "search": KindCue("", "^上[次回].*的|^(?!.*[问想看查教])[^ ,]*怎么"),
}
_STANDING = KindCue(r"\b\w+days\b|\b(?:was|were|died|had|did|went)\b", "都|每|过$")


def find_rival(sentence: Sentence, offers: Sequence[Offer]) -> tuple[Offer, str] | None:
    """An offer that is about as likely as the first and differs on whether to remind, and the doubt between them."""
    first, timed = offers[0], sentence.read_time()
    if first.doubt or first.rating >= EXPLICIT or not timed.due:
        return None
    read = [sentence.words[one.start : one.end].strip() for one in timed.stretches if one.role == "read"]
    if not read:
        return None
    if first.due:
        if rival := _find_undated_rival(sentence, offers):
            return rival, f"“{read[0]}” may be no time to remind you: this could be {_NAMES[rival.kind]}."
    elif not first.deadline and first.kind in _NAMES and _may_ask_for_reminder(sentence, first):
        rival = next((one for one in offers if one.due), None)
        return rival and (rival, f"As {_NAMES[first.kind]}, this will not remind you of “{read[0]}”.")
    return None


def _find_undated_rival(sentence: Sentence, offers: Sequence[Offer]) -> Offer | None:
    first, timed = offers[0], sentence.read_time()
    has_clock = sentence.find(people_cues.CLOCK)
    # "Lunch with Ana today" is typed after the lunch as often as before it.
    may_be_over = (
        not (has_clock or timed.every or timed.is_deadline)
        and (timed.deadline == sentence.now.date() or not sentence.find(plan_cues.ONE_DAY))
        and (first.due or sentence.now) - sentence.now < timedelta(1)
        and sentence.find(_WITH_SOMEONE)
        and not sentence.find(_AHEAD)
    )
    hinted = {kind for kind, cue in _HINTS.items() if (kind == "note" or not has_clock) and sentence.find(cue)}
    for other in offers[1:]:
        if other.due or other.deadline or other.kind not in _NAMES or other.kind in ("todo", "link"):
            continue
        if other.kind in hinted:
            return other
        is_close = first.rating - other.rating <= _CLOSE
        if other.kind == "note" and (may_be_over or (is_close and sentence.find(people_cues.WISH))):
            return other
        if is_close and not has_clock and not (other.kind == "note" and sentence.find(people_cues.APPOINTMENT)):
            return other
    return None


def _may_ask_for_reminder(sentence: Sentence, first: Offer) -> bool:
    """Whether words that are kept with no time name one that is near or exact enough to be wanted."""
    timed = sentence.read_time()
    if not timed.due or sentence.find(plan_cues.MUSING):
        return False
    if first.kind == "goal":
        is_declared = sentence.skip(plan_cues.GOAL_OPENING) or sentence.find(plan_cues.HABIT)
        return bool(timed.every and "times a" not in timed.every and not is_declared)
    if first.kind == "todo":
        return True
    if first.kind in ("search", "draft"):  # their time is mostly their subject
        return bool(sentence.find(_TO_DO_THEN))
    is_today = timed.due.date() == sentence.now.date()
    if first.kind == "note":
        is_told = sentence.find(people_cues.HABIT_OR_REPORT) or sentence.find(_STANDING)
        is_over = sentence.find(people_cues.CONTACT) and not sentence.find(people_cues.FOLLOW_UP)
        if is_told or is_over or sentence.skip(people_cues.NOTE_LABEL):
            return False
    if timed.has_time and sentence.find(people_cues.CLOCK):
        return True
    is_one_day = timed.deadline == timed.due.date() or timed.is_deadline
    if not is_one_day or (is_today and not sentence.find(_AHEAD)):
        return False
    if sentence.find(people_cues.FOLLOW_UP):
        return True
    is_news = first.kind == "note" and sentence.find(people_cues.NEWS)
    return first.kind != "gift" and not is_news and timed.due - sentence.now < _SOON


def describe_unread_span(sentence: Sentence, first: Offer) -> str | None:
    """The doubt of a goal or a to-do with no day, whose words still say how long or how soon."""
    if first.doubt or first.deadline or first.kind not in ("goal", "todo") or not (found := sentence.find(_SPAN)):
        return None
    return f"“{sentence.words[slice(*found.span())]}” was not read as a deadline. Add “by” and a day to set one."
