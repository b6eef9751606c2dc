"""The four jobs from the dashboard against llama.cpp. So small a model shows the protocol, and nothing of quality."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from muse.core.assistant.client import ModelClient, ModelError, ModelReply
from muse.core.commands import run_line
from muse.core.errors import MuseError
from muse.tui.app import MuseApp
from tests.tui.driver import Driver

pytestmark = pytest.mark.llama
KEY = "test-key"


@pytest.fixture(scope="module")
def url():
    folder = Path(os.environ["LLAMA_DIR"])
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --api-key {KEY} --threads 1 --ctx-size 4096 --parallel 1 --temp 0"
    command = [folder / "llama/bin/llama-server", "--model", folder / "model.gguf", *flags.split()]
    with (folder / "server.log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            deadline = time.monotonic() + 120
            while not is_ready(port):
                assert server.poll() is None and time.monotonic() < deadline, f"see {log.name}"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_ready(port):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success


@pytest.fixture(autouse=True)
def set_up(muse, url, monkeypatch):
    monkeypatch.setenv("MUSE_MODEL_KEY", KEY)
    for key, value in (("url", url), ("name", "smollm2"), ("seconds", "600")):
        muse.configure(f"model.{key}", value)


def test_the_check_passes_and_a_wrong_key_is_named(muse, monkeypatch):
    assert "answers as asked" in run_line(muse, "/ask --check").say
    monkeypatch.setenv("MUSE_MODEL_KEY", "wrong")
    with pytest.raises(MuseError, match="refused the key"):
        run_line(muse, "/ask --check")


def test_a_prompt_over_the_context_and_a_reply_over_its_tokens_are_named(muse, monkeypatch):
    with pytest.raises(ModelError, match="context"):
        ModelClient(muse).fill(ModelReply, "Read this.", "word " * 5_000)
    monkeypatch.setattr("muse.core.assistant.client._MOST_TOKENS", 2)
    with pytest.raises(ModelError, match="cut off"):
        ModelClient(muse).check()


async def test_all_four_jobs_run_from_the_dashboard(muse, tmp_path, monkeypatch):
    # Muse's checks may well reject what this model says. Every reply must still fit its schema.
    filled, fill = [], ModelClient.fill

    def record(*arguments):
        filled.append(reply := fill(*arguments))
        print(reply)
        return reply

    monkeypatch.setattr(ModelClient, "fill", record)
    muse.notes.add("Lin", "is moving to Leeds")
    muse.gifts.add("Lin", "train ticket", kind="lent", amount=40)
    chat = tmp_path / "chat.txt"
    chat.write_text("Lin\n2026年11月09日 16:52\nI got the job\n\nSam\n2026年11月09日 16:53\nwell done\n", "utf-8")
    async with MuseApp(muse).run_test(size=(120, 40)) as pilot:
        ui = Driver(pilot)

        async def wait_for(condition):
            await ui.until(condition, seconds=600)
            print(ui.text, ui.toasts)

        await ui.settle()
        await ui.press("4", "ctrl+g", "enter")
        await wait_for(lambda: muse.drafts.list())
        assert muse.drafts.list()[0].model == "smollm2" or len(filled[0].message) == 600

        await ui.type("!who owes me money?\n")
        await wait_for("lent to Lin")

        await ui.press("escape", "ctrl+p")
        await ui.type("call the vet tomorrow at 3pm and buy milk")
        await ui.press("ctrl+g")
        await wait_for("Tick what to keep")

        await ui.press("escape")
        await ui.type(f"/wechat highlights {chat} --me Sam\n")
        await ui.until("ask the model")
        await ui.press("ctrl+g")
        await ui.until("Asking the model")
        await wait_for("Tick what is worth keeping")
    assert [type(each).__name__ for each in filled] == ["_Written", "_Plan", "_Answered", "_Parts", "_Picks"]
