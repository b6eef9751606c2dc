"""The /wechat panel."""

from ...companion import Companion
from ...pages import Row
from ...phrases import dotted
from ...text import counted, one_line
from ..declaring import Answer, command
from ..muse import panel as door
from .quiet import brief_line


@command("wechat")
def wechat_panel(muse: Companion) -> Answer:
    """Show how many people are quiet, and the quickest things to look at."""
    people, notes = muse.people.list(suggestions=False), len(muse.notes)
    quiet = sum(person.quiet for person in people)
    rows = [
        *(Row([f"Brief: {one_line(person.name)}"], brief_line(person.id)) for person in people[:5]),
        Row(["Who has gone quiet"], "/wechat followups"),
        Row(["The last weeks"], "/wechat report"),
        Row(["Drafts not sent"], "/wechat drafts"),
    ]
    summary = dotted(counted(len(people), "person", "people"), counted(notes, "note"), f"{quiet:,} quiet")
    return door.panel("WeChat", summary, rows, people=len(people), notes=notes, quiet=quiet)
