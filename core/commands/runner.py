"""Running and rehearsing commands."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from .. import limits
from ..errors import MuseError, Remedy, UsageError
from ..text.wording import dot_join
from ..views.page import Page, Row, Rows
from .declaration import Answer, Command
from .parser import CommandRequest, parse_line
from .registry import find_command

if TYPE_CHECKING:
    from ..companion import Companion


def run_request(muse: "Companion", request: CommandRequest, **offered: Any) -> Answer:
    """Run a request. A front end may offer `stdin` (a binary stream) and `progress` (takes done and total)."""
    command, arguments = request.command, dict(request.arguments)
    if command.handler is None:
        raise UsageError(f"`{command.name}` runs in the shell, not here.")
    for argument in command.arguments:
        if argument.stdin and arguments.get(argument.name) == "-":
            arguments[argument.name] = _read_stdin(offered.get("stdin"))
    arguments |= {name: offered[name] for name in command.takes if name in offered}
    with muse.acting_as(muse.store.actor, mind=request.mind or None), muse.store.reading():
        answer = command.handler(muse, **arguments)
    return replace(answer, page=partial(_build_page, muse, answer.page, request.mind)) if answer.page else answer


def _build_page(muse: "Companion", build: Callable[[], Page], mind: str) -> Page:
    """A page is built later than its command ran, and its rows run later still: both keep the command's mind."""
    with muse.acting_as(muse.store.actor, mind=mind or None), muse.store.reading():
        page = build()
    if not mind:
        return page

    def in_mind(row: Row) -> Row:
        return replace(row, run=f"{row.run} --mind {mind}") if row.run and " --mind " not in row.run else row

    blocks = [
        replace(each, rows=list(map(in_mind, each.rows))) if isinstance(each, Rows) else each for each in page.blocks
    ]
    return replace(page, blocks=blocks)


def run_line(muse: "Companion", line: str, **offered: Any) -> Answer:
    """Run a palette line."""
    return run_request(muse, parse_line(line), **offered)


def run(muse: "Companion", name: str, /, **arguments: Any) -> Answer:
    """Run the command `name`, such as `muse goal`, with its handler's own arguments: for keys and forms."""
    return run_request(muse, CommandRequest(get_command(name), arguments))


def get_command(name: str) -> Command:
    """The command with this full name."""
    found = find_command(*name.split(" ", 1))
    if found is None:
        raise UsageError(f"There is no command `{name}`.", Remedy("muse help all", "lists them"))
    return found


def preview(muse: "Companion", request: CommandRequest) -> str:
    """What running `request` would do, with nothing changed. It is refused as the real run would be."""
    if request.asks_model:
        flags = (each.help for each in request.command.arguments if each.name == "model")
        return next(flags, request.command.summary) if muse.settings.model.url else "No model is set up."
    if not request.command.preview:
        return request.command.summary
    with muse.store.rehearsal():
        answer = run_request(muse, request)
    return dot_join(answer.preview or answer.say or request.command.summary, answer.warning)


def _read_stdin(stdin: Any) -> str:
    if stdin is None:
        raise MuseError("`-` reads standard input, which only the shell has. Type the text itself.")
    data: bytes = stdin.read(limits.ARTICLE_BYTES + 1)
    if len(data) > limits.ARTICLE_BYTES:
        raise MuseError(f"The input is over the limit of 1 MB ({limits.ARTICLE_BYTES:,} bytes). Shorten it.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MuseError("The input is not UTF-8 text. Convert it, as with `iconv -t utf-8`.") from None
