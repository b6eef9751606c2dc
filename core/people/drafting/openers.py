"""Choosing the openers of a draft: a question about something recent, or a plain hello. A note is never quoted."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...clock import Clock
from ..records import Note, Person
from .salutation import Salutation, choose_salutation
from .subjects import NoteSubject, read_subject

OPENERS = 3
MOURNING_DAYS = 100

_NOTES_READ = 12
_HARDSHIP_DAYS = 60
_SMALL_TALK_DAYS = 90
_LONG_SILENCE_DAYS = 30
_JUST_MET_DAYS = 4
_BELATED_DAYS = 10

Wording = tuple[str, str]
"""English, then Simplified Chinese."""

_AFTER_A_DEATH = (
    (
        "I've been thinking of you. No need to reply, I'm here if you need anything.",
        "一直惦记着你。不用回我，有需要随时找我。",
    ),
    ("I just wanted to say that you're in my thoughts. Take good care of yourself.", "这段时间辛苦了，你要保重身体。"),
    ("How are you holding up? I'm here whenever you'd like to talk.", "这些天还好吗？想说说话的时候，我都在。"),
)
_GENTLE = (
    ("I've been thinking of you. How are you doing?", "最近还好吗？一直惦记着你。"),
    ("Just checking in. I'm around if you ever feel like a chat.", "来问候你一声，想聊聊的话随时找我。"),
    ("No need to reply, I just wanted you to know I'm thinking of you.", "照顾好自己，有我能帮上忙的尽管说。"),
)
_HELLO = (
    ("How are things with you?", "最近怎么样？一切都好吧？"),
    ("I was just thinking of you. How is your week going?", "最近在忙什么呢？"),
    ("I hope all is well. What's new with you?", "这阵子过得还好吗？有空聊聊呀。"),
)
_RESPECTFUL_HELLO = (
    ("I hope you're keeping well. How have you been?", "最近一切都好吧？"),
    ("I was just thinking of you. How are things?", "来问候你一声，最近还好吗？"),
    ("I hope all is well with you.", "最近忙不忙？你多注意休息。"),
)
_AFTER_SILENCE = "It's been a while! How have you been?", "好久没联系了，最近还好吗？"
_AFTER_MEETING = "It was good to catch up the other day. How is your week going?", "那天聊得很开心，这几天怎么样？"
_SLOW_REPLY = "Sorry for the slow reply. ", "不好意思，这么晚才回你。"
_BIRTHDAY = (
    ("Happy birthday! I hope you have a lovely day.", "生日快乐！祝你新的一岁平安顺心。"),
    ("Many happy returns! Wishing you a wonderful year ahead.", "祝你生日快乐，身体健康，天天开心！"),
)
_BELATED = "I'm sorry I missed your birthday! I hope it was a good one.", "补一句迟到的生日快乐！那天过得开心吗？"
GENTLE_BIRTHDAY = (
    "I'm thinking of you on your birthday, and hope the day is a gentle one.",
    "今天是你的生日，愿你平安，照顾好自己。",
)
_SICK_RELATIVE = (
    "How is {} doing? I've been thinking of you all.",
    "{}最近身体怎么样？你也别太累，有需要随时说。",
)
_SICK_FAMILY = "How is everyone at home? I've been thinking of you all.", "家里人都还好吗？你也别太累，有需要随时说。"
_RELATIVE = "How is {} getting on?", "{}最近怎么样？一切都顺利吧？"
_FAMILY = "How are you all doing?", "家里最近都好吧？"
_PASTIME = "Have you had any time for {} lately?", "最近有没有时间{}呀？"


class Situation(NamedTuple):
    """What an opener is chosen from."""

    person: Person
    """With their derived fields."""
    notes: Sequence[Note]
    """Newest first."""
    due_plan: Note | None
    last_sent: date | None
    """When the user last sent them a draft."""
    clock: Clock


def write_openers(situation: Situation) -> list[str]:
    """Three openers, the most fitting first."""
    person, salutation = situation.person, choose_salutation(situation.person, situation.notes)
    is_birthday = person.next_birthday == situation.clock.today()
    if trouble := find_trouble(situation):
        calm = _AFTER_A_DEATH if trouble == "death" else _GENTLE
        wordings = [
            *[GENTLE_BIRTHDAY] * is_birthday,
            *(_ask(situation, salutation) if trouble == "illness" else ()),
            *calm,
        ]
    else:
        wishes = _BIRTHDAY if is_birthday else [_BELATED] * _has_missed_birthday(situation)
        wordings = [*wishes, *_ask(situation, salutation), *_say_hello(situation, salutation)]
    texts = list(dict.fromkeys(each[salutation.is_chinese] for each in wordings))
    if person.waiting and person.days_quiet and not is_birthday and trouble != "death":
        texts[0] = _SLOW_REPLY[salutation.is_chinese] + texts[0]
    return [salutation.address(text) for text in texts[:OPENERS]]


def _has_missed_birthday(situation: Situation) -> bool:
    """Whether their birthday was a few days ago, with no contact since."""
    person, today = situation.person, situation.clock.today()
    day = person.born.next(today - timedelta(_BELATED_DAYS)) if person.born else None
    return bool(day and day < today and (person.days_quiet is None or person.days_quiet > (today - day).days))


def find_trouble(situation: Situation) -> str:
    """`death`, `hardship` or `illness` if a recent note calls for a gentle tone; otherwise empty."""
    found = set[str]()
    for note in situation.notes:
        if (age := situation.clock.days_since(note.at)) > MOURNING_DAYS:
            break
        subject = read_subject(note, situation.person)
        if subject.kind == "death" or (subject.kind == "hardship" and age <= _HARDSHIP_DAYS):
            found.add(subject.kind)
        elif subject.topic and subject.topic.name == "grave illness":
            found.add("illness")
    return next((each for each in ("death", "hardship", "illness") if each in found), "")


def _ask(situation: Situation, salutation: Salutation) -> list[Wording]:
    """At most two questions, on different subjects. Health and a plan that has come due go first."""
    asked: dict[object, tuple[bool, bool, Wording]] = {}
    for note in situation.notes[:_NOTES_READ]:
        subject = read_subject(note, situation.person)
        if subject.kind == "private":
            break
        is_health = bool(subject.topic and subject.topic.is_health)
        key = ("health" if is_health else subject.topic, subject.words)
        if key not in asked and (wording := _word_question(subject, note, situation, salutation)):
            asked[key] = is_health, note == situation.due_plan, wording
    ranked = sorted(asked.values(), key=lambda each: (not each[1], not each[0]))
    return [wording for _, _, wording in ranked[: OPENERS - 1]]


def _word_question(subject: NoteSubject, note: Note, situation: Situation, salutation: Salutation) -> Wording | None:
    clock, topic = situation.clock, subject.topic
    today, noted = clock.today(), clock.day(note.at)
    happened = max(noted, min(note.day or noted, today))
    is_stale = (today - happened).days > (topic.days if topic else _SMALL_TALK_DAYS)
    if is_stale or (situation.last_sent and situation.last_sent > happened):
        return None
    words = subject.words[salutation.is_chinese]
    if subject.kind == "pastime":
        return _fill(_PASTIME, words)
    if subject.kind == "relative":
        named, unnamed = (_SICK_RELATIVE, _SICK_FAMILY) if topic and topic.is_health else (_RELATIVE, _FAMILY)
        english, chinese = _fill(named, words) if words else unnamed
        is_plural = words.endswith(("s", "folks")) and not words.endswith(("sis", "missus"))
        return english.replace("How is", "How are") if is_plural else english, chinese
    if not topic:
        return None
    if note.day and note.day >= today:
        return topic.ahead or topic.anytime
    return (topic.after if note.day or subject.is_done else None) or topic.anytime


def _fill(wording: Wording, words: str) -> Wording:
    return wording[0].format(words), wording[1].format(words)


def _say_hello(situation: Situation, salutation: Salutation) -> Iterator[Wording]:
    person, last = situation.person, next(iter(situation.notes), None)
    if (person.days_quiet or 0) >= _LONG_SILENCE_DAYS:
        yield _AFTER_SILENCE
    elif last and last.kind == "met" and 1 <= situation.clock.days_since(last.at) <= _JUST_MET_DAYS:
        yield from [_AFTER_MEETING] * (read_subject(last, person).kind != "private")
    yield from _RESPECTFUL_HELLO if salutation.is_senior else _HELLO
