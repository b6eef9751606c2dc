"""Offering words as a note about someone, as contact with them, or as their brief, rhythm or draft."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from ..errors import MuseError
from ..people.records import UNIT_DAYS, Person
from ..text.strings import fold, one_line
from ..text.wording import dot_join, format_count, long_day
from ..when import find_named_day, parse_stored_repeat
from . import people_cues as cues
from .names import Mention
from .offer import EXPLICIT, FAIR, POSSIBLE, STRONG, Offer, format_line
from .plan_cues import ERRAND
from .sentence import Sentence

ALSO_A_FACT = "and the words as a fact"
_SHORT_MESSAGE = 4
_MOST_NAMESAKES = 4
_RECENT = timedelta(62)
_LABELS = ("todo", "to do", "task", "note", "ps", "re", "fyi", "待办", "备注", "笔记", "注意")

# "Write to Mike to thank him for the truck" says what the message is for, and is not its words.
_PURPOSE = r"(?:to |and )?(thank|wish|congratulat)(?:e|ing)? (?:him|her|them)\b"
_OPENINGS = {"thank": "Thank you", "wish": "Wishing you", "congratulat": "Congratulations"}


def offer_for_each(sentence: Sentence, mention: Mention, build: Callable[[Person], Offer]) -> Iterator[Offer]:
    """An offer for the person whom `mention` names or, in doubt, one for each whom it could."""
    names = [one_line(person.name, 40) for person in mention.people[:_MOST_NAMESAKES]]
    more = len(mention.people) - len(names)
    listed = f"{', '.join(names)} or {more:,} more" if more else f"{', '.join(names[:-1])} or {names[-1]}"
    doubt = f"“{sentence.words[mention.start : mention.end]}” could be {listed}." if len(names) > 1 else None
    for person in mention.people[:_MOST_NAMESAKES]:
        offer = build(person)
        yield offer._replace(doubt=offer.doubt or doubt)


def find_past_day(sentence: Sentence) -> date | None:
    """The recent day on which it happened, if the words say so."""
    today = sentence.now.date()
    if sentence.find(cues.YESTERDAY):
        return today - timedelta(1)
    day = find_named_day(sentence.nameless, sentence.now, sentence.country)
    return day if day and today - _RECENT < day < today else None


def describe_day(sentence: Sentence, day: date | None) -> str:
    """A day for a preview."""
    return long_day(day, sentence.now.date()) if day else ""


def describe_person(person: Person) -> str:
    """A name for a preview, which says if keeping it starts a person."""
    return one_line(person.name, 60) + " (someone new)" * (not person.id)


def offer_people(sentence: Sentence) -> Iterator[Offer]:
    """What the words could be for the people whom they name."""
    if not sentence.mentions:
        yield from _offer_new_person(sentence)
        return
    first = sentence.mentions[0]
    if first.is_known and sentence.find(cues.BRIEF):
        yield from offer_for_each(sentence, first, _offer_brief)
        if not sentence.plain[first.end :].strip("?") and not first.start:
            return
    unsure = next((mention for mention in sentence.mentions if len(mention.people) > 1), first)
    rating = _rate_note(sentence)

    def offer_note(chosen: Person) -> Offer:
        sure = (
            chosen if each is unsure else each.people[0]
            for each in _list_subjects(sentence)
            if each is unsure or not each.people[1:]
        )
        people = list({person.name: person for person in sure}.values())
        names, text = [person.name for person in people], _strip_name(sentence, people[0])
        return _offer_note(sentence, names, text, rating, new=not people[0].id)

    yield from offer_for_each(sentence, unsure, offer_note)
    is_alone = len(sentence.mentions) == 1 and first.is_known
    if is_alone and sentence.find(cues.CONTACT) and not sentence.find(cues.NOT_YET):
        yield from offer_for_each(sentence, first, lambda person: _offer_touch(sentence, person, rating))
    if sentence.find(cues.KEEP_IN_TOUCH) and (days := _read_rhythm(sentence)):
        yield from offer_for_each(sentence, first, lambda person: _offer_rhythm(sentence, person, days))
    if found := sentence.find(cues.DRAFT):
        yield from offer_for_each(sentence, first, lambda person: _offer_draft(sentence, person, found.end()))


def _list_subjects(sentence: Sentence) -> Iterator[Mention]:
    """Whom a note is filed on. Someone new must come first or be listed with another, and not only be spoken of."""
    end = None
    for each in sentence.mentions:
        if each.is_known or end is None or re.fullmatch("[和跟与、]?", sentence.plain[end : each.start]):
            end = each.end
            yield each


def _offer_brief(person: Person) -> Offer:
    return Offer("brief", format_line("wechat brief", person.name), "Brief", one_line(person.name), EXPLICIT + 2)


def _rate_note(sentence: Sentence) -> int:
    if sentence.skip(cues.NOTE_LABEL):
        return EXPLICIT - 3
    timed = sentence.read_time()
    if sentence.find(cues.CONTACT) and not sentence.find(cues.NOT_YET):
        return STRONG + 10
    if not sentence.find(cues.SUBJECT):
        is_statement = sentence.find(cues.STATEMENT) and not (sentence.find(ERRAND) or sentence.find(cues.AROUND_DAY))
        return FAIR + 5 if is_statement else POSSIBLE + 8
    if sentence.find(cues.BARE_THING) and not (sentence.mentions[0].is_known or timed.due):
        return POSSIBLE + 8
    if sentence.find(cues.OWN_ERRAND) or (timed.due and sentence.find(cues.FOLLOW_UP)):
        return POSSIBLE + 8
    is_on_a_day = timed.due and timed.deadline in (None, timed.due.date()) and not sentence.find(cues.NEWS)
    is_appointment = (timed.has_time and sentence.find(cues.CLOCK)) or (
        (timed.has_time or is_on_a_day) and sentence.find(cues.APPOINTMENT)
    )
    return STRONG - 4 if is_appointment and not sentence.find(cues.HABIT_OR_REPORT) else STRONG + 10


def _strip_name(sentence: Sentence, person: Person) -> str:
    """The note's text: without a label, or the whole name that opens it, unless the sentence needs its subject."""
    start, first = sentence.skip(cues.NOTE_LABEL), sentence.mentions[0]
    is_whole = fold(sentence.words[first.start : first.end]) == fold(person.name)
    is_needed = re.match(r"'?s\b|的| ?(?:and|&|[和跟与、])|\W*$", sentence.plain[first.end :])
    if first.start == start and is_whole and not is_needed and len(sentence.mentions) == 1:
        start = first.end
    return sentence.words[start:].lstrip(" :：,，")


def _offer_note(sentence: Sentence, names: Sequence[str], text: str, rating: int, *, new: bool = False) -> Offer:
    """A plan if it names a day ahead; contact if they met or spoke; otherwise a fact, which is no contact."""
    past = find_past_day(sentence)
    said = sentence.now.replace(past.year, past.month, past.day) if past else sentence.now
    day = find_named_day(sentence.nameless, said, sentence.country)
    is_plan = bool(day and day > sentence.now.date())
    is_contact = sentence.find(cues.CONTACT) or sentence.find(cues.REPORT)
    kind = "plan" if is_plan else "said" if is_contact else "fact"
    options = {"kind": kind, "at": past and str(past), "with": names[1:], "new": new}
    heading = {"plan": "Plan of", "said": "Note about", "fact": "Fact about"}[kind]
    label = f"{heading} {one_line(', '.join(names), 60)}{' (someone new)' * new}"
    detail = dot_join(describe_day(sentence, day if is_plan else past), one_line(text))
    return Offer("note", format_line("wechat note", text, names[0], **options), label, detail, rating)


def _offer_new_person(sentence: Sentence) -> Iterator[Offer]:
    """A note that starts a person: "Mei: likes oolong", "met Jordan at the gym"."""
    with suppress(MuseError):  # a name too near another's, or a damaged people file
        words = sentence.words
        if found := re.search("met |认识", sentence.plain) and re.match(cues.MET_SOMEONE, words):
            name = next(filter(None, found.groups()))
            sentence.muse.people.split_name("met", name=name)
            yield _offer_note(sentence, [name], words, STRONG + 2, new=True)
        elif re.match(r"[^\s:：\d]+(?: [^\s:：\d]+){0,2}[:：](?!//)", words):
            name, text = sentence.muse.people.split_name(words)
            if text and words.startswith(name) and fold(name) not in _LABELS:
                is_name = (name.istitle() or not name.isascii()) and not sentence.find(ERRAND)
                yield _offer_note(sentence, [name], text, FAIR - 1 if is_name else POSSIBLE, new=True)


def _offer_touch(sentence: Sentence, person: Person, note_rating: int) -> Offer:
    """Contact with no note. It comes before the note only if the words say nothing more, so that none is lost."""
    day = find_past_day(sentence)
    is_bare = not re.search(r"\w", re.sub(cues.ONLY_CONTACT, "", sentence.marked))
    line = format_line("wechat touch", person.name, at=day and str(day))
    label, detail = f"Talked with {one_line(person.name, 60)}", describe_day(sentence, day) or "today"
    return Offer("touch", line, label, detail, note_rating + (1 if is_bare else -1))


def _read_rhythm(sentence: Sentence) -> int | None:
    """The days between contacts. A repeat on set days or at a set time is a reminder's."""
    timed = sentence.read_time()
    if timed.every:
        rule = parse_stored_repeat(timed.every)
        if not sentence.find(cues.DAY_OF_MONTH):  # a monthly repeat set on the 30th is stored with that day
            rule = rule._replace(month_days=())
        if rule.unit not in UNIT_DAYS or (not rule.quota and (rule.weekdays or rule.month_days or rule.times)):
            return None
        return max(1, rule.interval * UNIT_DAYS[rule.unit] // (rule.quota or 1))
    if found := sentence.find(cues.AT_MOST):
        return int(found[1]) * next(days for unit, days in UNIT_DAYS.items() if unit[0] == found[2]) or None
    is_once = timed.due and not sentence.find(cues.AGAIN)  # "call Ana in a couple of weeks"
    return None if is_once else next((days for days, cue in cues.PERIODS.items() if sentence.find(cue)), None)


def _offer_rhythm(sentence: Sentence, person: Person, days: int) -> Offer:
    note = sentence.words if sentence.find(cues.AFTERTHOUGHT) else ""
    line = format_line("wechat person", person.name, every=str(days), note=note, new=not person.id)
    label = f"Keep in touch with {describe_person(person)}"
    return Offer(
        "rhythm", line, label, dot_join(f"every {format_count(days, 'day')}", note and ALSO_A_FACT), EXPLICIT - 1
    )


def _offer_draft(sentence: Sentence, person: Person, start: int) -> Offer:
    """The words after "tell Ana that" are the message. With none it is an opener, or a festival's greeting."""
    text, timed = sentence.words[start:].strip(" :：,，"), sentence.read_time()
    if last := cues.RECIPIENT_LAST.search(sentence.marked[start:]):
        text = sentence.words[start : start + last.start()].strip()
    if purpose := re.match(_PURPOSE, text, re.IGNORECASE):
        text = _OPENINGS[purpose[1].casefold()] + text[purpose.end() :]
    # A time inside the message is its subject. One before it, or one that is all of it, is when to send it.
    read = [one for one in timed.stretches if one.role == "read"]
    is_later = any(one.start < start or not sentence.plain[start : one.start].strip() for one in read[:1]) and (
        read[0].start < start or read[-1].end >= len(sentence.marked) or sentence.plain.isascii()
    )
    is_long = len(text.split()) > _SHORT_MESSAGE and not text.startswith(("about", "re ", "abt"))
    is_said = is_long or sentence.find(cues.DRAFT_IN_SO_MANY_WORDS)
    occasion = next((name for name, cue in cues.GREETINGS.items() if cue.search(sentence.plain[start:])), None)
    rating = STRONG - 6 if timed.due and not occasion and (is_later or not is_said) else STRONG + 16
    label = f"Draft to {describe_person(person)}"
    if occasion:
        return Offer(
            "draft", format_line("wechat greet", occasion, to=person.name), label, f"a {occasion} greeting", rating
        )
    line = format_line("wechat draft", text, person.name, new=not person.id)
    return Offer("draft", line, label, one_line(text) or "an opener", rating)
