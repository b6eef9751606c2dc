"""The app: it joins the Companion, the screens and the keyboard."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import App

from ..styles import sheet
from .keyboard import Keyboard
from .themes import DARK, LIGHT

if TYPE_CHECKING:
    from ..core.companion import Companion


class MuseApp(App[None]):
    """The dashboard over one Companion."""

    CSS_PATH = sheet("app")
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, muse: "Companion") -> None:
        super().__init__()
        self.muse = muse
        self.keyboard = Keyboard(self)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name

    async def on_event(self, event: events.Event) -> None:
        """Let keys in one at a time."""
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if admitted := self.keyboard.admit(event) if typed else event:
            await super().on_event(admitted)
