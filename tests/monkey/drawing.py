"""Cheaper drawing for most runs. Putting frames together is a third of a step's time, and is all Textual's work."""

from contextlib import nullcontext
from unittest.mock import patch

from textual.screen import Screen


def skip_compositing(skips):
    """While this is in force no frame is put together. `draw_widgets` still runs Muse's own drawing code."""
    return patch.object(Screen, "_compositor_refresh", _forget_changes) if skips else nullcontext()


def draw_widgets(app):
    """Draw each visible widget of the top screen. Those that have not changed come from Textual's cache."""
    screen = app.screen
    for widget, (region, _) in screen._compositor.visible_widgets.items():
        if widget is not screen and not widget.is_container:
            widget.render_lines(region.reset_offset)


def _forget_changes(screen):
    screen._dirty_widgets.clear()
    screen._compositor._dirty_regions.clear()
