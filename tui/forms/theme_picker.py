"""Choosing a theme, with each one previewed as the cursor reaches it."""

from collections.abc import Iterable
from typing import Any

from textual.app import App

from ..themes import DARK, LIGHT
from ..widgets.row_list import RowList
from .dialogs import Choose


class ChooseTheme(Choose):
    """The themes, Muse's own first. Cancelling leaves the caller to put the old one back."""

    def __init__(self, app: App[Any], themes: Iterable[str]) -> None:
        super().__init__(
            "Theme", sorted(themes, key=lambda name: (name not in (DARK.name, LIGHT.name), name)), app.theme
        )
        self._themed_app = app

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        """Preview the theme."""
        self._themed_app.theme = event.rows.current or self._themed_app.theme
