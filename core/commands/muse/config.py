"""The `config` command."""

import msgspec

from ...companion import Companion
from ...settings import Setting, list_settings, qualify_key
from ...views.page import Page, Row, Rows, Span
from ..declaration import Answer, command, text, word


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


@command(
    "muse config",
    word("key", required=False, completes=("setting",)),
    text("value", required=False),
    example="muse config quiet_days 30",
)
def config(muse: Companion, key: str = "", value: str | None = None) -> Answer:
    """Show the settings, or change one. The value `default` takes a key out of the file."""
    if not key:
        settings = list_settings(muse.settings)
        return Answer(settings, page=lambda: Page("Settings", [settings_rows(settings)]))
    key = qualify_key(key)
    if value is not None:
        muse.configure(key, value)
    unset = Setting(key, None, None, "A key binding")
    setting = next((each for each in list_settings(muse.settings) if each.key == key), unset)
    return Answer(setting, f"{key} = {format_setting(setting.value)}")
