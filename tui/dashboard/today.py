"""Today on the dashboard: the top line, and the page that fills spare room."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.strip import Strip

from ...core.companion import Companion
from ...core.errors import StoreError
from ...core.overview.agenda import AgendaItem, find_next
from ...core.overview.today import NOTHING_TO_DO, Today, TodayPart, gather_today
from ...core.text.wording import long_day, short_day
from ...core.when.almanac import describe_lunar_day
from ..text import FAINT, MUTED, PRIMARY, TONES, line, spread
from ..widgets.line_widget import LineWidget, to_strip
from ..widgets.page_layout import page_lines

_MORE_CELLS = 6
_WIDE = 100
_NARROW = 72
_MOST_PARTS = 4
_LEAST_NEXT_CELLS = 24


def draw_today(muse: Companion, today: Today, width: int) -> tuple[str, Iterator[Content]]:
    """The title and the lines of Today, for a frame whose rows cannot be chosen."""
    from ...core.views.today import today_page

    return "Today", page_lines(today_page(muse, today, as_panel=True), width)


class TodayLine(LineWidget):
    """As many parts of Today as fit, and at the right the next thing due, or a slow command's progress."""

    @dataclass(eq=False, repr=False)
    class Picked(Message):
        """A part was clicked."""

        area: str

    def __init__(self, muse: Companion, on_reload: Callable[[Today], None]) -> None:
        super().__init__()
        self._muse, self._on_reload = muse, on_reload
        self._parts: Sequence[TodayPart] = ()
        self._next: AgendaItem | None = None
        self._status = ""
        self._click_areas: list[tuple[range, str]] = []

    def reload(self) -> None:
        """Ask what needs attention. The mind's part waits for the first frame, since its file can be large."""
        today = gather_today(self._muse, pulse=self.is_mounted)
        try:
            coming = find_next(self._muse)
        except StoreError:  # Today says so
            coming = None
        self._parts, self._next = today.parts, None if coming in today.planned[:1] else coming
        self.refresh()
        if self.is_mounted:
            self._on_reload(today)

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
        day, width = self._muse.clock.today(), self.size.width
        right = line(self._status, PRIMARY) or self._draw_next()
        name = Content.styled("Muse  " if width >= _WIDE or not right else "", f"bold {PRIMARY}")
        lunar = describe_lunar_day(day, self._muse.clock.country) if width >= _NARROW else ""
        text = Content.assemble(" ", name, (f"{long_day(day, day)} {lunar}".rstrip(), MUTED), "   ")
        if self._parts and not self._status:  # what is due now is cut after what is due next
            first = line(self._parts[0].text).cell_length + _MORE_CELLS
            right = right.truncate(max(_LEAST_NEXT_CELLS, width - 3 - text.cell_length - first), ellipsis=True)
        room = width - 1 - (right.cell_length + 2 if right else 0)
        self._click_areas = [(range(room, width), "agenda")] if right and not self._status else []
        for index, part in enumerate(self._parts):
            left_out = len(self._parts) - index
            words = Content.assemble((" · " if index else "", FAINT), line(part.text, TONES[part.tone]))
            free = room - text.cell_length - (_MORE_CELLS if left_out > 1 else 0)
            if index and (words.cell_length > free or (index >= _MOST_PARTS and left_out > 1)):
                count = f"+{left_out}" + " more" * (room - text.cell_length >= len(f" · +{left_out} more"))
                text += Content.assemble((" · ", FAINT), (count, MUTED))
                break
            words = words.truncate(max(1, free), ellipsis=True)
            self._click_areas.append((range(text.cell_length, text.cell_length + words.cell_length), part.area))
            text += words
        if not self._parts:
            text += Content.styled(NOTHING_TO_DO, MUTED)
        return to_strip(spread(text, right, width - 1), width, self.visual_style)

    def _draw_next(self) -> Content:
        item, today, width = self._next, self._muse.clock.today(), self.size.width
        if item is None or (width < _NARROW and self._parts):
            return Content()
        ahead = (item.day - today).days
        day = short_day(item.day, today) if ahead >= 7 else f"{item.day:%a}" if ahead else ""
        when = " ".join(filter(None, (day, f"{item.at:%H:%M}" if item.at and ahead < 7 else "")))
        text = Content.assemble(("next: ", FAINT), (when, MUTED), " ", line(item.title, MUTED))
        return text.truncate(max(width * 3 // 10, 2 * min(width, 80) // 5), ellipsis=True)
