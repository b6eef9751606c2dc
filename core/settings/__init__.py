"""The user's `config.toml`: what may be in it, reading it and changing it."""

from .checks import find_telegram_problem
from .file import Setting, change_setting, list_settings, qualify_key, read_settings
from .sections import MindSection, MuseSection, NotifySection, Settings, SyncSection, TelegramSection, VoiceSection

__all__ = [
    "MindSection",
    "MuseSection",
    "NotifySection",
    "Setting",
    "Settings",
    "SyncSection",
    "TelegramSection",
    "VoiceSection",
    "change_setting",
    "find_telegram_problem",
    "list_settings",
    "qualify_key",
    "read_settings",
]
