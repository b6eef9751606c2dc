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
    """Show the everyday commands, one command, a topic such as people or dates, or `all`."""
    from .. import manual

    topic = fold(topic).lstrip("/")
    if topic in manual.TOPICS:
        page = manual.TOPICS[topic]()
        return Answer(page, page=lambda: page)
    if topic in manual.LISTING_TOPICS:
        commands = [_command_to_json(each) for each in manual.list_topic_commands(muse, topic)]
        return Answer(commands, page=lambda: manual.topic_page(muse, topic))
    if topic in ("", "all", *COMMAND_GROUPS):
        group = "" if topic == "all" else topic
        named = (manual.rename_group(each, group) for each in all_commands() if is_in_sight(muse, each))
        commands = [_command_to_json(each) for each in named if each.name.startswith(group)]
        if not topic:
            return Answer(commands, page=lambda: manual.overview_page(muse))
        return Answer(commands, page=lambda: manual.index_page(muse, group, everything=True))
    found, _ = split_command(tokenize_line(topic), any_group=True)
    found = manual.rename_group(found, topic.split()[0])
    return Answer(_command_to_json(found), page=lambda: manual.command_page(muse, found))
