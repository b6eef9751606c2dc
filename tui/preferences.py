"""Makes the app follow its settings: the theme and the keys."""

from collections.abc import Collection
from typing import Any

from textual.app import App

from ..core.companion import Companion
from ..core.errors import MuseError
from ..core.settings import Settings
from .themes import DARK, LIGHT
from .toasts import Toasts


class Preferences:
    """What is wrong in the settings is said in a toast, and the rest still holds."""

    def __init__(self, app: App[Any], muse: Companion, toasts: Toasts) -> None:
        self._app, self._muse, self._toasts = app, muse, toasts
        app.register_theme(DARK)
        app.register_theme(LIGHT)
        # Textual starts dark too, so only the colours differ. Setting `theme` would parse every sheet twice.
        app.set_reactive(App.theme, DARK.name)
        app.stylesheet.set_variables(app.get_css_variables())
        self.wear_theme()

    def wear_theme(self) -> None:
        """Put on the theme that the settings name."""
        wanted = self._muse.settings.dashboard.theme
        self._app.theme = wanted if wanted in self._app.available_themes else DARK.name

    def follow(self) -> None:
        """Use the settings as they were last read."""
        settings = self._muse.settings
        self.wear_theme()
        self._app.set_keymap(settings.keys)
        if problems := _find_problems(settings, self._app.available_themes):
            self._toasts.warn("\n".join(problems), "Settings")

    def read_again(self) -> None:
        """The file has changed."""
        try:
            self._muse.reload_settings()
        except MuseError as error:
            self._toasts.warn(str(error), "Settings")
        else:
            self.follow()


def _find_problems(settings: Settings, themes: Collection[str]) -> list[str]:
    """What only the dashboard can know to be wrong in the settings."""
    problems: list[str] = []
    if settings.dashboard.theme not in themes:
        problems.append(f"There is no theme “{settings.dashboard.theme}”. Use one of: {', '.join(sorted(themes))}.")
    if settings.keys:
        from .keymap_check import find_keymap_problems

        problems += find_keymap_problems(settings.keys)
    return problems
