"""The reference pages, and the functions that write them."""

from .commands import commands_page
from .keys import keys_page
from .python import python_page
from .settings import settings_page
from .tools import tools_page

PAGES = {
    "commands.md": commands_page,
    "keys.md": keys_page,
    "python.md": python_page,
    "settings.md": settings_page,
    "tools.md": tools_page,
}
