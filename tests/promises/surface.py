"""Every public name, one a line. `make reference` adds new ones to surface.txt, and never takes one away."""

import shutil
import tempfile
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import muse.core
from docs.reference.python import PROMISED, attributes_of, fields_of, methods, signature_of
from muse.core import Clock, Companion, records
from muse.core.commands import run_line
from muse.core.commands.registry import all_commands
from muse.core.discovery import record_kinds
from muse.core.exchange.inbox_records import InboxFile
from muse.core.settings import Settings, list_settings
from muse.core.sync.results import RoundResult
from muse.core.tools import catalog
from muse.core.tools.call import call
from muse.core.tools.declaration import AREAS
from tests.conftest import NOW, ZONE

HERE = Path(__file__).parent
SURFACE = HERE / "surface.txt"
# Lines whose JSON is more than stored records. They run on the stored fixture.
LINES = (
    "panel", "status", "today", "history", "config", "doctor", "search bike", "undo", "backups", "wechat",
    "wechat brief Lin", "wechat report", "wechat upcoming", "mind", "mind recall bike", "agenda",
    "capture milk --dry-run",
)  # fmt: skip
CHAT = "25/10/2026, 21:07 - Lin: I got the job\n25/10/2026, 21:08 - Me: well done\n"


def open_copy(folder, scratch):
    shutil.copytree(folder, home := Path(scratch, "copy"))
    home.chmod(0o700)
    return Companion.open(home, clock=Clock(datetime.fromisoformat(NOW), ZoneInfo(ZONE)))


def commands():
    for command in all_commands():
        yield f"command {command.name}"
        yield from (f"command {command.name} alias {alias}" for alias in command.aliases)
        for argument in command.arguments:
            name = f"--{argument.flag}" if argument.flag else argument.placeholder
            yield from [f"command {command.name} {name}"] * bool(argument.flag)
            yield from (f"command {command.name} {name} {choice}" for choice in argument.choices)
    yield from (f"setting {setting.key}" for setting in list_settings(Settings()))


def tools():
    for tool in catalog.list_tools(AREAS):
        for action in tool.actions.values():
            name = f"tool {tool.name} {action.name if tool.selector else ''}".strip()
            yield name
            for argument in action.arguments:
                yield f"{name} {argument.name}"
                # An argument that turns required breaks a caller as surely as one that goes.
                yield from [f"{name} {argument.name} optional"] * (not argument.required)


def python():
    yield from (f"python muse.core.{name}" for name in muse.core.__all__)
    for name in records.__all__:
        yield from (f"python {name}.{field}" for field in attributes_of(getattr(records, name)))
    for owner in PROMISED:
        for name, method in methods(owner):
            yield f"python {owner}.{name}"
            for at, parameter in enumerate(signature_of(owner, name, method).parameters.values()):
                place = "" if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) else f" at {at}"
                yield f"python {owner}.{name} {parameter.name}{place}"


def keys(value):
    """The keys of a JSON object, or of an array's first one. Those of records further in are listed by their kind."""
    value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, dict) else ()


def json_fields():
    for kind in set(record_kinds()) - {InboxFile}:  # which no command shows
        yield from (f"json {kind.stored_as.table} {field}" for field in fields_of(kind))
    yield from (f"json of sync: {field}" for field in fields_of(RoundResult))
    with tempfile.TemporaryDirectory() as scratch:
        companion = open_copy(HERE / "format-1" / "home", scratch)
        (chat := Path(scratch, "chat.txt")).write_text(CHAT, "utf-8")
        export = HERE / "format-1" / "export.json"
        found = keys(companion.to_json(run_line(companion, f"wechat highlights {chat} --me Me").value))
        # Its other fields serve the dashboard, and may change.
        yield from (f"json of wechat highlights: {key}" for key in ("speaker", "at", "text", "likely") if key in found)
        for line in (*LINES, f"import {export} --dry-run"):
            value = companion.to_json(run_line(companion, line).value)
            yield from (f"json of {line.partition(' /')[0]}: {key}" for key in keys(value))
        for name, arguments in (
            ("mind_search", {"query": "bike"}),
            ("mind_wake", {}),
            ("mind_runtime", {"action": "trigger"}),
        ):
            answer = call(companion, name, arguments, remind=False)
            assert not answer.is_error, answer.text
            yield from (
                f"json of {name}: {key}" for key in [*answer.structured, *keys(answer.structured.get("results"))]
            )


def present():
    return {*commands(), *tools(), *python(), *json_fields()}


def promised():
    return set(SURFACE.read_text("utf-8").splitlines())


if __name__ == "__main__":
    SURFACE.write_text("".join(f"{name}\n" for name in sorted(promised() | present())), "utf-8")
