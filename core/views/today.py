"""The page of what needs attention today."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import StoreError
from ..overview.agenda import AgendaItem, event_item
from ..services import Services
from ..text.quoting import quote
from ..text.wording import dot_join, format_count, long_day, near_day
from .agenda import item_rows, people_rows
from .goals import deadline_span
from .page import Block, Heading, Page, Paragraph, Row, Rows, Span, rows_section

if TYPE_CHECKING:
    from ..overview.today import Today

_SHOWN = 8
_NOUNS = {"reminder": "reminder", "todo": "to-do", "goal": "goal"}


def today_page(muse: Services, today: "Today", *, as_panel: bool = False) -> Page:
    """All of today first, then a count of what is older, and a short table for each other thing.

    A panel is titled Today itself and its rows cannot be chosen, so it gets neither that heading nor the ids.
    """
    day, events = today.day, sorted([*today.birthdays, *today.dates], key=lambda each: each.day)
    unnamed = len(today.waiting[len(today.worth_a_word) :])
    groups = {
        "Older": _older_rows(today.older),
        "Slipping": [
            Row(
                [g.title, deadline_span(g, day), f"{g.progress}%", Span("" if as_panel else g.id, "dim")],
                f"/muse show {g.id}",
            )
            for g in today.slipping
        ],
        "This week": [
            Row([each.name, near_day(each.day, day), each.text], f"/wechat brief {quote(each.name)}")
            for each in events
            if each.day > day
        ],
        "Worth a word": people_rows(today.worth_a_word)
        + [Row([Span(f"and {unnamed:,} more", "dim"), Span("awaiting your reply", "dim")])] * bool(unnamed),
        "Review": [Row([f"{format_count(today.to_review, 'proposal')} waiting"], "/muse review")]
        * bool(today.to_review),
        "On the mind": [Row([words], "/mind") for words in today.pulse],
    }
    blocks: list[Block] = [Paragraph(problem, "bad") for problem in today.problems]
    planned = item_rows([*today.planned, *_list_events(muse)], muse.clock.now(), ids=not as_panel)
    blocks += [Rows(planned)] if as_panel and planned else rows_section("Today", planned)
    for heading, rows in groups.items():
        if rows:
            more = f", the first {_SHOWN} of {len(rows):,}" if len(rows) > _SHOWN else ""
            blocks += [Heading(heading + more), Rows(rows[:_SHOWN])]
    return Page(long_day(day, day), blocks, "" if blocks else today.line)


def _list_events(muse: Services) -> list[AgendaItem]:
    try:
        return list(map(event_item, muse.people.upcoming(0)))
    except StoreError:  # Today names it among its problems
        return []


def _older_rows(older: Sequence[AgendaItem]) -> list[Row]:
    counts = Counter[str](item.kind for item in older)
    words = dot_join(*(format_count(counts[kind], noun) for kind, noun in _NOUNS.items() if kind in counts))
    return [Row([words, Span("`catch-up` lists them", "dim")], "/muse catch-up")] if older else []
