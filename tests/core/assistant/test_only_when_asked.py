"""No request is made unless the model is asked for, and nothing mentions it until one is set up."""

from contextlib import suppress

import grimp
import pytest

from muse.core.commands import parse_line, preview, run_line
from muse.core.commands.classify import is_plain_words
from muse.core.commands.completion import complete
from muse.core.commands.registry import all_commands
from muse.core.errors import MuseError
from muse.core.tools.call import call

ASKING = ("/ask who?", "/ask --check", "/wechat draft Lin --model", "/capture buy milk --model")


def test_with_a_model_set_up_nothing_but_asking_makes_a_request(muse, server, shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chat.txt").write_text(
        "Lin\n2026年11月09日 16:52\nI got the job\n\nSam\n2026年11月09日 16:53\nyay\n", "utf-8"
    )
    for typed in (
        *("wechat note Lin is moving", "wechat draft Lin", "wechat highlights chat.txt --me Sam", "search moving"),
        *("import chat.txt --me Sam", "capture call the vet tomorrow at 3", "mind remember tea", "mind recall tea"),
    ):
        run_line(muse, typed)
    for command in all_commands():
        if command.handler and not command.needs_model:
            with suppress(MuseError):
                run_line(muse, f"/{command.name}")
    for typed in ASKING:
        assert "model" in preview(muse, parse_line(typed))
    assert not call(muse, "mind_search", {"query": "ask the model"}).is_error
    shell("doctor", status=None)
    assert is_plain_words(muse, "ask Lin about #3")
    assert server.headers == []
    run_line(muse, "/ask --check")
    assert len(server.headers) == 1


def test_only_the_four_commands_import_the_assistant():
    graph = grimp.build_graph("muse.core", "muse.cli", "muse.server", "muse.tui", cache_dir=None)
    inside = graph.find_descendants("muse.core.assistant")
    importers = {each for module in inside for each in graph.find_modules_that_directly_import(module)} - inside
    assert {each.removeprefix("muse.core.commands.") for each in importers} == {
        "muse.ask", "muse.capture", "wechat.drafts", "wechat.highlights",
    }  # fmt: skip


def test_help_and_completion_mention_it_only_once_it_is_set_up(muse):
    def find_mentions():
        topics = ("", "capture", "wechat draft", "wechat highlights")
        shown = [str(run_line(muse, f"/help {topic}").page()) for topic in topics]
        shown += [str(complete(muse, typed)) for typed in ("/as", "/muse as", "/wechat draft Lin --", "/capture x --")]
        return ["your model" in text.lower() for text in shown]

    assert not any(find_mentions())
    muse.configure("model.url", "http://localhost:1/v1")
    assert all(find_mentions())


@pytest.mark.parametrize("typed", ASKING)
def test_asking_without_a_model_says_how_to_set_one_up(muse, typed):
    muse.people.add("Lin")
    with pytest.raises(MuseError, match=r"muse config model\.url"):
        run_line(muse, typed)
    assert len(muse.history()) == 1
