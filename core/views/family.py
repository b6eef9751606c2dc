"""Relations and yearly dates, as lines, rows and pages."""

from collections.abc import Sequence
from datetime import date

from ..people.birthdays import Birthday
from ..people.tie_records import PersonRelation, YearlyDate
from ..services import Services
from ..text.han import has_han
from ..text.strings import one_line
from ..text.wording import dot_join, format_count, long_day, relative_day
from .page import Fields, Page, Row, Rows, Span
from .people import brief_command


def format_relation(relation: PersonRelation) -> str:
    """`Mia is Ana's daughter`, or 小雨是王芳的女儿."""
    who, what, whose = (one_line(each, 60) for each in (relation.contact, relation.relation, relation.of))
    if not relation.of_id:
        return f"{who}是你的{what}" if has_han(what) else f"{who} is your {what}"
    return f"{who}是{whose}的{what}" if has_han(what) else f"{who} is {whose}'s {what}"


def format_yearly(day: Birthday, today: date, *, is_birthday: bool = False) -> str:
    """A day of the year, when it next is, and the age or the years that it brings."""
    coming, years = day.next(today), day.turning(today)
    return dot_join(
        day,
        coming and day.lunar and long_day(coming, today),
        coming and relative_day(coming, today),
        years and (f"turns {years}" if is_birthday else format_count(years, "year")),
    )


def relation_rows(relations: Sequence[PersonRelation], person_id: str) -> list[Row]:
    """A person's relations, each from their side. Where both sides were given, the other's word is enough."""
    theirs = {each.person_id for each in relations if each.of_id == person_id}
    rows: list[Row] = []
    for each in relations:
        what = one_line(each.relation, 40)
        if each.of_id == person_id:
            line = f"{what}：{each.contact}" if has_han(what) else f"{what}: {each.contact}"
        elif not each.of_id:
            line = f"你的{what}" if has_han(what) else f"your {what}"
        elif each.of_id not in theirs:
            line = f"{each.of}的{what}" if has_han(what) else f"{what} of {each.of}"
        else:
            continue
        rows.append(Row([one_line(line)], f"/muse show {each.id}"))
    return rows


def relation_page(muse: Services, relation: PersonRelation) -> Page:
    """A relation, and a way to the brief of each of its people."""
    named = muse.people.roster.with_names(relation)
    ends = ((named.contact, named.person_id), (named.of, named.of_id))
    rows = [Row([Span("Brief", "dim"), one_line(name)], brief_command(id)) for name, id in ends if id]
    return Page(format_relation(named), [Rows(rows)], relation.id)


def yearly_date_page(muse: Services, yearly: YearlyDate) -> Page:
    """A yearly date, and when it next is."""
    facts = [
        ("Whose", muse.people.roster.name_of(yearly.person_id)),
        ("Day", format_yearly(yearly.day, muse.clock.today())),
    ]
    return Page(yearly.what, [Fields(facts)], yearly.id)
