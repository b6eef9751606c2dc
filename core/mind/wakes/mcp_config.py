"""The MCP configuration that a run's agent is handed."""

import json
import os
import sys
from pathlib import Path

_PASSED_ON = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "TZ", "MUSE_NOW")


def build_mcp_config(home: Path | None, mind: str, run_id: str) -> str:
    """JSON that starts `muse mcp` for one run. Clients strip the environment, so the arguments say all of it.

    `home` is None for the platform's folders, which `--home` cannot name.
    """
    arguments = [
        "-P",
        "-m",
        "muse.cli",
        "mcp",
        *(("--home", str(home)) if home else ()),
        "--mind",
        mind,
        "--run",
        run_id,
    ]
    variables = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return json.dumps({"mcpServers": {"muse": {"command": sys.executable, "args": arguments, "env": variables}}})
