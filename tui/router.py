"""Builds the screens that open over the dashboard. Each is imported when first asked for, to keep the launch quick."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from textual.screen import Screen

from ..core.commands import Answer, CommandRequest
from ..core.companion import Companion
from ..core.errors import MuseError
from .panes.pane import AnyPane

Builder = Callable[[], Screen[Any] | None]


def palette(muse: Companion, text: str, error: str = "") -> Screen[Any]:
    """The palette, with `text` typed."""
    from .palette.screen import Palette

    return Palette(muse, text, error)


def screen_named(muse: Companion, name: str) -> Screen[Any]:
    """Search, review or the mind."""
    if name == "search":
        from .screens.search import SearchScreen

        return SearchScreen(muse)
    if name == "review":
        from .screens.review import ReviewScreen

        return ReviewScreen(muse)
    from .mind.screen import MindScreen

    return MindScreen(muse)


def screen_for(muse: Companion, request: CommandRequest, answer: Answer) -> Screen[Any] | None:
    """The screen that shows a command's answer, if it needs one."""
    from .screens import answer as answers

    return answers.screen_for(muse, answers.kept_fresh(muse, request, answer))


def help_screen(muse: Companion, active: AnyPane) -> Screen[Any]:
    """Help, starting with the keys of the pane in hand."""
    from .key_help import key_sections
    from .screens.help import HelpScreen

    return HelpScreen(muse, key_sections(muse.settings.keys, active))


def form(muse: Companion, name: str, about: Sequence[object]) -> Screen[Any]:
    """One of the catalog's forms."""
    from .forms.catalog import FORMS
    from .forms.form import Form

    return Form(muse, FORMS[name](muse, *about))


def reload(screen: Screen[Any]) -> None:
    """Let a screen that follows the store read it again. What it shows may be gone; it then stays as it is."""
    with suppress(MuseError):
        getattr(screen, "reload", lambda: None)()
