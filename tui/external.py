"""The programs outside Muse that the dashboard hands things to: the editor, the clipboard and the browser."""

import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textual.app import App

from ..core.errors import MuseError
from ..core.platform import find_program, split_command


def edit_text(text: str) -> str:
    """`text` after the user has had it in `$VISUAL` or `$EDITOR`. The terminal must be free."""
    import subprocess
    import tempfile

    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not editor:
        raise MuseError("No editor is named. Set VISUAL or EDITOR, for example to nano, and open Muse again.")
    try:
        # A folder of its own, so that the editor's swap and backup files are private too, and go with it.
        with tempfile.TemporaryDirectory(prefix="muse-") as folder:
            path = Path(folder, "text.md")
            path.touch(0o600)
            path.write_text(text, "utf-8")
            program, *arguments = [editor] if find_program(editor) else split_command(editor)
            if status := subprocess.call([find_program(program) or program, *arguments, str(path)]):
                raise MuseError(f"The editor ended with status {status}, so the text is as it was.")
            return path.read_text("utf-8-sig", "replace").removesuffix("\n")
    except (OSError, ValueError) as error:
        raise MuseError(f"Cannot run the editor “{editor}”: {error}. Correct VISUAL or EDITOR.") from None


def copy_text(text: str) -> bool:
    """Put `text` on the system's clipboard, and say whether it has one."""
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True


def browse(url: str) -> bool:
    """Open `url` in the desktop's browser, and say whether there is one."""
    import webbrowser

    # Without a desktop the standard library would start a text browser inside the dashboard's own terminal.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return False
    try:
        return webbrowser.open(url)
    except (webbrowser.Error, OSError):
        return False


@dataclass(frozen=True)
class ExternalPrograms:
    """The editor, the clipboard and the browser, as one value that a test can replace."""

    edit: Callable[[str], str] = edit_text
    copy: Callable[[str], bool] = copy_text
    browse: Callable[[str], bool] = browse

    def edit_suspending(self, app: App[Any], text: str) -> str | MuseError:
        """Give the terminal to the editor. An error is returned, since Textual would not resume if it were raised."""
        with nullcontext() if app.is_headless else app.suspend():
            try:
                return self.edit(text)
            except MuseError as error:
                return error
            except KeyboardInterrupt:
                return MuseError("The editor was interrupted, so the text is as it was.")
