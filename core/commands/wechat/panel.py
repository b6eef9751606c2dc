"""The /wechat panel."""

from ...companion import Companion
from ...text.strings import one_line
from ...text.wording import dot_join, format_count
from ...views.page import Row
from ...views.people import brief_command
from ..declaration import Answer, command
from ..muse import panel as muse_panel


@command("wechat", remote=True)
def wechat_panel(muse: Companion) -> Answer:
    """Show how many people are quiet, and the quickest things to look at."""
    people, notes = muse.people.list(suggestions=False), len(muse.notes)
    quiet = sum(person.quiet for person in people)
    rows = [
        *(Row([f"Brief: {one_line(person.name)}"], brief_command(person.id)) for person in people[:5]),
        Row(["Who has gone quiet"], "/wechat followups"),
        Row(["The last weeks"], "/wechat report"),
        Row(["Drafts not sent"], "/wechat drafts"),
    ]
    summary = dot_join(format_count(len(people), "person", "people"), format_count(notes, "note"), f"{quiet:,} quiet")
    return muse_panel.panel_answer("WeChat", summary, rows, people=len(people), notes=notes, quiet=quiet)
