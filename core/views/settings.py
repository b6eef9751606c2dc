"""The rows of the settings."""

import msgspec

from ..settings import Setting
from .page import Row, Rows, Span


def format_setting(value: object) -> str:
    """A setting's value as it would stand in the file."""
    return "none" if value is None else value if isinstance(value, str) else msgspec.json.encode(value).decode()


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
