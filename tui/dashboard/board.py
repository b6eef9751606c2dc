"""The container that puts the panes and the detail where the floor plan says."""

from collections.abc import Callable

from textual.geometry import NULL_OFFSET, NULL_SPACING, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from .layout import LayoutState, compute_layout


class _BoardLayout(Layout):
    name = "floor"

    def __init__(self, wishes: Callable[[], LayoutState]) -> None:
        self._wishes = wishes

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        plan = compute_layout(size, self._wishes())
        return [
            WidgetPlacement(plan[child.id], NULL_OFFSET, NULL_SPACING, child) for child in children if child.id in plan
        ]


class Board(Widget):
    """One flat container in place of nested ones: fewer widgets to start, and one pass to lay out."""

    BLANK = True

    def __init__(self, wishes: Callable[[], LayoutState], *children: Widget) -> None:
        super().__init__(*children)
        self._wishes = wishes
        self._floor = _BoardLayout(wishes)

    @property
    def layout(self) -> Layout:
        """The floor plan."""
        return self._floor

    def rearrange(self) -> None:
        """Lay out again, if that would move anything."""
        self._clear_arrangement_cache()  # Textual would keep it, since neither the size nor the children changed
        placed = {child.id: child.region.translate(-self.region.offset) for child in self.children if child.region}
        if self.size and placed != compute_layout(self.size, self._wishes()):
            self.refresh(layout=True)
