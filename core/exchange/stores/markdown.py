"""The store as one Markdown file, to read or print. Users' text stays text in it."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any, cast

import msgspec
from msgspec.structs import replace

from ...plans.records import Goal, Todo
from ...plans.steps import Step, step_status, with_steps
from ...services import Services
from ...text.strings import strip_controls
from ...text.wording import dot_join, format_count
from ..format import Format

if TYPE_CHECKING:
    from ...people.records import Person
    from ...store import Record, Table

_MARKUP = re.compile(r"[\\`*\[\]<|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#>+=-]|(?<=\s)#+$", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)", re.MULTILINE)
_BOOKKEEPING = ("id", "updated", "revision", "position", "key", "person_id", "turns")
_TITLES = {"todos": "To-dos", "topics": "Interests", "articles": "Feed", "brief": "Feed brief"}
_SKIPPED_TABLES = ("dismissals", "log", "merged", "own_names")
_ORDER = ("goals", "todos", "reminders", "topics", "ideas", "brief", "articles", "subscriptions")


def escape_markdown(text: str, indent: str = "") -> str:
    """`text` as Markdown that shows as it was typed, with later lines under `indent`."""
    lines = "\n".join(line.strip() for line in strip_controls(text).split("\n") if line.strip())
    safe = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", lines))
    return safe.replace("\n", f"  \n{indent}" if indent else " ")


def export(muse: Services) -> str:
    """Plans, the Feed with its articles, people with their notes and drafts, then each mind."""
    return "\n".join(_MarkdownWriter(muse).lines()).rstrip() + "\n"


def _field_title(name: str) -> str:
    return name.removesuffix("_id").removesuffix("_text").replace("_", " ").capitalize()


class _MarkdownWriter:
    def __init__(self, muse: Services) -> None:
        self._muse = muse

    def lines(self) -> Iterator[str]:
        store = self._muse.store
        yield f"# Muse\n\nExported on {self._muse.clock.today()}.\n"
        rank = {name: index for index, name in enumerate(_ORDER)}
        tables = [*store.tables("plans"), *store.tables("feed")]
        for table in sorted(tables, key=lambda table: rank.get(table.kind.stored_as.table, len(rank))):
            yield from self._format_table(table, "##")
        yield from self._format_people()
        for area in store.stamps():
            if area.startswith("mind/"):
                yield f"## Mind: {escape_markdown(area.partition('/')[2])}\n"
                for table in store.tables(area):
                    yield from self._format_table(table, "###")

    def _format_table(self, table: "Table[Any]", level: str) -> Iterator[str]:
        from ...feed.records import Article

        name = table.kind.stored_as.table
        # A goal's to-dos stand under the goal.
        records = [each for each in table.all() if not (isinstance(each, Todo) and each.goal_id)]
        if name in _SKIPPED_TABLES or not records:
            return
        yield f"{level} {_TITLES.get(name, name.replace('_', ' ').capitalize())}\n"
        for record in records:
            if isinstance(record, Article):
                yield f"{level}# {escape_markdown(record.title)} ({record.id})\n"
                yield from self._format_fields(record, "")
                # Quoted, an article keeps its own Markdown and cannot run over into what follows.
                body = strip_controls(self._muse.store.bodies.read(record.body)) if record.body else ""
                yield from ("", *(f"> {line}".rstrip() for line in body.split("\n")), "")
            elif isinstance(record, Goal):
                yield from self._format_goal(with_steps(self._muse.store, record))
            elif isinstance(record, Todo):
                yield from self._format_step(record, "")
            else:
                yield f"- {escape_markdown(record.label, '  ') or record.stored_as.noun.capitalize()} ({record.id})"
                yield from self._format_fields(record, "  ")
        yield ""

    def _format_goal(self, goal: Goal) -> Iterator[str]:
        yield f"- {escape_markdown(goal.title, '  ')} ({goal.id})"
        yield from self._format_fields(goal, "  ")
        for step in self._muse.goals.list_steps(goal.id):
            yield from self._format_step(step, "  ")
        for entry in self._muse.goals.list_log(goal.id):
            yield f"  - {self._muse.clock.day(entry.created)}: {escape_markdown(entry.text, '    ')}"

    def _format_step(self, step: Step, indent: str) -> Iterator[str]:
        """An item of a task list. A reminder's fields are in its own section."""
        box = " " if step_status(step) == "open" else "x"
        yield f"{indent}- [{box}] {escape_markdown(step.text, indent + '  ')} ({step.id})"
        if isinstance(step, Todo):
            plain = replace(step, goal_id=None, status=step.status if step.status == "cancelled" else "")
            yield from self._format_fields(plain, indent + "  ")

    def _format_people(self) -> Iterator[str]:
        roster, people = self._muse.people.roster, self._muse.people.list(suggestions=False)
        if people:
            yield "## People\n"
        for rhythm in roster.rhythms.all():
            every = rhythm.every if rhythm.every == "never" else f"every {format_count(rhythm.every, 'day')}"
            yield f"The rhythm of the tag {escape_markdown(rhythm.tag)}: {every}\n"
        for person in sorted(people, key=lambda person: person.name.casefold()):
            yield f"### {escape_markdown(person.name)}\n"
            yield from self._format_fields(person, "", shown=("last_contact", "messages"))
            yield from (f"- {escape_markdown(line)}" for line in self._describe_ties(person))
            for note in sorted(roster.notes_of(person), key=lambda note: note.at):
                others = escape_markdown(", ".join(roster.as_note_of(person, note).others))
                about = f"{self._format_value(note.at)}, {note.kind}" + f", with {others}" * bool(others)
                yield f"- {about}: {escape_markdown(note.text, '  ')}"
            for draft in roster.drafts_of(person):
                yield f"- Draft, {draft.status}: {escape_markdown(draft.text, '  ')}"
            yield ""

    def _describe_ties(self, person: "Person") -> Iterator[str]:
        roster = self._muse.people.roster
        for relation in map(roster.with_names, roster.relations_of(person)):
            whose = f"{relation.of}'s" if relation.of_id else "my"
            yield f"{relation.contact} is {whose} {relation.relation}"
        yield from (f"Each year, {yearly.what}: {yearly.day}" for yearly in roster.dates_of(person))
        for gift in roster.gifts_of(person):
            what = dot_join(
                gift.money, gift.text, gift.at and self._muse.clock.day(gift.at), gift.settled and "settled"
            )
            yield f"{'Gift idea' if gift.kind == 'idea' else gift.kind.capitalize()}: {what}"

    def _format_fields(self, record: "Record", indent: str, shown: tuple[str, ...] = ()) -> Iterator[str]:
        kind = record.stored_as
        for name in record.__struct_fields__:
            value = getattr(record, name)
            omitted = name in _BOOKKEEPING or name in kind.hidden or (name in kind.derived and name not in shown)
            if value and not omitted and value is not record.label and (name, value) != ("priority", "normal"):
                yield f"{indent}- {_field_title(name)}: {escape_markdown(self._format_value(value), indent + '  ')}"

    def _format_value(self, value: object) -> str:
        if isinstance(value, datetime):
            return f"{value.astimezone(self._muse.clock.zone):%Y-%m-%d %H:%M}"
        if isinstance(value, msgspec.Struct):
            value = msgspec.structs.asdict(value)
        if isinstance(value, dict):
            parts = cast("dict[str, object]", value).items()
            return ", ".join(f"{name} {self._format_value(part)}" for name, part in parts if part)
        if isinstance(value, tuple | list):
            return "; ".join(map(self._format_value, cast("list[object]", value)))
        return "yes" if value is True else str(value)


FORMAT = Format("markdown", "Markdown to read", export=export, suffixes=(".md", ".markdown"), aliases=("md",))
