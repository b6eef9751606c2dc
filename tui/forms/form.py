"""One form for every kind of record. It closes only when its command has succeeded, or after a question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from ...core.commands import preview
from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.views.page import Page, Row, Rows
from ...styles import sheet
from ..bindings import bind
from ..intents import AskToConfirm, OpenEditor, Run, RunTogether
from ..modal import Modal
from ..text import ERROR, MUTED, line, safe
from ..unsaved import UnsavedText, to_form_arguments
from ..widgets.key_bar import KeyBar
from ..widgets.line_input import LineEntry
from ..widgets.page_layout import lay_out
from ..widgets.page_view import PageView
from .fields import ChoiceEntry, Field, FieldWidget, TextEntry
from .offer_list import OfferList

FormValues = Mapping[str, str]

_PREVIEW_PAUSE = 0.15
_SIDE_BY_SIDE = 100


@dataclass(frozen=True)
class FormSpec:
    """What a form asks, and the command that its answers make."""

    title: str
    fields: Sequence[Field]
    command: Callable[[FormValues], Run | RunTogether]
    """Is given every field; with `edits`, only those that were changed."""
    edits: bool = False
    """Sending only what was changed keeps what an agent changed in the other fields meanwhile."""
    verb: str = "save"
    hint: str = ""
    """Shown until something is typed."""
    aside: Page | None = None
    """Shown beside the fields, or under them in a narrow window."""


class Form(Modal[None]):
    """Fields, and under them what saving would do, or why it was refused."""

    CSS_PATH = sheet("forms")
    takes_text = True
    AUTO_FOCUS = "LineEntry, TextEntry, ChoiceEntry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+s", "save", "save", priority=True, id="form.save"),
        bind("form.next", "tab,down", "app.focus_next", "next field"),
        bind("form.previous", "shift+tab,up", "app.focus_previous", "previous field"),
        bind("form.editor", "ctrl+o", "editor", "editor", help="write in $VISUAL or $EDITOR"),
        bind("form.cancel", "escape", "cancel", "cancel", show=True, help="cancel; it asks before dropping text"),
    ]

    def __init__(self, muse: Companion, spec: FormSpec, name: str = "", about: Sequence[object] = ()) -> None:
        """`name` and `about` are what the catalog made `spec` from, and can make it from again."""
        super().__init__()
        self._muse, self._spec = muse, spec
        self._catalog_name, self._about, self._mind = name, to_form_arguments(about), muse.mind_name
        self._pasted = [each for each in about if isinstance(each, str) and "\n" in each]
        self._entries: dict[str, FieldWidget] = {field.name: field.widget() for field in spec.fields}
        self._initial_values = self._values()
        self._outcome = Static(safe(spec.hint, MUTED), classes="outcome")
        self._keys = KeyBar("form.cancel")
        self._preview_timer: Timer | None = None
        self._busy = False
        self._last_field: Widget | None = None

    @property
    def typed(self) -> str:
        """The text that closing would lose."""
        return "\n".join(self._changed_values().values()).strip()

    @property
    def unsaved(self) -> UnsavedText | None:
        """What the next start needs to open it again as it stands."""
        changed = self._changed_values()
        if not (text := "\n".join([*self._pasted, *changed.values()]).strip()):
            return None
        name = "" if self._about is None else self._catalog_name
        return UnsavedText(text, name, self._about or (), changed, self._mind)

    def restore(self, values: FormValues) -> None:
        """Before it is shown, fill in what was typed earlier. That still counts as changed."""
        fields = {field.name: field for field in self._spec.fields}
        for name, value in values.items():
            if not fields[name].choices or value in fields[name].choices:
                self._entries[name] = replace(fields[name], value=value).widget()

    def compose(self) -> ComposeResult:
        """A label beside each field, and any page beside them all."""
        with Vertical(classes="dialog form") as dialog:
            dialog.border_title = line(self._spec.title)
            dialog.set_class(self._spec.aside is not None, "with-aside")
            with Container(classes="body"):
                with VerticalScroll(classes="fields", can_focus=False):
                    for field in self._spec.fields:
                        with Horizontal(classes="field"):
                            yield Static(line(field.label), classes="field-label")
                            yield (entry := self._entries[field.name])
                        if isinstance(entry, TextEntry) and entry.offers:
                            yield OfferList(entry)
                if self._spec.aside:
                    yield (aside := PageView(classes="aside"))
                    aside.show(partial(lay_out, _without_actions(self._spec.aside), titled=True))
            yield self._outcome
            yield self._keys

    def on_resize(self, event: events.Resize) -> None:
        """Close the gaps between fields where the terminal is short."""
        self.set_class(event.size.height < 9 + sum(4 if field.long else 2 for field in self._spec.fields), "tight")
        self.set_class(event.size.width < _SIDE_BY_SIDE, "narrow")
        self.query_one(".fields").styles.max_height = max(3, event.size.height - 9)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """Show the keys of the focused field."""
        keys = {"form.save": self._spec.verb} | ({"form.next": "next"} if len(self._entries) > 1 else {})
        long = {"form.new_line": "new line", "form.editor": "editor"} if isinstance(event.widget, TextEntry) else {}
        self._keys.set_leading(keys | long | {"form.next_choice": "choose"})

    def on_input_changed(self) -> None:
        """Say what saving would do, once the typing pauses."""
        self._stop_preview()
        self._preview_timer = self.set_timer(_PREVIEW_PAUSE, self._preview)

    on_text_area_changed = on_choice_entry_changed = on_input_changed

    def action_save(self) -> None:
        """Run the command."""
        self._stop_preview()
        if self._spec.edits and not self._changed_values():
            self.dismiss()
        elif not self._busy:
            try:
                self.app.post_message(replace(self._build_command(), form=self))
            except MuseError as error:
                self.refused(str(error))

    def action_cancel(self) -> None:
        """Close, after a question if anything was typed."""
        if self.typed:
            self.app.post_message(AskToConfirm("Discard what you typed?", self.close_with_those_above))
        else:
            self.dismiss()

    def action_editor(self) -> None:
        """Open the focused field in the user's editor, or the form's long field if a short one has the focus."""
        texts = [entry for entry in self._entries.values() if not isinstance(entry, ChoiceEntry)]
        if texts:
            entry = min(texts, key=lambda entry: (not isinstance(entry, TextEntry), entry is not self.focused))
            self.app.post_message(OpenEditor(entry.value, partial(_refill, entry)))

    def working(self, status: str) -> None:
        """The command is still running. What was typed now would be lost as the form closes, so no field takes it."""
        self._busy, self._last_field = True, self.focused or self._last_field
        self.set_focus(None)
        self._outcome.update(line(status, MUTED))

    def succeeded(self) -> None:
        """Close."""
        self.close_with_those_above()

    def refused(self, reason: str) -> None:
        """Show why, and keep the text."""
        self._busy = False
        if self in self.app.screen_stack:
            self._outcome.update(safe(reason, ERROR))
            self.set_focus(self.focused or self._last_field)
        else:
            self.app.notify(reason, severity="error")

    def _values(self) -> dict[str, str]:
        return {name: entry.value for name, entry in self._entries.items()}

    def _changed_values(self) -> dict[str, str]:
        return {name: value for name, value in self._values().items() if value != self._initial_values[name]}

    def _build_command(self) -> Run | RunTogether:
        if self._spec.edits:
            return self._spec.command(self._changed_values())
        offers = {name: entry.offer for name, entry in self._entries.items() if isinstance(entry, TextEntry)}
        return self._spec.command({name: value or offers.get(name, "") for name, value in self._values().items()})

    def _stop_preview(self) -> None:
        if self._preview_timer:
            self._preview_timer.stop()

    def _preview(self) -> None:
        if self._busy:
            return
        try:
            command = self._build_command() if self._changed_values() else None
            run = command.runs[0] if isinstance(command, RunTogether) else command
            text = preview(self._muse, run.request) if run and run.request.command.preview else self._spec.hint
        except MuseError:  # half-typed text is not an error yet
            text = ""
        self._outcome.update(safe(text, MUTED) if text == self._spec.hint else line(text, MUTED))


def _refill(entry: LineEntry | TextEntry, text: str) -> None:
    entry.refill(text)
    entry.focus()


def _without_actions(page: Page) -> Page:
    """A click on a row must not open anything over what is being typed."""
    blocks = [
        Rows([Row(row.cells) for row in each.rows], each.columns) if isinstance(each, Rows) else each
        for each in page.blocks
    ]
    return Page(page.title, blocks, page.subtitle)
