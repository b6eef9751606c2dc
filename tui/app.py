"""The Textual app: passes each intent to the router, the command runner or an external program."""

import os
from collections.abc import Callable
from datetime import date
from typing import Any, ClassVar, Literal

from rich.console import RenderableType
from textual import events, on
from textual.app import App
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel

from ..core.companion import Companion
from ..core.errors import MuseError
from ..core.feed.urls import is_web_url
from ..core.overview.visits import record_visit
from ..core.people.records import Note
from ..core.store import Record
from ..styles import sheet
from . import intents
from .change_monitor import POLL_SECONDS, SETTINGS, ChangeMonitor
from .command_runner import CommandRunner, Refused, Succeeded, Working
from .dashboard.screen import Dashboard
from .external import ExternalPrograms
from .key_queue import KeyQueue, QueuedEvent
from .preferences import Preferences
from .recovery import Recovery
from .router import Router
from .signals import ignore_stray_continues, ignoring_interrupts, suspend_job
from .themes import theme_overrides
from .toasts import Toasts


class MuseApp(App[Literal["demo"]]):
    """The dashboard over one Companion. It ends with `demo` if the user asked to try that."""

    TITLE = "Muse"
    CSS_PATH: ClassVar[Any] = [sheet("app"), sheet("dashboard")]
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, muse: Companion, external: ExternalPrograms | None = None) -> None:
        # With the terminal's own colours, Textual leaves colour out altogether instead of painting greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.muse = muse
        self.key_queue = KeyQueue(self)
        self.crash_report = ""
        self.after_first_frame: Callable[[], None] = lambda: None
        self._external = external or ExternalPrograms()
        self.toasts = Toasts(self)
        self._router = Router(self, muse, self.toasts)
        self.recovery = Recovery(self, muse, self._router)
        self._runner = CommandRunner(self, muse, self.recovery)
        self._monitor = ChangeMonitor(muse)
        self._claim_failed = False
        self._visit_day: date | None = None
        self._preferences = Preferences(self, muse, self.toasts)
        self.animation_level = "none"

    def get_default_screen(self) -> Dashboard:
        """The dashboard lies under every other screen."""
        self.dashboard = Dashboard(self.muse)
        return self.dashboard

    def on_ready(self) -> None:
        """Do the start-up work that can wait until the panes are drawn."""
        self.after_first_frame()
        self.screen_change_signal.subscribe(self, self.toasts.place)  # pyright: ignore[reportUnknownMemberType]
        self.screen_change_signal.subscribe(self, self._router.open_held_answer)  # pyright: ignore[reportUnknownMemberType]
        ignore_stray_continues(self)
        self._preferences.apply()
        self.recovery.offer()
        self.poll_changes()
        if self._note_visit():
            self._welcome_back()
        self.set_interval(POLL_SECONDS, self.poll_changes)

    def on_unmount(self) -> None:
        """Unless a signal or a crash has kept it, the user chose to leave any unsaved text."""
        self.recovery.discard()

    def stop(self, status: int) -> None:
        """End without a question, and keep the unsaved text. Any thread may call it."""

        def end() -> None:
            self._runner.people_worker.wait_for_save()
            self.recovery.keep()
            self.exit(return_code=status)

        if self.is_running:
            self.call_later(self.key_queue.call_when_done, end)

    def panic(self, *renderables: RenderableType) -> None:
        """Textual ends this way on any fault, a terminal that cannot be read included."""
        self.recovery.keep()
        super().panic(*renderables)

    def on_resize(self) -> None:
        """Keep the toasts in their corner."""
        self.call_later(self.toasts.place)

    async def on_event(self, event: events.Event) -> None:
        """Let keys and clicks in one at a time."""
        # Textual would drop the focus when the terminal loses it, and with it the cursor and the footer's keys.
        if isinstance(event, events.AppBlur):
            return
        if not isinstance(event, QueuedEvent) or event.is_forwarded:
            await super().on_event(event)
        elif admitted := self.key_queue.admit(event):
            self.muse.store.peers.used = True
            if self._note_visit() and self._welcome_back():
                return  # the key was meant for a screen that is days old
            if isinstance(admitted, events.Key) and self._runner.wait_before(admitted.key):
                self.key_queue.put_back(admitted)
            elif not (isinstance(admitted, events.Key) and admitted.key == "escape" and self._runner.stop_model()):
                await super().on_event(admitted)

    def simulate_key(self, key: str) -> None:
        """A key in the footer was clicked."""
        self.key_queue.press_next(key)

    def get_css_variables(self) -> dict[str, str]:
        """The theme's colours, with Muse's overrides."""
        self.theme_variables = super().get_css_variables() | theme_overrides(self.current_theme)
        return self.theme_variables

    def notify(self, message: str, *, title: str = "", severity: SeverityLevel = "information", **_: Any) -> None:
        """Show a toast. It is never read as markup."""
        self.toasts.say(message, title, severity)

    def clear_notifications(self) -> None:
        """Close the toasts."""
        self.toasts.clear()

    def poll_changes(self) -> None:
        """Reload what has changed, and show the reminders that have come due."""
        if not self.screen_stack:
            return
        self.recovery.update()
        if self._runner.people_worker.is_saving:
            return
        self._runner.people_worker.refresh(self.poll_changes)
        stale = self._monitor.stale_areas()
        try:
            if due := self._monitor.claim_due():
                self.toasts.remind(due)
                stale |= self._monitor.stale_areas()
        except MuseError as error:
            if not self._claim_failed:
                self.toasts.warn(str(error), "Reminders cannot be said")
            self._claim_failed = True
        if "plans" in stale:
            self.toasts.close_resolved(self._monitor.is_said)
        if SETTINGS in stale:
            self._preferences.reload()
        if stale:
            self.dashboard.reload(None if SETTINGS in stale else stale)
            self._router.reload_all()

    @on(intents.RunLine)
    def _run_line(self, intent: intents.RunLine) -> None:
        self._runner.run_line(intent.line, intent.form)

    @on(intents.Run)
    def _run(self, intent: intents.Run) -> None:
        self._runner.run(intent)

    @on(intents.RunTogether)
    def _run_together(self, intent: intents.RunTogether) -> None:
        self._runner.run_together(intent.verb, intent.runs, intent.form)

    @on(intents.WriteQuietly)
    def _write_quietly(self, intent: intents.WriteQuietly) -> None:
        self._runner.write_quietly(intent.write, self.poll_changes)

    @on(Refused)
    def _refused(self, message: Refused) -> None:
        if message.line and self.screen_stack and not self.recovery.typed:
            self._router.open_palette(message.line, message.reason)
        else:
            self.toasts.say(message.reason, message.line, "error")

    @on(Working)
    def _working(self, message: Working) -> None:
        self.dashboard.today.show_status(message.status)

    @on(intents.GoTo)
    def _go_to(self, intent: intents.GoTo) -> None:
        if self._router.open_record_screen(intent.record):
            return
        self._router.close_all()
        self.poll_changes()
        if not self.dashboard.go_to(intent.record, activate=True) or isinstance(intent.record, Note):
            self._runner.run(intents.Run("muse show", {"id": intent.record.reference}))

    @on(intents.Read)
    def _read(self, intent: intents.Read) -> None:
        self._runner.run(intents.Run("muse read", {"id": intent.article_id}))

    @on(intents.Edit)
    def _edit(self, intent: intents.Edit) -> None:
        self.action_form("edit_form", intent.record)

    @on(intents.OpenForm)
    def _open_form(self, intent: intents.OpenForm) -> None:
        self.action_form(intent.name, *intent.about)

    @on(intents.OpenScreen)
    def _open_screen(self, intent: intents.OpenScreen) -> None:
        self.action_open(intent.name)

    @on(intents.OpenPalette)
    def _open_palette(self, intent: intents.OpenPalette) -> None:
        self.action_palette(intent.text)

    @on(intents.AskToConfirm)
    def _confirm(self, intent: intents.AskToConfirm) -> None:
        self._router.confirm(intent)

    @on(intents.AskToChoose)
    def _choose(self, intent: intents.AskToChoose) -> None:
        self._router.choose(intent)

    @on(intents.Pasted)
    def _pasted(self, message: intents.Pasted) -> None:
        from .paste import intent_for_paste

        if intent := intent_for_paste(message.text):
            self.post_message(intent)

    @on(intents.Copy)
    def _copy(self, intent: intents.Copy) -> None:
        self.copy_to_clipboard(intent.text)
        self.notify("Copied." if self._external.copy(intent.text) else "Copied, if your terminal allows it.")

    @on(intents.OpenLink)
    def _open_link(self, intent: intents.OpenLink) -> None:
        if not is_web_url(intent.url):
            self.notify("Only http and https addresses are opened.", severity="warning")
        elif self._external.browse(intent.url):
            self.notify(f"Opened {intent.url}")
        else:
            self.copy_to_clipboard(intent.url)
            self.notify(f"There is no browser here, so the address is copied: {intent.url}", severity="warning")

    @on(intents.OpenEditor)
    def _open_editor(self, intent: intents.OpenEditor) -> None:
        self.recovery.update()
        with ignoring_interrupts():
            edited = self._external.edit_suspending(self, intent.text)
        if isinstance(edited, MuseError):
            self.notify(str(edited), severity="error")
        else:
            intent.then(edited)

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
        """Preview the themes, and save the chosen one."""

        def chosen(theme: str | None) -> None:
            if theme:
                self._runner.run_line(f"/muse config theme {theme}")
            self._preferences.apply_theme()

        self._router.open_theme_picker(chosen)

    def action_demo(self) -> None:
        """Exit to the demo, while the welcome is shown."""
        if self.dashboard.shows_welcome:
            self.exit("demo")

    def action_suspend_process(self) -> None:
        """Stop until the shell's `fg`."""
        self.recovery.update()
        suspend_job(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """In a long field `ctrl+z` undoes the typing."""
        return action != "suspend_process" or not hasattr(self.focused, "action_undo")

    async def action_quit(self) -> None:
        """Quit, after a question if that would lose typed text or cut work short."""
        self._runner.people_worker.wait_for_save()
        loss = "lose what you typed" if self.recovery.typed else "stop the work in hand" if self._runner.status else ""
        if loss:
            self._router.confirm(intents.AskToConfirm(f"Quit, and {loss}?", self.exit))
        else:
            self.exit()

    @on(Succeeded)
    def _succeeded(self, message: Succeeded) -> None:
        if not self.screen_stack:  # a slow command ended as the user quit
            return
        self.poll_changes()
        answer, record = message.answer, message.answer.value
        if answer.say and not answer.page:
            self.dashboard.offer_undo()
        if answer.page is None and isinstance(record, Record) and record.revision == 1 and not message.moved_on:
            # A note may take its person off the quiet list. The user is working down that list, so it stays.
            noted = isinstance(record, Note) and len(self.muse.notes.list(record.person_id, limit=2)) > 1
            self.dashboard.go_to(record, activate=message.from_form and not noted and self.screen is self.dashboard)
        if answer.page or answer.highlights or answer.offers:
            self._router.open_answer(message.request, answer, replace=message.from_palette)
        if said := "\n".join(filter(None, ("" if answer.offers else answer.say, answer.warning))):
            self.notify(said, severity="information" if answer.ok and not answer.warning else "warning")

    def _note_visit(self) -> bool:
        """Record each day on which the dashboard is used. True on the first after days away."""
        before, self._visit_day = self._visit_day, self.muse.clock.today()
        return before != self._visit_day and record_visit(self.muse)

    def _welcome_back(self) -> bool:
        """Open the catch-up, which lists the reminders that a toast would pile up. False if it would be in the way."""
        if self.dashboard.shows_welcome or self.recovery.typed:
            return False
        self.toasts.close_resolved(lambda _: False)
        self._router.open_screen("catch-up")
        return True

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, and those hold private notes."""
        from .crash import report_crash

        self._return_code = 1
        if self._exception is None:
            self.crash_report = report_crash(error, self.muse.home, self.recovery.typed, kept=self.recovery.keep())
            self._exception = error
            self._exception_event.set()  # pyright: ignore[reportUnknownMemberType]
        self.panic()
