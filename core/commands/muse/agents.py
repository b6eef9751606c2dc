"""The shell's programs for agents."""

from ..declaration import option, program, switch, text, word

_TOOLS = option("tools", "SET", choices=("all", "everyday", "brain"), help="Which tools to offer; `all` unless given")
_RUN = option("run", "ID", help="The run of `mind run` that the calls belong to, and count against")

CALL = program(
    "muse call",
    "Make one tool call, as an agent would.\nJSON is its arguments; `-` reads them from standard input. "
    "Alone, it lists the tools.",
    word("tool", required=False),
    text("arguments", "JSON", required=False),
    _TOOLS,
    _RUN,
    example="""muse call wechat_note '{"contact": "Lin", "text": "moving in March"}'""",
)
MCP = program("muse mcp", "Serve the tools over MCP on standard input and output.", _TOOLS, _RUN)
SERVE = program(
    "muse serve",
    "Serve the tools over MCP on HTTP, at /mcp.\nEvery request needs the bearer token that `muse token` prints.",
    option("host", "H", help="The address to listen on; 127.0.0.1 unless given"),
    option("port", "N", number=True, help="The port; 8765 unless given, and 0 takes a free one"),
    _TOOLS,
)
TOKEN = program(
    "muse token",
    "Print the bearer token of `muse serve`.\nWith `--mind NAME`, a token that opens only that mind.",
    switch("new", help="Replace it, so that the old one stops working"),
)
