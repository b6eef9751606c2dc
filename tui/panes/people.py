"""The People pane."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from ...core.errors import MuseError
from ...core.people.records import Person
from ...core.text.quoting import quote
from ...core.text.wording import near_day
from ..bindings import bind
from ..intents import OpenForm, OpenPalette, Run
from ..text import ACCENT, FAINT, MUTED, SECONDARY, WARNING, cell, line, name_column, spread, with_aside
from .pane import ALL, WIDE_ROW, Pane

_BIRTHDAY_DAYS = 7
_BY_NAME = "a–z"


class PeoplePane(Pane[Person]):
    """The quiet ones, quietest first; or everyone, last seen first."""

    pane_id = "people"
    heading = "People"
    areas = ("people",)
    views = ("quiet", ALL, "waiting", "birthdays", _BY_NAME)
    kinds = (Person,)
    add_form = "new_person"
    empty_text = ("Who you keep up with.", "adds someone")
    most_lines_per_row = 2

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("people.note", "n", "open_person_form('new_note')", "note", help="note something about them"),
        bind("people.draft", "w", "open_person_form('new_draft')", "draft", help="write them a draft"),
        bind("model.draft", "ctrl+g", "ask_model", "model draft", help="have your model write them a draft"),
        bind("people.talked", "t", "talked", "talked", help="we talked today"),
        bind("people.snooze", "s", "snooze", "snooze", help="keep them off the quiet list for a week"),
        bind(
            "people.snooze_until", "S", "ask_about_targets('snooze_people')", "snooze until", help="snooze until a time"
        ),
        bind("people.brief", "b", "brief", "brief", help="their brief, to change a note"),
        bind("people.tag", "#", "ask_about_targets('tag_people')", "tag", help="give or take away a tag"),
        bind("people.rhythm", "R", "ask_about_targets('set_rhythm')", "rhythm", help="how often to be in touch"),
        bind("people.gift", "$", "ask_about_current('new_gift')", "gift", help="keep a gift, an idea or a loan"),
        bind("people.date", "y", "ask_about_current('new_date')", "date", help="keep a yearly date"),
        bind("people.relate", "L", "relate", "relate", help="say how two are related"),
        bind("people.merge", "M", "merge", "merge", help="make one person of the two selected"),
    ]

    def load(self, view: str) -> Sequence[Person]:
        """The people of one view."""
        if view == "quiet":
            return self.muse.people.quiet(suggestions=False)
        everyone = self.muse.people.list(suggestions=False, by_name=view == _BY_NAME)
        if view == "birthdays":
            return sorted((each for each in everyone if each.next_birthday), key=lambda p: p.next_birthday or date.max)
        return [each for each in everyone if each.waiting] if view == "waiting" else everyone

    def load_default_view(self) -> tuple[str, Sequence[Person]]:
        """The quiet ones, or everyone when nobody is quiet."""
        quiet = self.load("quiet")
        return ("quiet", quiet) if quiet else (ALL, self.load(ALL))

    def filter_records(self, records: Sequence[Person]) -> Sequence[Person]:
        """By name, pinyin, tag or note, as `contacts WORD` finds them."""
        found = {person.id for person in self.muse.people.list(self.filter_text, suggestions=False)}
        return [person for person in records if person.id in found]

    def summary(self) -> Content:
        """How many are quiet, of how many."""
        everyone = f"all {len(self.muse.people):,}"
        return line(f"quiet {len(self.unfiltered):,} · {everyone}" if self.view == "quiet" else everyone, MUTED)

    def draw_row(self, record: Person, width: int) -> Content | Sequence[Content]:
        """The name, the days since contact, and what to talk about."""
        days = record.days_quiet
        since = "–" if days is None else "today" if not days else f"{days}d" if days < 1000 else f"{days // 365}y"
        tone = WARNING if record.quiet else MUTED
        if self.row_height > 1:
            return [spread(line(record.name), line(since, tone), width), self._draw_status(record).pad_left(2)]
        if width < WIDE_ROW:
            # With no room for a column of names, a name stays whole and its note takes what is left, if that reads.
            left = with_aside(line(record.name), self._draw_status(record), width - len(since) - 2)
            return spread(left, line(since, tone), width)
        name = cell(record.name, name_column((each.name for each in self.items), width))
        return Content.assemble(name, cell(since, 6, tone, right=True), "  ", self._draw_status(record))

    def _draw_status(self, person: Person) -> Content:
        today, birthday = self.muse.clock.today(), person.next_birthday
        if birthday and self.view == "birthdays":
            return line(near_day(birthday, today) + " · lunar" * person.lunar, SECONDARY)
        if person.waiting:
            return line("awaits reply", ACCENT)
        if birthday and (birthday - today).days < _BIRTHDAY_DAYS:
            return line(f"birthday {near_day(birthday, today)}", SECONDARY)
        if person.snoozed_until and person.snoozed_until > self.muse.clock.utc():
            return line("snoozed", FAINT)
        try:
            return line(self.muse.people.with_suggestions([person])[0].subject, MUTED)
        except MuseError:  # damaged since it was listed; the next reload says so
            return Content()

    def keys_for(self, record: Person) -> Mapping[str, str]:
        """The keys that record or prompt contact."""
        keys = {"people.note": "note", "people.draft": "draft", "people.talked": "talked", "people.snooze": "snooze"}
        keys |= {"model.draft": "model draft"} if self.muse.settings.model.url else {}
        merge = {"people.merge": "merge"} if len(self.marked) == 2 else {}
        if self.marked:
            return merge | {"people.note": "note", "people.tag": "tag", "people.rhythm": "rhythm"} | keys
        return ({"people.brief": "notes"} if self.opened else {}) | keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """The model's key works once there is one."""
        return bool(self.muse.settings.model.url) if action == "ask_model" else super().check_action(action, parameters)

    def action_ask_model(self) -> None:
        """Start the line in the palette, where what the draft is about can be added."""
        if self.current:
            self.post_message(OpenPalette(f"/wechat draft {quote(self.current.name)} --model "))

    def action_open_person_form(self, form: str) -> None:
        """Open a form for the selection, the cursor's person, or someone to be named."""
        self.post_message(OpenForm(form, self.targets))
        self.clear_marks()

    def action_ask_about_targets(self, form: str) -> None:
        """Open a form for the selection or the cursor's person."""
        if self.targets:
            self.action_open_person_form(form)

    def action_ask_about_current(self, form: str) -> None:
        """Open a form that is about one person: the cursor's."""
        if self.current:
            self.post_message(OpenForm(form, [self.current]))

    def action_brief(self) -> None:
        """Open the brief."""
        if self.current:
            self.post_message(Run("wechat brief", {"name": self.current.id}))

    def action_talked(self) -> None:
        """Record contact with no note."""
        self.run_on_targets("touch", lambda each: Run("wechat touch", {"name": each.id}))

    def action_snooze(self) -> None:
        """Keep them off the quiet list for a while."""
        self.run_on_targets("snooze", lambda each: Run("wechat snooze", {"name": each.id}))

    def action_relate(self) -> None:
        """Ask for a relation of the cursor's person, or for what the second of two selected is to the first."""
        if len(self.targets) > 2:
            self.notify("A relation is between two. Select one or two people.", severity="warning")
        else:
            self.action_ask_about_targets("new_relation")

    def action_merge(self) -> None:
        """Ask which of the two selected names stays."""
        if len(targets := self.targets) == 2:
            self.post_message(OpenForm("merge_people", targets))
        else:
            self.notify("Select the two who are one person first.", severity="warning")
