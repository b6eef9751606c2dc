"""Collects the text that the open screens have not saved, and offers an ended dashboard's text again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from textual.app import App

from ..core.companion import Companion
from .router import Router
from .unsaved import UnsavedFile, UnsavedText

_CRASHED = 1


class Recovery:
    """A screen takes part by having `typed`. With `unsaved` as well, it says how it is to be opened again."""

    def __init__(self, app: App[Any], muse: Companion, router: Router) -> None:
        self._app, self._muse, self._router = app, muse, router
        self._file = UnsavedFile(muse)
        self._reopened: Sequence[UnsavedText] = ()
        self._being_saved: UnsavedText | None = None

    @property
    def typed(self) -> str:
        """Text in an open form or palette that is not saved."""
        return "\n".join(filter(None, (getattr(screen, "typed", "") for screen in self._app.screen_stack)))

    def offer(self) -> None:
        """Open again what the last dashboard had not saved."""
        if texts := self._file.take_over():
            for unsaved in texts:
                self._reopen(unsaved)
            self._reopened = self._collect()
            self._app.notify("You had not saved this when Muse last ended.")

    def hold(self, unsaved: UnsavedText | None) -> None:
        """Keep the text of a screen that closes while its change is still being saved."""
        self._being_saved = unsaved

    def release(self, *, saved: bool) -> None:
        """Let go of that text, or open it again if the change failed."""
        unsaved, self._being_saved = self._being_saved, None
        if unsaved and not saved:
            self._reopen(unsaved)
        self.update()

    def update(self) -> None:
        """Bring the copy on disk up to date."""
        self._file.update(self._collect())

    def keep(self) -> bool:
        """Write the last copy, as Muse ends unasked. Say whether the next start will offer any text."""
        texts = self._collect()
        if self._app.return_code == _CRASHED and texts == self._reopened:
            # The reopened form may be the cause, and must not crash every start.
            texts = [UnsavedText(each.text, mind=each.mind) for each in texts]
        return self._file.close(texts)

    def discard(self) -> None:
        """Remove the copy, as the user quits."""
        self._file.close(())

    def _collect(self) -> Sequence[UnsavedText]:
        texts = [self._being_saved]
        for screen in self._app.screen_stack:
            if hasattr(type(screen), "unsaved"):
                texts.append(getattr(screen, "unsaved", None))
            elif typed := getattr(screen, "typed", ""):
                texts.append(UnsavedText(typed))
        return [each for each in texts if each]

    def _reopen(self, unsaved: UnsavedText) -> None:
        from ..core.commands.classify import has_slash

        # An id means another record in another mind, so that mind's form must not be opened in this one.
        same_mind = unsaved.mind in ("", self._muse.mind_name)
        if unsaved.form and same_mind:
            with suppress(Exception):  # its record has gone, or this version cannot make the form
                about = [each.resolve(self._muse) for each in unsaved.about]
                self._router.reopen_form(unsaved.form, about, unsaved.values)
                return
        needs_mind = not same_mind and has_slash(unsaved.text) and "--mind" not in unsaved.text
        self._router.reopen_palette(f"{unsaved.text} --mind {unsaved.mind}" if needs_mind else unsaved.text)
