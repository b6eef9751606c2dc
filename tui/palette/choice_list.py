"""The list of completions and offers under the palette's line."""

from rich.cells import cell_len
from textual.content import Content

from ..text import MUTED, STRONG, cell, line
from ..widgets.row_list import RowList
from .suggestions import Choice, Suggestions


class ChoiceList(RowList[Choice], can_focus=False):
    """The rows under the line. None is lit until the user steps onto one."""

    def __init__(self) -> None:
        super().__init__(self._row, key=lambda choice: choice, click_chooses=True)
        self.lit = False
        self._labels = 0

    @property
    def shows_cursor(self) -> bool:
        """Whether Enter means a row."""
        return self.lit

    def offer(self, outlook: Suggestions) -> None:
        """Show an outlook's choices."""
        self._labels = max((cell_len(each.label[:100]) for each in outlook.choices if each.detail), default=0)
        self.lit = outlook.leads and bool(outlook.choices)
        self.show(outlook.choices, keep_cursor=False)

    def step(self, by: int) -> None:
        """Move the light: onto the first row from the line, and back to the line from there."""
        if self.lit and self.index + by >= 0:
            self.action_move(by)
        else:
            self.lit = by > 0 and bool(self.items)
            self.move_to(0)
        self.refresh()

    def _row(self, choice: Choice, width: int) -> Content:
        if not choice.detail:
            return line(choice.label)
        label = cell(choice.label, min(self._labels, width // 2), STRONG if choice.runs else "")
        return Content.assemble(label, "  ", line(choice.detail, "" if choice.runs else MUTED))
