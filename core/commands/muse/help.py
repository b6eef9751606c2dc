"""The `help` command, and the shell's small programs."""

from ...companion import Companion
from ...text import fold
from ..declaring import Answer, Command, command, program, text, word
from ..parsing import command_of
from ..registry import DOORS, all_commands
from ..tokens import tokens_of_line

DEMO = program("muse demo", "Open the dashboard on a throw-away sample store.")
COMPLETIONS = program(
    "muse completions",
    "Print the script that completes commands, ids and names in your shell.",
    word("shell", choices=("bash", "zsh", "fish")),
    example='eval "$(muse completions bash)"',
)


def _listed(found: Command) -> dict[str, str]:
    return {"name": found.name, "usage": found.usage, "help": found.help}


@command("muse help", text("topic", required=False, completes=("help",)))
def show_help(muse: Companion, topic: str = "") -> Answer:
    """Show the manual: every command, one command, or the topics dates, settings and limits."""
    from .. import manual

    topic = fold(topic).lstrip("/")
    if topic in manual.TOPICS:
        page = manual.TOPICS[topic]()
        return Answer(page, page=lambda: page)
    if topic in ("", *DOORS):
        commands = [_listed(each) for each in all_commands() if each.name.startswith(topic)]
        return Answer(commands, page=lambda: manual.overview(topic))
    found, _ = command_of(tokens_of_line(topic), any_door=True)
    return Answer(_listed(found), page=lambda: manual.command_page(found))
