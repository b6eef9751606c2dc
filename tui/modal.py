"""The base class of every screen over the dashboard: it closes once, and draws only what lies under it."""

from typing import Any, ClassVar, TypeVar

from textual.app import App, RenderResult
from textual.await_complete import AwaitComplete
from textual.renderables.background_screen import BackgroundScreen
from textual.renderables.blank import Blank
from textual.screen import ModalScreen

T = TypeVar("T")

# Drawing a screen through another recurses, and costs a whole frame each time.
_MOST_SEEN_THROUGH = 3


class Modal(ModalScreen[T]):
    """A modal screen that late messages cannot close twice."""

    app: App[Any]  # pyright: ignore[reportIncompatibleVariableOverride, reportIncompatibleMethodOverride]
    takes_text: ClassVar[bool] = False
    """Whether it is there to be typed in, so that no answer may open over it."""

    @property
    def typed(self) -> str:
        """The text that closing would lose. Quitting asks about it, and it outlives a crash."""
        return ""

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close with `result`. Textual would close whichever screen is on top, even if that is no longer this one."""
        return super().dismiss(result) if self.app.screen_stack[-1:] == [self] else AwaitComplete.nothing()

    def close_with_those_above(self) -> None:
        """Close, with any question that is open above."""
        while self in self.app.screen_stack:
            self.app.pop_screen()

    def render(self) -> RenderResult:  # pyright: ignore[reportIncompatibleMethodOverride]
        """The screen below, dimmed. Textual takes it from a shared list, which can make two screens draw each other."""
        stack, background = self.app.screen_stack, self.styles.background
        if background.a < 1 and self in stack[1:][-_MOST_SEEN_THROUGH:]:
            return BackgroundScreen(stack[stack.index(self) - 1], background)
        return Blank(background)
