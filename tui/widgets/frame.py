"""The border of a pane, drawn with its lines. Textual's own border costs more than the line inside it."""

from typing import Any, Self

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style

from .line_widget import LineWidget, to_strip

_INACTIVE_BORDER = "$border-blurred"


class FramedWidget(LineWidget):
    """A round border in the widget's padding, with words at its top left and bottom right."""

    highlighted = False
    highlight_tone = "$primary"
    _above = _below = Content()
    _strips: dict[int, Strip] | None = None
    _strips_size = Size(0, 0)

    def set_frame(self, above: Content, below: Content, *, highlighted: bool) -> None:
        """Change the words in the border, and whether it stands out."""
        before = self._above, self._below, self.highlighted
        self._above, self._below, self.highlighted = above, below, highlighted
        if highlighted != before[2] or not below.is_same(before[1]):
            self.refresh()
        elif not above.is_same(before[0]):
            self.refresh(Region(0, -1, self.size.width, 1))

    def refresh(self, *regions: Region, **how: Any) -> Self:
        """Draw these lines again, or all. Whole lines go out as they are, where parts would be cut and measured."""
        regions = tuple(Region(-self.gutter.left, each.y, self.outer_size.width, each.height) for each in regions)
        if self._strips and regions:
            for y in (y for region in regions for y in region.line_range):
                self._strips.pop(y + 1, None)
        else:
            self._strips = None
        return super().refresh(*regions, **how)

    def notify_style_update(self) -> None:
        """Another theme means other colours."""
        self._strips = None
        super().notify_style_update()

    def draw_lines(self, crop: Region) -> list[Strip]:
        """The lines with their border, each kept until it is refreshed."""
        width, height = size = self.outer_size
        if self._strips is None or size != self._strips_size:
            self._strips, self._strips_size = {}, size
        style, strips = self.visual_style, self._strips
        edge, inset = (style + Style.parse(self._tone)).rich_style, self.styles.padding.left - 1
        left, right = Segment("│" + " " * inset, edge), Segment(" " * inset + "│", edge)
        # Only NO_COLOR's filter has work to do here.
        filters = self.get_line_filters() if self.app.no_color else ()
        for y in crop.line_range:
            if y not in strips:
                if 0 < y < height - 1:
                    strips[y] = Strip([left, *self.render_line(y - 1), right], width)
                else:
                    strips[y] = to_strip(self._draw_border_line(y, width, height), width, style)
                for each in filters:
                    strips[y] = strips[y].apply_filter(each, self.background_colors[1])
        return [strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    @property
    def _tone(self) -> str:
        return self.highlight_tone if self.highlighted else _INACTIVE_BORDER

    def _draw_border_line(self, y: int, width: int, height: int) -> Content:
        tone, words = self._tone, self._below if y else self._above
        words = words.truncate(max(1, width - 6), ellipsis=True).pad(1, 1) if words else words
        rest = "─" * max(0, width - 3 - words.cell_length)
        if y:
            return Content.assemble((f"╰{rest}", tone), words, ("─╯", tone))
        start, end = "╭╮" if height > 1 else "──"
        return Content.assemble((f"{start}─", tone), words, (rest + end, tone))
