"""The page of a person's brief."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tinydb import where

from ..errors import StoreError
from ..people.records import Note, Person
from ..services import Services
from ..text.strings import one_line
from ..text.wording import dot_join, format_count, long_day, relative_day, short_day
from .family import format_yearly, relation_rows
from .gifts import gift_row
from .page import Block, Cell, Fields, Heading, Page, Row, Rows, Span, rows_section, section, spark
from .people import brief_command, format_rhythm

if TYPE_CHECKING:
    from ..people.summaries import Brief

_MAX_FACTS = 12
_MAX_IDEAS = 5
_SHORT_ROWS = 3
_MAX_NAMED = 6
_SAME_OCCASION_DAYS = 21


def brief_page(muse: Services, brief: "Brief") -> Page:
    """The lasting facts first, then what is owed, recent contact and the suggestion, the notes, and the details."""
    facts, gifts = brief.facts[: max(_MAX_FACTS, len(brief.notes))], _gift_blocks(muse, brief)
    blocks = [
        *rows_section("Worth knowing", _fact_rows(brief, facts)),
        *rows_section("Not settled", _loan_rows(muse, brief)),
        *(gifts if brief.occasion else ()),
        *_contact_blocks(brief),
        *section("Worth saying", _suggestion_besides(brief, facts), "accent"),
        *_note_blocks(muse, brief, facts),
        *rows_section("Also ahead", _note_rows(muse, [plan for plan in brief.plans if plan not in brief.notes])),
        *_draft_blocks(brief),
        *(() if brief.occasion else gifts),
        *_memory_blocks(muse, brief),
        *_detail_blocks(muse, brief),
        *section("About", brief.person.about),
    ]
    return Page(brief.person.name, blocks, _format_subtitle(muse, brief))


def named_brief_blocks(muse: Services, text: str) -> list[Block]:
    """A short brief of each person whom `text` names; nothing while People cannot be read."""
    from ..people.mentions import find_mentioned

    blocks: list[Block] = []
    with suppress(StoreError), muse.store.reading():
        for person in find_mentioned(muse.people.roster, text)[:_MAX_NAMED]:
            brief = muse.people.brief(person.id)
            facts, notes = brief.facts[:_SHORT_ROWS], [note for note in brief.notes if note.kind != "fact"]
            event = brief.occasion and f"{brief.occasion.text}, {brief.occasion.when}"
            about = dot_join(_format_subtitle(muse, brief), event, *person.phones[:1])
            blocks += [Heading(one_line(person.name, 60)), Rows([Row([Span(about, "dim")], brief_command(person.id))])]
            dated = [gift_row(gift, muse.clock) for gift in brief.gifts if gift.open][:_SHORT_ROWS]
            dated += [Row(row.cells[1:], row.run) for row in _note_rows(muse, notes[:_SHORT_ROWS])]
            blocks += [Rows(rows) for rows in (_fact_rows(brief, facts), dated) if rows]
    return blocks


def format_person_rhythm(muse: Services, person: Person) -> str:
    """Their own rhythm, or else their tag's, if they have either."""
    if not person.rhythm_tag:
        return format_rhythm(person.every)
    (rhythm, *_) = muse.people.roster.rhythms.search(where("tag") == person.rhythm_tag)
    return f"{format_rhythm(rhythm.every)}, from the tag {rhythm.tag}"


def format_birthday(muse: Services, person: Person) -> str:
    """Their birthday, when it next is, and the age that it brings."""
    return format_yearly(born, muse.clock.today(), is_birthday=True) if (born := person.born) else ""


def _fact_rows(brief: "Brief", facts: Sequence[Note]) -> list[Row]:
    rows = [Row([one_line(fact.text, 400)], f"/muse show #{fact.id}") for fact in facts]
    if more := len(brief.facts) - len(facts):
        whole = f"{brief_command(brief.person.id)} --notes {brief.person.notes}"
        rows.append(Row([Span(format_count(more, "older fact"), "dim")], whole))
    return rows + relation_rows(brief.relations, brief.person.id)


def _suggestion_besides(brief: "Brief", facts: Sequence[Note]) -> str:
    """The line worth saying, unless it only recalls a fact that stands above it."""
    return "" if any(one_line(fact.text, 120) == brief.person.subject for fact in facts) else brief.suggestion


def _loan_rows(muse: Services, brief: "Brief") -> list[Row]:
    return [gift_row(gift, muse.clock) for gift in brief.gifts if gift.is_open_loan]


def _gift_blocks(muse: Services, brief: "Brief") -> list[Block]:
    """What last passed each way and the open ideas. Before an occasion, also what passed on it a year earlier."""
    occasion, passed = brief.occasion, [gift for gift in brief.gifts if gift.kind in ("given", "received")]
    last = {gift.kind: gift for gift in reversed(passed)}.values()
    shown = [
        gift
        for gift in passed
        if gift in last
        or (occasion and gift.at and abs((occasion.day - muse.clock.day(gift.at)).days - 365) <= _SAME_OCCASION_DAYS)
    ]
    shown += [gift for gift in brief.gifts if gift.kind == "idea" and gift.open][:_MAX_IDEAS]
    rows = [gift_row(gift, muse.clock) for gift in shown]
    if rows and (more := sum(not gift.is_open_loan for gift in brief.gifts) - len(shown)):
        rows.append(Row(["", "", Span(f"{more:,} more", "dim")], f"/wechat gifts {brief.person.id}"))
    return rows_section(dot_join("Gifts", occasion and f"{one_line(occasion.text, 60)}, {occasion.when}"), rows)


def _format_subtitle(muse: Services, brief: "Brief") -> str:
    person, today = brief.person, muse.clock.today()
    last = person.last_contact and muse.clock.day(person.last_contact)
    seen = f"last contact {relative_day(min(last, today), today)}" if last else "no contact yet"
    return dot_join(
        brief.since and f"{format_count(person.notes, 'note')} since {short_day(brief.since, today)}",
        person.messages and format_count(person.messages, "message"),
        f"quiet {format_count(person.days_quiet, 'day')}" if person.quiet and person.days_quiet else seen,
    )


def _contact_blocks(brief: "Brief") -> list[Block]:
    months, waiting = list(brief.months.values()), brief.person.waiting
    fields: list[tuple[str, Cell]] = [
        ("Last 12 months", Span(spark(months) if any(months) else "", "accent")),
        ("Waiting", Span("their message was the last" if waiting else "", "warn")),
    ]
    return [Fields(fields)] if any(months) or waiting else []


def _note_blocks(muse: Services, brief: "Brief", facts: Sequence[Note]) -> list[Block]:
    above = {fact.id for fact in facts}
    rows = _note_rows(muse, [note for note in brief.notes if note.id not in above])
    is_all = len(rows) + len(above) == brief.person.notes
    return rows_section("Notes" if is_all else f"Last {format_count(len(rows), 'note')}", rows)


def _note_rows(muse: Services, notes: Sequence[Note]) -> list[Row]:
    clock, today = muse.clock, muse.clock.today()
    return [
        Row(
            [
                Span(f"#{note.id}", "dim"),
                Span(note.kind, "dim"),
                Span(short_day(clock.day(note.at), today), "dim"),
                dot_join(one_line(note.text, 400), note.others and one_line(f"with {', '.join(note.others)}", 80)),
            ],
            f"/muse show #{note.id}",
        )
        for note in notes
    ]


def _draft_blocks(brief: "Brief") -> list[Block]:
    rows = [Row([Span(f"#{each.id}", "dim"), one_line(each.text)], f"/muse show #{each.id}") for each in brief.drafts]
    return rows_section("Drafts not sent", rows)


def _memory_blocks(muse: Services, brief: "Brief") -> list[Block]:
    if not brief.memories:
        return []
    from ..mind.memory.records import Memory
    from .mind.memories import memory_row

    rows = [memory_row(muse, memory, "") for memory in brief.memories if isinstance(memory, Memory)]
    return [Heading("Remembered"), Rows(rows)]


def _detail_blocks(muse: Services, brief: "Brief") -> list[Block]:
    clock, person, until = muse.clock, brief.person, brief.person.snoozed_until
    dates = [
        Row([one_line(each.what, 40), Span(format_yearly(each.day, clock.today()), "dim")], f"/muse show {each.id}")
        for each in brief.dates
    ]
    fields = [
        ("Birthday", format_birthday(muse, person)),
        ("Rhythm", format_person_rhythm(muse, person)),
        ("You say", dot_join(person.call, person.polite and "您")),
        ("Snoozed", f"until {long_day(clock.day(until), clock.today())}" if until and until > clock.utc() else ""),
        ("Also", ", ".join(alias for alias in person.aliases if alias != person.plain_name)),
        ("Tags", ", ".join(person.tags)),
        ("Work", ", ".join(filter(None, (person.role, person.company)))),
        ("Phone", ", ".join(person.phones)),
        ("Email", ", ".join(person.emails)),
    ]
    filled = [(label, value) for label, value in fields if value]
    return [*rows_section("Each year", dates), *([Fields(filled)] if filled else [])]
