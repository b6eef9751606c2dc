"""The top line: the day, and what needs the user."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.strip import Strip

from ...core.companion import Companion
from ...core.overview.today import NOTHING_TO_DO, TodayPart, gather_today
from ...core.text.wording import long_day
from ..text import FAINT, MUTED, PRIMARY, TONES, line, spread
from ..widgets.line_widget import LineWidget, to_strip

_MORE_CELLS = 6


class TodayLine(LineWidget):
    """As many parts of Today as fit, the most pressing first. A slow command's progress shows at the right."""

    @dataclass
    class Picked(Message):
        """A part was clicked."""

        area: str

    def __init__(self, muse: Companion) -> None:
        super().__init__()
        self._muse = muse
        self._parts: Sequence[TodayPart] = ()
        self._status = ""
        self._click_areas: list[tuple[range, str]] = []

    def reload(self) -> None:
        """Ask what needs attention. The mind's part waits for the first frame, since its file can be large."""
        self._parts = gather_today(self._muse, pulse=self.is_mounted).parts
        self.refresh()

    def on_mount(self) -> None:
        """Add the mind's part."""
        self.call_after_refresh(self.reload)

    def mentions(self, area: str) -> bool:
        """Whether something in `area` needs the user, even if the line has no room to say so."""
        return any(part.area == area for part in self._parts)

    def show_status(self, status: str) -> None:
        """Show what is being done in the background; nothing if `status` is empty."""
        self._status = status
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        """Say which part was clicked; anywhere else means all of Today."""
        self.post_message(self.Picked(next((area for cells, area in self._click_areas if event.x in cells), "")))

    def render_line(self, y: int) -> Strip:
        """The line, with a count of the parts that were left out."""
        day, work = self._muse.clock.today(), line(self._status, PRIMARY)
        room = self.size.width - 1 - (work.cell_length + 1 if work else 0)
        text = Content.assemble(" ", ("Muse", f"bold {PRIMARY}"), "  ", (long_day(day, day), MUTED), "   ")
        self._click_areas = []
        for index, part in enumerate(self._parts):
            left_out = len(self._parts) - index
            words = Content.assemble((" · " if index else "", FAINT), line(part.text, TONES[part.tone]))
            end = text.cell_length + words.cell_length
            if index and end > room - (_MORE_CELLS if left_out > 1 else 0):
                text += Content.assemble((" · ", FAINT), (f"+{left_out}", MUTED))
                break
            self._click_areas.append((range(text.cell_length, end), part.area))
            text += words
        if not self._parts:
            text += Content.styled(NOTHING_TO_DO, MUTED)
        return to_strip(spread(text, work, self.size.width - 1), self.size.width, self.visual_style)
