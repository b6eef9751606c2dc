"""Real servers in processes of their own, and the SDK's client for each transport."""

import os
import re
import subprocess
from contextlib import asynccontextmanager, contextmanager

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.conftest import MUSE

TOKEN = "a token for tests".replace(" ", "-")


@contextmanager
def serving(*argv, **env):
    """Run `muse serve` on a free port, and give its address without the path."""
    command = [MUSE, "serve", "--port", "0", *argv]
    with subprocess.Popen(command, env=os.environ | env, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = process.stderr.readline()
            assert "Serving" in said, said
            yield re.search(r"http://[^/]+", said)[0]
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


def over_stdio(*argv, mode="auto"):
    return Client(StdioServerParameters(command=MUSE, args=["mcp", *argv], env=dict(os.environ)), mode=mode)


@asynccontextmanager
async def over_http(url, token=TOKEN, mode="auto", **headers):
    headers = {"Authorization": f"Bearer {token}"} | {name.replace("_", "-"): each for name, each in headers.items()}
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
        Client(streamable_http_client(f"{url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def ask(client, tool, /, **arguments):
    """The structured content of a call that must succeed."""
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.structured_content


async def manage(client, name, /, **data):
    return await ask(client, "muse_manage", action=name, data=data)
