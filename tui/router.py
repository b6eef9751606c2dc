"""Opens every screen, form and dialog. Each is imported when first asked for, to keep the launch quick."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from textual.app import App
from textual.screen import Screen

from ..core.commands import Answer, CommandRequest
from ..core.companion import Companion
from ..core.errors import MuseError
from ..core.people.records import Draft
from ..core.plans.records import LogEntry, Todo
from ..core.review.records import Proposal
from ..core.store import Record
from ..core.store.records import MIND
from .dashboard.screen import Dashboard
from .intents import AskToChoose, AskToConfirm
from .toasts import Toasts

S = TypeVar("S", bound=Screen[Any])

_MOST_ANSWERS = 3


class Router:
    """The only code that pushes screens. A screen asks for another by posting an intent, and closes itself."""

    def __init__(self, app: App[Any], muse: Companion, toasts: Toasts) -> None:
        self._app, self._muse, self._toasts = app, muse, toasts
        self._answers = WeakKeyDictionary[Screen[Any], str]()
        """The view of each screen that shows an answer or help."""
        self._held_answer: Callable[[], None] | None = None

    def open_screen(self, name: str) -> None:
        """Open `search`, `review`, `mind`, `catch-up` or `help`."""
        openers = {
            "search": self._open_search,
            "review": self._open_review,
            "mind": self._open_mind,
            "help": self._open_help,
            "catch-up": self._open_catch_up,
        }
        openers[name]()

    def open_palette(self, text: str, error: str = "") -> None:
        """Open the palette with `text` typed, and under it the error that the line has just met."""
        from .palette.screen import Palette

        self._open(lambda: Palette(self._muse, text, error))

    def open_form(self, name: str, about: Sequence[object]) -> None:
        """Open one of the catalog's forms."""
        from .forms.catalog import FORMS
        from .forms.form import Form

        self._open(lambda: Form(self._muse, FORMS[name](self._muse, *about), name, about))

    def reopen_palette(self, text: str) -> None:
        """Open the palette with a line from an earlier run."""
        from .palette.screen import Palette

        self._app.push_screen(Palette(self._muse, text.rstrip("\r\n"), restored=True))

    def reopen_form(self, name: str, about: Sequence[object], values: Mapping[str, str]) -> None:
        """Open a form with values from an earlier run, or raise if it can no longer be made."""
        from .forms.catalog import FORMS
        from .forms.form import Form

        form = Form(self._muse, FORMS[name](self._muse, *about), name, about)
        form.restore(values)
        self._app.push_screen(form)

    def open_answer(self, request: CommandRequest, answer: Answer, *, replace: bool) -> None:
        """Show a command's answer: in place of the answers on top, or else over them, as a chosen row's is.

        An answer that comes while the user is typing waits, since it would take the next keys as its own.
        """
        if "read" in request.arguments:
            self._revise_highlights(request, answer)
            return
        if any(getattr(screen, "takes_text", False) for screen in self._app.screen_stack):
            self._held_answer = partial(self.open_answer, request, answer, replace=replace)
            return
        while view := self._answers.get(self._app.screen):
            crowded = sum(screen in self._answers for screen in self._app.screen_stack) >= _MOST_ANSWERS
            if not (crowded or (replace and (view != "article" or answer.view == "article"))):
                break
            self._app.pop_screen()
        before = self._app.screen_stack
        lines = answer.highlights() if answer.highlights else ()
        # Lines that are the whole answer need no page under them.
        if answer.page and not (lines and lines is answer.value):
            self._open_view(request, answer)
        if self._app.screen not in before and answer.view != "review":
            self._answers[self._app.screen] = answer.view
        if lines:
            from .screens.highlights import HighlightsScreen

            self._open(lambda: HighlightsScreen(self._muse, lines))
        if answer.offers:
            from .screens.offers import OffersScreen

            self._open(lambda: OffersScreen(self._muse, request.arguments.get("words") or answer.say, answer.offers))

    def _revise_highlights(self, request: CommandRequest, answer: Answer) -> None:
        from .screens.highlights import HighlightsScreen

        for screen in self._app.screen_stack:
            if isinstance(screen, HighlightsScreen) and answer.highlights:
                screen.take_picks(request.arguments["read"], answer.highlights())

    def open_held_answer(self, _: object = None) -> None:
        """Show the answer that waited for a form or the palette, if that has closed."""
        held, self._held_answer = self._held_answer, None
        if held and self._app.screen_stack:
            held()

    def _open_view(self, request: CommandRequest, answer: Answer) -> None:
        match answer.view:
            case "article":
                from .screens.reader import Reader

                self._open(lambda: Reader(self._muse, str(cast(Record, answer.value).id)))
            case "checklist":
                self._open_checklist(str(request.arguments["id"]))
            case "greetings":
                from .screens.greetings import GreetingsScreen

                self._open(lambda: GreetingsScreen(self._muse, cast("list[Draft]", answer.value)))
            case "report":
                from .screens.report import ReportScreen

                self._open(lambda: ReportScreen(self._muse, answer))
            case "agenda":
                from .agenda.screen import AgendaScreen

                self._open(lambda: AgendaScreen(self._muse, **request.arguments))
            case "catch-up":
                self._open_catch_up()
            case "weekly":
                from .agenda.weekly import WeeklyScreen

                self._switch_to(WeeklyScreen)
            case "review":
                self._open_review()
            case _:
                from .screens.answer import build_answer_screen

                self._open(partial(build_answer_screen, self._muse, request, answer))

    def open_record_screen(self, record: Record) -> bool:
        """Show a mind's record, a pending proposal or a goal's to-do in its screen. False for any other record."""
        if record.stored_as.area == MIND:
            self._open_mind(record)
        elif isinstance(record, Proposal) and record.status == "pending":
            self._open_review(record)
        elif isinstance(record, Todo | LogEntry) and record.goal_id:
            self._open_checklist(record.goal_id, record.id)
        else:
            return False
        return True

    def open_theme_picker(self, then: Callable[[str | None], None]) -> None:
        """Preview the themes, and call `then` with the chosen one."""
        from .forms.theme_picker import ChooseTheme

        self._app.push_screen(ChooseTheme(self._app, self._app.available_themes), then)

    def confirm(self, intent: AskToConfirm) -> None:
        """Ask a yes-or-no question, unless one is open already."""
        from .forms.dialogs import Confirm

        def answered(yes: bool | None) -> None:
            if yes:
                intent.then()

        if not isinstance(self._app.screen, Confirm):
            self._app.push_screen(Confirm(intent.question), answered)

    def choose(self, intent: AskToChoose) -> None:
        """Ask for one of several answers."""
        from .forms.dialogs import Choose, Reply

        self._app.push_screen((Reply if intent.free_text else Choose)(intent.question, intent.choices), intent.then)

    def close_all(self) -> None:
        """Go back to the dashboard."""
        while len(self._app.screen_stack) > 1:
            self._app.pop_screen()

    def reload_all(self) -> None:
        """Have the open screens read the store again. One that cannot stays as it is."""
        for screen in self._app.screen_stack[1:]:
            with suppress(MuseError):
                getattr(screen, "reload", lambda: None)()

    def _open_checklist(self, goal: str, step_id: str = "") -> None:
        from .screens.checklist import ChecklistScreen

        self._open(lambda: ChecklistScreen(self._muse, self._muse.goals.get(goal), step_id))

    def _open_search(self) -> None:
        from .screens.search import SearchScreen

        self._switch_to(SearchScreen)

    def _open_catch_up(self) -> None:
        from .agenda.catch_up import CatchUpScreen

        self._switch_to(CatchUpScreen)

    def _open_review(self, proposal: Proposal | None = None) -> None:
        from .screens.review import ReviewScreen

        if (screen := self._switch_to(ReviewScreen)) and proposal:
            screen.reveal(proposal)

    def _open_mind(self, record: Record | None = None) -> None:
        from .mind.screen import MindScreen

        if (screen := self._switch_to(MindScreen)) and record:
            screen.reveal(record)

    def _open_help(self) -> None:
        from .key_help import list_dashboard_keys, list_overlay_keys
        from .screens.help import HelpScreen
        from .screens.overlay import Overlay

        top = self._app.screen
        if isinstance(top, Dashboard):
            sections = list_dashboard_keys(self._muse.settings, top.active, welcome=top.shows_welcome)
            self._open(lambda: HelpScreen(self._muse, sections))
        elif isinstance(top, Overlay):
            self._open(lambda: HelpScreen(self._muse, list_overlay_keys(top)))
        if self._app.screen is not top:
            self._answers[self._app.screen] = "help"

    def _switch_to(self, kind: Callable[[Companion], S]) -> S | None:
        """Open a screen of this class, or go back to the one that is open underneath."""
        screen = next((cast(S, each) for each in self._app.screen_stack if type(each) is kind), None)
        if screen is None:
            return self._open(partial(kind, self._muse))
        while self._app.screen is not screen:
            self._app.pop_screen()
        return screen

    def _open(self, build: Callable[[], S]) -> S | None:
        """Push the screen that `build` makes, or show why it cannot be made."""
        try:
            screen = build()
        except MuseError as error:
            self._app.notify(str(error), severity="error")
            return None
        self._toasts.close_answer()
        self._app.push_screen(screen)
        return screen
