"""One toast. Textual's own takes a Chinese sentence for one word, and blanks a character that lies over a seam."""

from collections.abc import Callable, Iterable, Sequence

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip

from .frame import FramedWidget
from .line_widget import to_strip


class _UnsplitStrip(Strip):
    """Textual cuts a line wherever any widget under it ends, even through a wide character. This one stays whole."""

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        return [Strip([], 0) if index else self for index, _ in enumerate(cuts)]

    def crop(self, start: int, end: int | None = None) -> Strip:
        return self


class Toast(FramedWidget):
    """Lines in a frame of one tone, at `place`, whose `y` counts up from the bottom of the screen."""

    def __init__(
        self, title: Content, lines: Sequence[Content], tone: str, place: Region, close: Callable[[], None]
    ) -> None:
        super().__init__()
        self._lines, self._close, self.highlight_tone = lines, close, tone
        self.set_frame(title, Content(), highlighted=True)
        self.styles.width, self.styles.height = place.size
        self.styles.offset = (place.x, -place.y)

    def on_click(self) -> None:
        """A click closes it."""
        self._close()

    def draw_lines(self, crop: Region) -> list[Strip]:
        """The framed lines, kept whole."""
        return [_UnsplitStrip(strip, strip.cell_length) for strip in super().draw_lines(crop)]

    def render_line(self, y: int) -> Strip:
        """One line of the text."""
        return to_strip(self._lines[y] if y < len(self._lines) else Content(), self.size.width, self.visual_style)
