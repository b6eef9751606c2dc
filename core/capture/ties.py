"""Offering words as someone's birthday, yearly date or relation."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..errors import MuseError
from ..people.birthdays import Birthday
from ..people.kin import CHINESE_KIN, ENGLISH_KIN
from ..people.records import Person
from ..text.han import HAN
from ..text.strings import one_line
from ..text.wording import dot_join
from ..when.countries import writes_month_first
from ..when.vocabulary import MONTH, blank_spans
from .cue import NAME_START, KindCue
from .offer import EXPLICIT, Offer, format_line
from .people import ALSO_A_FACT, describe_person, offer_for_each
from .plan_cues import ERRAND_VERB
from .sentence import Sentence

_MONTH = rf"(?:{MONTH})\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DIGIT = r"\d〇零一二三四五六七八九十"
_DATE = KindCue(
    rf"\b(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY})(?:,? \d{{4}})?\b"
    r"|\b\d{1,4}[/.-]\d\d?(?:[/.-]\d{1,4})?\b",
    f"(?:[{_DIGIT}]{{2,4}}年)?(?:[农阴旧]历)?闰?[{_DIGIT}正冬腊]{{1,2}}月"
    f"(?:[初廿][一二三四五六七八九十]|[{_DIGIT}卅]{{1,3}})[日号]?"
    r"|\d{1,4}[/.-]\d\d?(?:[/.-]\d{1,4})?",
)
_LUNAR = KindCue(r"\blunar\b", "[农阴旧]历|[正冬腊]月|月[初廿][一二三四五六七八九十]")
_AGE = KindCue(r"\b(?:turns|turning|will be) (\d\d?)\b|@'?s (\d\d?)(?:st|nd|rd|th)\b", r"(\d\d?)(?:岁|大寿)")
_UNREAD_AGE = KindCue("", "[一二三四五六七八九十百](?:岁|大寿)")
_BIRTHDAY = KindCue(
    rf"\b(?:birthday|b-?day|born|dob)\b|{_AGE.english}", "生日|生的|出生|生于|大寿|寿辰|过生|[日号]生(?![了孩娃])"
)
_STRANGER = r"(?!My )([A-Z][a-z]+(?: [A-Z][a-z]+)?)['’]s (?:birthday|b-?day)\b"
_YEARLY = KindCue(
    r"\b(?:anniversary|anniv|name ?day|saint'?s day|memorial|yahrzeit)\b|\b(?:married|passed away|died)\b"
    r"|^@.*\b(?:every|each) year",
    "纪念日|[忌祭]日|周年|忌辰|冥诞|^@.*每年",
)
# With no date written out, these tell of something that has just happened.
_EVENT = KindCue(r"\b(?:died|passed away|married|born)\b", "生的|出生")
# The day is then the time of something to do or to attend.
_OCCASION = KindCue(
    rf"^{ERRAND_VERB}\b|\b(?:party|dinner|lunch|drinks|bash|brunch|meal)\b|\d ?[ap]m\b",
    r"^[给帮陪]|[买订]|聚[会餐]|派对|吃饭|[宴趴]|[\d一二两三四五六七八九十]点",
)
_GLUE = (
    r"(?a)(?<=[\x01\x02])'s\b|\b(?:(?<!')s|is|was|are|on|the|of|in|my|our|and|every|each|year|falls|lunar|this"
    r"|next)\b|[\x01\x02]|[农阴旧阳公国新]历|每年|[是的在我和跟与过]"
)
_ROLE = (
    "(?:(?:new|old|ex|older|younger|little|big|baby|best|twin|step|half|eldest|youngest|business"
    f"|line)[ -]?)*(?:{ENGLISH_KIN}|spouse|child|baby|boy|girl|boss|manager|assistant|colleague|co-?worker"
    "|co-?founder|friend|mate|neighbou?r|flatmate|roommate|housemate|mentor|teacher|student|supervisor|landlord"
    r"|nanny|ex|god\w+|\w+[- ]in[- ]law)"
)
_CHINESE_ROLE = (
    f"(?:[大小二前亲]?{CHINESE_KIN}|妻子|丈夫|婆娘|堂客|幺儿|先生|夫人|未婚[夫妻]|老板|上司|领导|主管|助理|秘书|徒弟"
    "|师[傅父兄姐弟妹]|导师|学生|(?:前|大学|高中|初中|小学)?(?:同[事学]|室友)|合伙人|闺蜜|好?朋友|邻居|发小"
    "|学[长姐弟妹]|房东)"
)
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾蔡"
_WHO, _HAN_WHO = r"@|[a-z]+(?: [a-z]+)??", rf"@|[a-z]+|[{HAN}]{{2,4}}?"
_END = r"(?=$|[,.;!(]| -)"
_SAYS_WHO = KindCue(r"\b(?:is|are|married|engaged|dating|reports|works)\b|=|s ", "[是叫=]")
_RELATIONS = (
    KindCue(
        rf"^(?P<name>@|[a-z]+) (?:is|=) (?P<of>@)'?s (?P<role>[a-z-]+(?: [a-z-]+)?){_END}",
        rf"^(?P<name>@)是我?(?P<of>@)的(?P<role>[{HAN}]{{1,4}})(?![{HAN}])",
    ),
    KindCue(
        rf"^(?P<name>{_WHO})(?: is | ?= ?|'s | - |, )(?P<of>{_WHO})'?s (?P<role>{_ROLE})\b",
        rf"^(?P<name>{_HAN_WHO}) ?[是=] ?我?(?P<of>{_HAN_WHO})[的家她他]?(?P<role>{_CHINESE_ROLE})(?![的{HAN}])",
    ),
    KindCue(
        f"^(?P<of>@)'?s (?P<role>{_ROLE})(?P<named>(?: is|'s)? (?:called|named)|'?s name is"
        f"| ?[=:])?(?: is)? (?P<name>{_WHO}){_END}",
        f"^我?(?P<of>@)[的家她他]?(?P<role>{_CHINESE_ROLE})(?:(?P<named>名?字?叫做?|是(?=@|[a-z]"
        f"|[小老阿{_SURNAMES}](?!师|板|学))))(?P<name>{_HAN_WHO})(?=$|[ ,。])",
    ),
    KindCue(rf"^(?P<name>{_WHO}) is (?:the |an? )?(?P<role>{_ROLE}) of (?P<of>{_WHO}){_END}"),
    KindCue(
        f"^(?P<name>{_WHO}) (?:is )?(?P<role>married|engaged|dating|reports|works(?= for))(?: to"
        f"| for)? (?P<of>{_WHO}){_END}",
        f"^(?P<name>{_HAN_WHO})[和跟与](?P<of>{_HAN_WHO})是(?P<role>夫妻|两口子|一对|情侣|亲?[兄姐][弟妹]"
        f"|{_CHINESE_ROLE})",
    ),
    KindCue(
        rf"^(?P<name>{_WHO}) (?:and|&) (?P<of>{_WHO}) are (?P<role>married|engaged|dating|siblings|twins|{_ROLE}s)\b"
    ),
)
_SAME_PERSON = KindCue("", f"^(@)(?:就是|(?:也|又|小名|大名|全名|本名)叫)(@|(?<=叫)[{HAN}]{{2,3}})[。!]?$")
_ROLES = {
    "married": "spouse",
    "engaged": "fiancé(e)",
    "dating": "partner",
    "reports": "report",
    "works": "employee",
    "夫妻": "配偶",
}
_NOT_NAMES = re.compile(
    r"(?:he|she|it|this|that|who|what|where|when|they|i|my|the|an?|today|tomorrow|[a-z]+day)\b|[他她这那谁我啥]|什么"
)


def offer_dates(sentence: Sentence) -> Iterator[Offer]:
    """A birthday or another yearly date, for the first person named. A couple shares a yearly date."""
    birthday, yearly = sentence.find(_BIRTHDAY), sentence.find(_YEARLY)
    cue = yearly if yearly and not (birthday and birthday.end() <= yearly.end()) else birthday
    stranger = None if sentence.mentions else re.match(_STRANGER, sentence.words)
    if not (cue and (sentence.mentions or stranger)):
        return
    written = sentence.find(_DATE)
    spans = [written.span()] if written else [one[:2] for one in sentence.read_time().stretches if one.role == "read"]
    days, doubt = _read_days(sentence, written) if written or not sentence.find(_EVENT) else ([], None)
    clauses = _split_clauses(sentence, spans)
    what = next((words for end, words in clauses if end > cue.start() and words), "")
    is_birthday = cue is birthday and not re.search(f"{_ROLE}|{_CHINESE_ROLE}", what.lower())
    # Whatever else the words say is kept as a fact, so that none is lost.
    says_more = sum(bool(words) for _, words in clauses) > 1 or (is_birthday and len(what.split()) > 2)
    says_more = says_more or (is_birthday and sentence.find(_UNREAD_AGE))
    partner = None if is_birthday else _find_partner(sentence)
    note = sentence.words if says_more or sentence.mentions[1 + bool(partner) :] else ""
    what = "wedding anniversary" if what.endswith("married") else what
    rating = EXPLICIT - 25 if sentence.find(_OCCASION) else EXPLICIT - 1
    for day in days:

        def build(person: Person, day: Birthday = day) -> Offer:
            who, more = describe_person(person), note and ALSO_A_FACT
            if not is_birthday:
                shared = [partner.name] if partner and partner.name != person.name else []
                options = {"what": what, "on": day.stored, "lunar": day.lunar, "with": shared, "note": note}
                line, who = format_line("wechat date", person.name, **options), one_line(", ".join([who, *shared]), 120)
                return Offer("date", line, f"Yearly date of {who}", dot_join(what, day, more), rating, doubt)
            day, calendar = _add_year(sentence, day), {"lunar" if day.lunar else "solar": True}
            line = format_line(
                "wechat person", person.name, birthday=day.stored, note=note, new=not person.id, **calendar
            )
            before = person.born and person.born != day and f"in place of {person.born}"
            return Offer("birthday", line, f"Birthday of {who}", dot_join(day, before, more), rating, doubt)

        if stranger and is_birthday:
            yield build(Person(name=stranger[1]))
        elif sentence.mentions and (what or is_birthday):
            yield from offer_for_each(sentence, sentence.mentions[0], build)


def _find_partner(sentence: Sentence) -> Person | None:
    """The second of two people who are named as a pair: "Ana and Tom's anniversary"."""
    if len(sentence.mentions) < 2:
        return None
    first, second = sentence.mentions[:2]
    is_pair = re.fullmatch(r"(?:'s)? ?(?:and|&|[+和跟与同、])? ?", sentence.plain[first.end : second.start])
    return second.people[0] if is_pair and len(second.people) == 1 else None


def _read_days(sentence: Sentence, written: re.Match[str] | None) -> tuple[list[Birthday], str | None]:
    """The day of the year that the words name; or two, and the doubt between them."""
    from ..people.birthday_parser import DayOrderError, parse_yearly_date

    today, lunar = sentence.now.date(), bool(sentence.find(_LUNAR))
    if written:
        month_first = writes_month_first(sentence.country) if sentence.plain.isascii() else True
        orders = ("dmy", "mdy") if month_first is None else ("mdy",) if month_first else ("dmy",)
        try:
            return [parse_yearly_date(written[0], today, lunar=lunar, order=orders[0] * (len(orders) == 1))], None
        except DayOrderError as error:
            return [parse_yearly_date(written[0], today, lunar=lunar, order=each) for each in orders], error.problem
        except MuseError:
            return [], None
    timed = sentence.read_time()
    if timed.due and not timed.doubt and timed.deadline in (None, timed.due.date()):
        return [Birthday(timed.due.month, timed.due.day)], None
    return [], None


def _add_year(sentence: Sentence, day: Birthday) -> Birthday:
    """The year of birth, from "turns 70". A year ahead is that of the birthday, and not of the birth."""
    today, age = sentence.now.date(), sentence.find(_AGE)
    if day.year and day.year >= today.year and not re.search("born|出生|生于", sentence.plain):
        day = day._replace(year=None)
    coming = day.next(today) if age and not (day.year or day.lunar) else None
    return day._replace(year=coming.year - int(age[age.lastindex or 0])) if age and coming else day


def _split_clauses(sentence: Sentence, dates: list[tuple[int, int]]) -> list[tuple[int, str]]:
    """Where each clause ends, and its words without names, dates and the small words between them."""
    marked = sentence.marked
    cuts = (*dates, *(each.span() for each in re.finditer(_GLUE, marked)))
    rest = blank_spans(sentence.words[: len(marked)], cuts, "\0")
    clauses = re.finditer(r"[^,.;!，。；！]+" if marked.isascii() else r"[^,;!，。；！ ]+", rest)
    return [(each.end(), " ".join(each[0].replace("\0", " ").split()).strip("-:：= ")) for each in clauses]


def offer_alias(sentence: Sentence) -> Iterator[Offer]:
    """Two names of one person: 悦悦就是林悦. If Muse has both, they are merged."""
    found = sentence.find(_SAME_PERSON)
    if not found or any(each.people[1:] for each in sentence.mentions):
        return
    people = [each.people[0] for each in sentence.mentions]
    known = list({person.id: person for person in people if person.id}.values())
    if len(known) == 2:
        line = format_line("wechat merge", known[1].name, known[0].name)
        detail = f"{known[0].name} is merged into {known[1].name}"
    elif known and (len(people) == 1 or not all(person.id for person in people)):
        alias = sentence.words[slice(*found.span(2 if sentence.mentions[0].is_known else 1))]
        line, detail = format_line("wechat person", known[0].name, alias=alias), f"{known[0].name} is also {alias}"
    else:
        return
    yield Offer("relation", line, "One person", one_line(detail), EXPLICIT)


def offer_relations(sentence: Sentence) -> Iterator[Offer]:
    """Who is whose. One of the two must be known, and the other is started if need be."""
    if not (sentence.mentions and sentence.find(_SAYS_WHO)):
        return
    for found in filter(None, map(sentence.find, _RELATIONS)):
        unknown = [part for part in ("name", "of") if not found[part].startswith(NAME_START)]
        typed = {part: sentence.words[slice(*found.span(part))] for part in ("name", "of", "role")}
        if len(unknown) > 1 or any(_NOT_NAMES.match(found[part]) for part in unknown):
            continue
        # "Tom's wife is ill" names nobody.
        if unknown and "named" in found.groupdict() and not (found["named"] or typed["name"].istitle()):
            continue
        with suppress(MuseError):
            yield from _offer_relation(sentence, found, typed, unknown)
        return


def _offer_relation(
    sentence: Sentence, found: re.Match[str], typed: dict[str, str], unknown: list[str]
) -> Iterator[Offer]:
    known = {part: each for part in ("name", "of") for each in sentence.mentions_in(*found.span(part))}
    unsure = max(known, key=lambda part: len(known[part].people))
    role = _ROLES.get(found["role"], typed["role"].removesuffix("s") if " are " in found[0] else typed["role"])
    note = sentence.words if re.search(r"\w", sentence.plain[found.end() :]) else ""

    def build(person: Person) -> Offer:
        names = {part: typed[part].title() if typed[part].islower() else typed[part] for part in unknown}
        names |= {part: each.people[0].name for part, each in known.items()} | {unsure: person.name}
        options = {"is": role, "of": names["of"], "new": "name" in unknown, "note": note}
        new = unknown and f"{names[unknown[0]]} is someone new"
        detail = dot_join(f"{names['name']} is {names['of']}'s {role}", new, note and ALSO_A_FACT)
        line = format_line("wechat relate", names["name"], **options)
        return Offer("relation", line, "Relation", one_line(detail), EXPLICIT - 1)

    yield from offer_for_each(sentence, known[unsure], build)
