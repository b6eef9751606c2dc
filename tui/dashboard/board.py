"""The container that puts the panes and the detail where `compute_layout` says."""

from collections.abc import Callable

from textual.geometry import NULL_OFFSET, NULL_SPACING, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from .layout import LayoutState, compute_layout


class _BoardLayout(Layout):
    name = "board"

    def __init__(self, get_state: Callable[[], LayoutState]) -> None:
        self._get_state = get_state

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        regions = compute_layout(size, self._get_state())
        return [
            WidgetPlacement(regions[child.id], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child.id in regions
        ]


class Board(Widget):
    """One flat container in place of nested ones: fewer widgets to start, and one pass to lay out."""

    BLANK = True

    def __init__(self, get_state: Callable[[], LayoutState], *children: Widget) -> None:
        super().__init__(*children)
        self._get_state = get_state
        self._board_layout = _BoardLayout(get_state)

    @property
    def layout(self) -> Layout:
        """The layout that places the panes."""
        return self._board_layout

    def rearrange(self) -> None:
        """Lay out again, if that would move anything."""
        self._clear_arrangement_cache()  # Textual would keep it, since neither the size nor the children changed
        placed = {child.id: child.region.translate(-self.region.offset) for child in self.children if child.region}
        if self.size and placed != compute_layout(self.size, self._get_state()):
            self.refresh(layout=True)
