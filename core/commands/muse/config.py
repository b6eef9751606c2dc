"""The `config` command."""

from ...companion import Companion
from ...settings import Setting, list_settings, qualify_key
from ...views.settings import format_setting, settings_page
from ..declaration import Answer, command, text, word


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
        return Answer(settings, page=lambda: settings_page(settings))
    key = qualify_key(key)
    if value is not None:
        muse.configure(key, value)
    unset = Setting(key, None, None, "A key binding")
    setting = next((each for each in list_settings(muse.settings) if each.key == key), unset)
    return Answer(setting, f"{key} = {format_setting(setting.value)}")
