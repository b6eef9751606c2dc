"""The `brief` command."""

from ...companion import Companion
from ...views.brief import brief_page
from ..declaration import Answer, command, option, text

NAME = text("name", completes=("name",))


@command(
    "wechat brief",
    NAME,
    option("notes", "N", number=True, help="In place of the brief_notes setting"),
    live=True,
    remote=True,
    example="muse wechat brief Ana",
)
def show_brief(muse: Companion, name: str, notes: int | None = None) -> Answer:
    """Show one person before you talk: the lasting facts, the last notes, gifts and a line worth saying.

    NAME is a name, an alias, a unique piece of one, or its pinyin or initials.
    """
    brief = muse.people.brief(name, notes)
    return Answer(brief, page=lambda: brief_page(muse, brief))
