"""The list of completions and offers under the palette's line."""

from rich.cells import cell_len
from textual.content import Content

from ..text import MUTED, STRONG, cell, line
from ..widgets.row_list import RowList
from .choice import Choice, Suggestions


class ChoiceList(RowList[Choice], can_focus=False):
    """The rows under the line. None is highlighted until the user steps onto one."""

    def __init__(self) -> None:
        super().__init__(self._draw_row, key=lambda choice: choice, click_chooses=True)
        self.highlighted = False
        self._label_cells = 0

    @property
    def shows_cursor(self) -> bool:
        """Whether Enter means a row."""
        return self.highlighted

    def show_suggestions(self, suggestions: Suggestions) -> None:
        """Show the choices."""
        self._label_cells = max((cell_len(each.label[:100]) for each in suggestions.choices if each.detail), default=0)
        self.highlighted = suggestions.selects_first and bool(suggestions.choices)
        self.show(suggestions.choices, keep_cursor=False)

    def step(self, by: int) -> None:
        """Move the highlight: onto the first row from the line, and back to the line from there."""
        if self.highlighted and self.index + by >= 0:
            self.action_move(by)
        else:
            self.highlighted = by > 0 and bool(self.items)
            self.move_to(0)
        self.refresh()

    def _draw_row(self, choice: Choice, width: int) -> Content:
        if not choice.detail:
            return line(choice.label)
        label = cell(choice.label, min(self._label_cells, width // 2), STRONG if choice.runs else "")
        return Content.assemble(label, "  ", line(choice.detail, "" if choice.runs else MUTED))
