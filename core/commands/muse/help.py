"""The `help` command, and the shell's small programs."""

from ...companion import Companion
from ...text.strings import fold
from ..declaration import Answer, Command, command, program, text, word
from ..model_arguments import is_in_sight
from ..parser import split_command
from ..registry import COMMAND_GROUPS, all_commands
from ..tokens import tokenize_line

DEMO = program("muse demo", "Open the dashboard on a throw-away sample store.")
COMPLETIONS = program(
    "muse completions",
    "Print the script that completes commands, ids and names in your shell.",
    word("shell", choices=("bash", "zsh", "fish")),
    example='eval "$(muse completions bash)"',
)


def _command_to_json(found: Command) -> dict[str, str]:
    return {"name": found.name, "usage": found.usage, "help": found.help}


@command("muse help", text("topic", required=False, completes=("help",)), remote=True)
def show_help(muse: Companion, topic: str = "") -> Answer:
    """Show the manual: every command, one command, or the topics dates, settings and limits."""
    from .. import manual

    topic = fold(topic).lstrip("/")
    if topic in manual.TOPICS:
        page = manual.TOPICS[topic]()
        return Answer(page, page=lambda: page)
    if topic in ("", *COMMAND_GROUPS):
        named = (manual.rename_group(each, topic) for each in all_commands() if is_in_sight(muse, each))
        commands = [_command_to_json(each) for each in named if each.name.startswith(topic)]
        return Answer(commands, page=lambda: manual.index_page(muse, topic))
    found, _ = split_command(tokenize_line(topic), any_group=True)
    found = manual.rename_group(found, topic.split()[0])
    return Answer(_command_to_json(found), page=lambda: manual.command_page(muse, found))
