"""The top line of a full screen: its name, and the parts that it can show."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.strip import Strip

from ..text import ACCENT, FAINT, MUTED, PRIMARY, line
from .line_widget import LineWidget, to_strip

CHOSEN = f"bold underline {PRIMARY}"
_GAP = 2


class TabBar(LineWidget):
    """Names with their counts. The chosen one is underlined, so that it shows without colour."""

    @dataclass
    class Chosen(Message):
        """A name was clicked."""

        index: int

    def __init__(self, title: str, *, numbered: bool = False) -> None:
        super().__init__(classes="top")
        self.title = title
        self._numbered = numbered
        self._tabs: Sequence[tuple[str, int | None]] = ()
        self._chosen = 0
        self._hidden: Collection[int] = ()
        self._click_areas: dict[int, range] = {}

    def show(self, tabs: Sequence[tuple[str, int | None]], chosen: int, hidden: Collection[int] = ()) -> None:
        """Show each name with its count, if it has one. Those at `hidden` are left out; the rest keep their numbers."""
        self._tabs, self._chosen, self._hidden = tabs, chosen, hidden
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        """Choose the name under the pointer."""
        offset = event.get_content_offset(self)
        for index, columns in self._click_areas.items():
            if offset is not None and offset.x in columns:
                self.post_message(self.Chosen(index))

    def render_line(self, y: int) -> Strip:
        """Where room is short the numbers go first, then the title, then the names before the chosen one."""
        width, title = self.size.width, line(self.title, f"bold {PRIMARY}").pad_right(_GAP + 1)
        plain = self._labels(numbered=False)
        ways = ((title, self._labels(numbered=self._numbered)), (title, plain), (Content(), plain))
        text, labels = next((each for each in ways if each[0].cell_length + _total_width(each[1]) <= width), ways[-1])
        first = next(
            (n for n in range(self._chosen) if _total_width(labels[n : self._chosen + 2]) < width), self._chosen
        )
        self._click_areas = {}
        for index, label in enumerate(labels[first:], first):
            if not label:
                continue
            self._click_areas[index] = range(text.cell_length, text.cell_length + label.cell_length)
            text = text + label.pad_right(_GAP)
        return to_strip(text.rstrip(), width, self.visual_style)

    def _labels(self, *, numbered: bool) -> list[Content]:
        # Where digits choose a name, a bare count would look like its key.
        counted = " ({:,})" if numbered else "({:,})" if self._numbered else " {:,}"
        return [
            Content.assemble(
                (f"{index + 1} " * numbered, FAINT),
                line(name, CHOSEN if index == self._chosen else MUTED),
                (counted.format(count) if count else "", ACCENT),
            )
            if index not in self._hidden
            else Content()
            for index, (name, count) in enumerate(self._tabs)
        ]


def _total_width(labels: Sequence[Content]) -> int:
    return sum(label.cell_length + _GAP for label in labels if label) - _GAP
