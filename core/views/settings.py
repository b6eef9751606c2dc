"""The rows of the settings."""

import msgspec

from ..settings import Setting
from .page import Page, Paragraph, Row, Rows, Span

_CONNECTIONS = ("server", "mind", "sync", "telegram", "voice", "inbox", "model")
_FOR_AGENTS = ("muse.feed_chars", "muse.remind_chars")


def format_setting(value: object) -> str:
    """A setting's value as it would stand in the file."""
    return "none" if value is None else value if isinstance(value, str) else msgspec.json.encode(value).decode()


def list_in_use(settings: list[Setting]) -> list[Setting]:
    """The everyday settings, and those of each connection that has one set."""
    changed = {_group_of(each) for each in settings if each.value != each.default}
    return [each for each in settings if _group_of(each) in changed or _group_of(each) not in _CONNECTIONS]


def _group_of(setting: Setting) -> str:
    return "server" if setting.key in _FOR_AGENTS else setting.key.partition(".")[0]


def settings_page(settings: list[Setting]) -> Page:
    """The settings in use, and the way to the others."""
    shown = list_in_use(settings)
    more = [Paragraph("`muse help settings` lists them all.", "dim")] if len(shown) < len(settings) else []
    return Page("Settings", [settings_rows(shown), *more])


def settings_rows(settings: list[Setting]) -> Rows:
    """A table of settings; choosing one starts the line that changes it."""
    rows = [
        Row(
            [
                each.key,
                Span(format_setting(each.value), "plain" if each.value == each.default else "accent"),
                Span(each.description, "dim"),
            ],
            prompt=f"/muse config {each.key} ",
        )
        for each in settings
    ]
    return Rows(rows, ("Key", "Value", "Meaning"))
