"""The app: it joins the Companion, the dashboard, the other screens and what the user meant. No rules live here."""

import os
from collections.abc import Callable
from typing import Any, ClassVar, Literal

from textual import events, on
from textual.app import App
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel

from ..core.companion import Companion
from ..core.errors import MuseError
from ..core.feed.urls import is_web_url
from ..core.people.records import Note
from ..core.store import Record
from ..styles import sheet
from . import intents
from .change_monitor import POLL_SECONDS, SETTINGS, ChangeMonitor
from .command_runner import CommandRunner, Refused, Succeeded, Working
from .dashboard.screen import Dashboard
from .external import ExternalPrograms
from .key_queue import KeyQueue
from .preferences import Preferences
from .router import Router
from .themes import theme_overrides
from .toasts import Toasts


class MuseApp(App[Literal["demo"]]):
    """The dashboard over one Companion. It ends with `demo` if the user asked to try that."""

    TITLE = "Muse"
    CSS_PATH: ClassVar[Any] = [sheet("app"), sheet("dashboard")]
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, muse: Companion, outside: ExternalPrograms | None = None) -> None:
        # With the terminal's own colours, Textual leaves colour out altogether instead of painting greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.muse = muse
        self.keyboard = KeyQueue(self)
        self.crash_report = ""
        self.when_drawn: Callable[[], None] = lambda: None
        self._outside = outside or ExternalPrograms()
        self._runner = CommandRunner(self, muse)
        self.toasts = Toasts(self)
        self._router = Router(self, muse, self.toasts)
        self._watcher = ChangeMonitor(muse)
        self._claim_refused = False
        self._preferences = Preferences(self, muse, self.toasts)
        self.animation_level = "none"

    def get_default_screen(self) -> Dashboard:
        """The dashboard lies under every other screen."""
        self.dashboard = Dashboard(self.muse)
        return self.dashboard

    def on_ready(self) -> None:
        """What can wait until the panes are drawn."""
        self.when_drawn()
        self.screen_change_signal.subscribe(self, self.toasts.place)  # pyright: ignore[reportUnknownMemberType]
        self._preferences.follow()
        self.look()
        self.set_interval(POLL_SECONDS, self.look)

    def on_resize(self) -> None:
        """Keep the toasts in their corner."""
        self.call_later(self.toasts.place)

    async def on_event(self, event: events.Event) -> None:
        """Let keys in one at a time."""
        # Textual would drop the focus when the terminal loses it, and with it the cursor and the footer's keys.
        if isinstance(event, events.AppBlur):
            return
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif admitted := self.keyboard.admit(event):
            await super().on_event(admitted)

    def get_css_variables(self) -> dict[str, str]:
        """The theme's colours, made fit for the dashboard."""
        self.theme_variables = super().get_css_variables() | theme_overrides(self.current_theme)
        return self.theme_variables

    def notify(self, message: str, *, title: str = "", severity: SeverityLevel = "information", **_: Any) -> None:
        """Show a toast. It is never read as markup."""
        self.toasts.say(message, title, severity)

    def clear_notifications(self) -> None:
        """Close the toasts."""
        self.toasts.clear()

    def look(self) -> None:
        """Show what has changed, and say what has come due."""
        if not self.screen_stack:
            return
        stale = self._watcher.stale_areas()
        try:
            if said := self._watcher.claim_due():
                self.toasts.remind(said)
                stale |= self._watcher.stale_areas()
        except MuseError as error:
            if not self._claim_refused:
                self.toasts.warn(str(error), "Reminders cannot be said")
            self._claim_refused = True
        if "plans" in stale:
            self.toasts.drop_settled(self._watcher.is_said)
        if SETTINGS in stale:
            self._preferences.read_again()
        if stale:
            self.dashboard.reload(None if SETTINGS in stale else stale)
            self._router.reload_all()

    @on(intents.RunLine)
    def _run_line(self, asked: intents.RunLine) -> None:
        self._runner.run_line(asked.line, asked.form)

    @on(intents.Run)
    def _run(self, asked: intents.Run) -> None:
        self._runner.run(asked)

    @on(intents.RunTogether)
    def _run_together(self, asked: intents.RunTogether) -> None:
        self._runner.run_together(asked.verb, asked.runs, asked.form)

    @on(intents.WriteAside)
    def _write_aside(self, asked: intents.WriteAside) -> None:
        self._runner.write_aside(asked.write, self.look)

    @on(Refused)
    def _refused(self, told: Refused) -> None:
        if told.line and self.screen_stack and not self._typing():
            self._router.open_palette(told.line, told.reason)
        else:
            self.toasts.say(told.reason, told.line, "error")

    @on(Working)
    def _working(self, told: Working) -> None:
        self.dashboard.today.show_work(told.status)

    @on(intents.GoTo)
    def _go_to(self, asked: intents.GoTo) -> None:
        if self._router.open_record_screen(asked.record):
            return
        self._router.close_all()
        self.look()
        if not self.dashboard.go_to(asked.record, insist=True) or isinstance(asked.record, Note):
            self._runner.run(intents.Run("muse show", {"id": asked.record.reference}))

    @on(intents.Read)
    def _read(self, asked: intents.Read) -> None:
        self._runner.run(intents.Run("muse read", {"id": asked.article_id}))

    @on(intents.Edit)
    def _edit(self, asked: intents.Edit) -> None:
        self.action_form("edit_form", asked.record)

    @on(intents.OpenForm)
    def _open_form(self, asked: intents.OpenForm) -> None:
        self.action_form(asked.name, *asked.about)

    @on(intents.OpenScreen)
    def _open_screen(self, asked: intents.OpenScreen) -> None:
        self.action_open(asked.name)

    @on(intents.OpenPalette)
    def _open_palette(self, asked: intents.OpenPalette) -> None:
        self.action_palette(asked.text)

    @on(intents.AskToConfirm)
    def _confirm(self, asked: intents.AskToConfirm) -> None:
        self._router.confirm(asked)

    @on(intents.AskToChoose)
    def _choose(self, asked: intents.AskToChoose) -> None:
        self._router.choose(asked)

    @on(intents.Pasted)
    def _pasted(self, told: intents.Pasted) -> None:
        from .paste import intent_for_paste

        if meant := intent_for_paste(told.text):
            self.post_message(meant)

    @on(intents.Copy)
    def _copy(self, asked: intents.Copy) -> None:
        self.copy_to_clipboard(asked.text)
        self.notify("Copied." if self._outside.copy(asked.text) else "Copied, if your terminal allows it.")

    @on(intents.OpenLink)
    def _open_link(self, asked: intents.OpenLink) -> None:
        if not is_web_url(asked.url):
            self.notify("Only http and https addresses are opened.", severity="warning")
        elif self._outside.browse(asked.url):
            self.notify(f"Opened {asked.url}")
        else:
            self.copy_to_clipboard(asked.url)
            self.notify(f"There is no browser here, so the address is copied: {asked.url}", severity="warning")

    @on(intents.EditOutside)
    def _edit_outside(self, asked: intents.EditOutside) -> None:
        edited = self._outside.edit_suspending(self, asked.text)
        if isinstance(edited, MuseError):
            self.notify(str(edited), severity="error")
        else:
            asked.then(edited)

    def action_palette(self, text: str) -> None:
        """Open the palette with `text` typed."""
        self._router.open_palette(text)

    def action_open(self, name: str) -> None:
        """Open search, review, the mind or help."""
        self._router.open_screen(name)

    def action_form(self, name: str, *about: object) -> None:
        """Open a form."""
        self._router.open_form(name, about)

    def action_choose_theme(self) -> None:
        """Try themes on, and remember the chosen one."""

        def chosen(theme: str | None) -> None:
            if theme:
                self._runner.run_line(f"/muse config theme {theme}")
            self._preferences.wear_theme()

        self._router.open_theme_picker(chosen)

    def action_demo(self) -> None:
        """Leave for the demo, from the welcome."""
        if self.dashboard.welcoming:
            self.exit("demo")

    async def action_quit(self) -> None:
        """Quit, after a question if that would lose typed text or cut work short."""
        loss = "lose what you typed" if self._typing() else "stop the work in hand" if self._runner.status else ""
        if loss:
            self._router.confirm(intents.AskToConfirm(f"Quit, and {loss}?", self.exit))
        else:
            self.exit()

    @on(Succeeded)
    def _succeeded(self, told: Succeeded) -> None:
        if not self.screen_stack:  # a slow command ended as the user quit
            return
        self.look()
        answer = told.answer
        if answer.page is None and isinstance(made := answer.value, Record) and made.revision == 1:
            # A note may take its person off the quiet list. The user is working down that list, so it stays.
            noted = isinstance(made, Note) and len(self.muse.notes.list(made.person_id, limit=2)) > 1
            self.dashboard.go_to(made, insist=told.from_form and not noted and self.screen is self.dashboard)
        if answer.page:
            self._router.open_answer(told.request, answer)
        if answer.say:
            self.notify(answer.say, severity="information" if answer.ok else "warning")

    def _typing(self) -> str:
        """Text in an open form or palette that is not saved."""
        return "\n".join(filter(None, (getattr(screen, "typed", "") for screen in self.screen_stack)))

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, and those hold private notes."""
        from .crash import report_crash

        if self._exception is None:
            self.crash_report = report_crash(error, self.muse.home, self._typing())
            self._exception = error
            self._exception_event.set()  # pyright: ignore[reportUnknownMemberType]
        self._return_code = 1
        self.panic()
