"""The base class of the screens over the dashboard: the keys that work anywhere, reloading and closing."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from ...core.companion import Companion
from ...styles import sheet
from ..bindings import bind, first_key
from ..intents import OpenPalette, OpenScreen, Run
from ..modal import Modal
from ..text import KEY, safe
from ..widgets.key_bar import KeyBar


class Overlay(Modal[None]):
    """A screen over the dashboard. It is modal, so that no key of a hidden pane acts."""

    CSS_PATH = sheet("screens")
    heading: ClassVar[str] = "Here"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("app.back", "escape", "back", "back", show=True),
        bind("app.palette", "/", "palette('/')", "command", help="type a command"),
        bind("app.capture", "ctrl+p", "palette('')", "capture", help="keep plain words"),
        bind("app.search", "ctrl+f", "open('search')", "search"),
        bind("app.review", "r", "open('review')", "review"),
        bind("app.mind", "m", "open('mind')", "mind"),
        bind("app.undo", "u", "run('muse undo')", "undo"),
        bind("app.redo", "ctrl+r", "run('muse redo')", "redo"),
        bind("app.help", "?", "help", "help", show=True),
        bind("app.quit", "q", "app.quit", "quit"),
    ]

    def __init__(self, muse: Companion, *, full_screen: bool = True) -> None:
        super().__init__(classes="full-screen" if full_screen else "")
        self.muse = muse
        self.keys = KeyBar("app.back", "app.help")
        self._close_when_on_top = False

    def reload(self) -> None:
        """Read the store again. The app calls it after any change."""

    def key_hint(self, id: str, description: str) -> Content:
        """A binding's live key and what it does, for an empty state."""
        return Content.assemble(safe(first_key(id, self.muse.settings.keys), KEY), " ", description)

    def action_back(self) -> None:
        """Close."""
        self.dismiss()

    def on_screen_resume(self) -> None:
        """Close now, if what it showed went while another screen covered it."""
        if self._close_when_on_top:
            self.close()

    def close(self) -> None:
        """Close because what it shows is gone: at once, or when it is next on top."""
        self._close_when_on_top = True
        self.dismiss()

    def action_palette(self, text: str) -> None:
        """Open the palette over this screen."""
        self.app.post_message(OpenPalette(text))

    def action_run(self, command: str) -> None:
        """Run a command that takes nothing."""
        self.app.post_message(Run(command))

    def action_open(self, name: str) -> None:
        """Ask for another full screen."""
        self.app.post_message(OpenScreen(name))

    def action_help(self) -> None:
        """Ask for help on the keys that work here."""
        self.action_open("help")
