"""Applies the settings to the app: the theme and the keys."""

from collections.abc import Collection
from typing import Any

from textual.app import App

from ..core.companion import Companion
from ..core.errors import MuseError
from ..core.settings import Settings
from .themes import DARK, LIGHT
from .toasts import Toasts


class Preferences:
    """A wrong setting is named in a toast, and the others still apply."""

    def __init__(self, app: App[Any], muse: Companion, toasts: Toasts) -> None:
        self._app, self._muse, self._toasts = app, muse, toasts
        app.register_theme(DARK)
        app.register_theme(LIGHT)
        # Textual starts dark too, so only the colours differ. Setting `theme` would parse every sheet twice.
        app.set_reactive(App.theme, DARK.name)
        app.stylesheet.set_variables(app.get_css_variables())
        self.apply_theme()

    def apply_theme(self) -> None:
        """Use the theme that the settings name."""
        wanted = self._muse.settings.dashboard.theme
        self._app.theme = wanted if wanted in self._app.available_themes else DARK.name

    def apply(self) -> None:
        """Use the settings as they were last read."""
        settings = self._muse.settings
        self.apply_theme()
        self._app.set_keymap(settings.keys)
        if problems := _find_problems(settings, self._app.available_themes):
            self._toasts.warn("\n".join(problems), "Settings")

    def reload(self) -> None:
        """Read the settings file again, and apply it."""
        try:
            self._muse.reload_settings()
        except MuseError as error:
            self._toasts.warn(str(error), "Settings")
        else:
            self.apply()


def _find_problems(settings: Settings, themes: Collection[str]) -> list[str]:
    """The errors that only the dashboard can detect: an unknown theme, and wrong keys."""
    problems: list[str] = []
    if settings.dashboard.theme not in themes:
        problems.append(f"There is no theme “{settings.dashboard.theme}”. Use one of: {', '.join(sorted(themes))}.")
    if settings.keys:
        from .keymap_check import find_keymap_problems

        problems += find_keymap_problems(settings.keys)
    return problems
