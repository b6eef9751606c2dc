"""The base class of widgets that draw line by line."""

from typing import Any, Self

from rich.segment import Segment
from textual.app import App
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget


def to_strip(content: Content, width: int, style: Style) -> Strip:
    """`content` over `style`, cut or padded to `width` cells."""
    if content.cell_length > width:
        content = content.truncate(width, ellipsis=True)
    segments = _segment_flat_spans(content, style)
    if segments is None:
        segments = [Segment(text, part.rich_style) for text, part in content.render(style, end="") if text]
    if spare := width - content.cell_length:
        segments.append(Segment(" " * spare, style.rich_style))
    return Strip(segments, width)


def _segment_flat_spans(content: Content, style: Style) -> list[Segment] | None:
    """The quick way, for the usual line whose spans do not overlap; None for any other."""
    text, at, plain = content.plain, 0, style.rich_style
    segments: list[Segment] = []
    for start, end, tone in content.spans:
        if start < at:
            return None
        if start > at:
            segments.append(Segment(text[at:start], plain))
        if part := text[start:end]:
            segments.append(Segment(part, (style + (Style.parse(tone) if isinstance(tone, str) else tone)).rich_style))
        at = end
    return [*segments, Segment(text[at:], plain)] if at < len(text) else segments


class LineWidget(Widget):
    """Caches what it drew until it is refreshed. Textual asks every widget on the screen again for each frame."""

    app: App[Any]  # pyright: ignore[reportIncompatibleVariableOverride, reportIncompatibleMethodOverride]
    ALLOW_SELECT = False
    _cached: tuple[Region, list[Strip]] | None = None

    def refresh(self, *regions: Region, **how: Any) -> Self:
        """Draw again."""
        self._cached = None
        return super().refresh(*regions, **how)

    def notify_style_update(self) -> None:
        """Another theme means other colours."""
        self._cached = None
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The same lines as last time, unless something has changed."""
        if self._cached is None or self._cached[0] != crop:
            self._cached = crop, self.draw_lines(crop)
        return self._cached[1]

    def draw_lines(self, crop: Region) -> list[Strip]:
        """Draw the lines anew."""
        return super().render_lines(crop)
