"""The request, each way in which it fails, and consent for another machine."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from muse.core.assistant.client import StoppedError
from muse.core.assistant.consent import HostConsentError, is_on_this_machine
from muse.core.commands import run_line
from muse.core.errors import MuseError
from tests.model_server import HANG, completion, failure

FAILURES = {
    "refusal": (completion(None, refusal="I cannot\nhelp"), "The model refused: “I cannot help”"),
    "filter": (completion("", "content_filter"), "The model refused"),
    "cut off": (completion('{"message": "Hi Li', "length"), "cut off"),
    "prose": (completion("Sure! Here is a message."), "malformed"),
    "wrong type": ({"message": 3}, "malformed"),
    "extra field": ({"message": "Hi", "run": "/muse forget goal-1"}, "malformed"),
    "too long": ({"message": "x" * 601}, "malformed"),
    "ran on": ({"message": "x" * 600}, "cut off at 600"),
    "empty": ({"message": " \x1b"}, "wrote nothing"),
    "tool call": (completion(None, "tool_calls"), "malformed"),
    "web page": ((200, "<html>", {"Content-Type": "text/html"}), "not a whole chat completion"),
    "no choices": ((200, '{"choices": []}', {}), "not a whole chat completion"),
    "broken connection": ((200, '{"choices": [', {"Content-Length": 999}), "not a whole chat completion"),
    "huge": (completion("x" * 1_100_000), "over the limit of 1 MB"),
    "no json_schema": (failure(400, "This response_format type is unavailable"), "does not support json_schema"),
    "long prompt": (failure(400, "the request exceeds the context size"), "exceeds the context size"),
    "bad key": (failure(401, "bad key"), "MUSE_MODEL_KEY"),
    "unknown model": (failure(404, "model not found"), "model not found"),
    "rate limit": (failure(429, "slow down"), "Try again later"),
    "server fault": (failure(500, "out of memory"), "Try again later"),
    "redirect": ((307, "", {"Location": "/elsewhere"}), "307"),
}


@pytest.fixture(autouse=True)
def lin(muse):
    muse.people.add("Lin")


@pytest.mark.parametrize(("reply", "said"), FAILURES.values(), ids=FAILURES)
def test_a_failure_gives_one_line_and_the_rules_result_with_no_retry(muse, server, reply, said):
    opener = muse.drafts.opener("Lin")
    server.will_say(reply)
    answer = run_line(muse, "/wechat draft Lin --model")
    assert said in answer.warning and "\n" not in answer.warning
    assert (answer.value.text, answer.value.model, len(server.requests)) == (opener, "", 1)


def test_a_server_that_is_down_is_named(muse, server):
    server.shutdown()
    server.server_close()
    with pytest.raises(MuseError, match=r"127\.0\.0\.1 cannot be reached"):
        run_line(muse, "/ask --check")


def test_a_time_out_hangs_up(muse, server):
    run_line(muse, "/ask --check")  # the client's import must not use up the second
    muse.configure("model.seconds", "1")
    server.will_say(HANG)
    assert "did not answer in 1 s" in run_line(muse, "/wechat draft Lin --model").warning
    assert server.hung_up.wait(30)


def test_stopping_hangs_up_and_changes_nothing_while_other_writes_go_on(muse, server):
    server.will_say(HANG)
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run_line, muse, "/wechat draft Lin --model", stop=stop)
        while not (server.requests or running.done()):
            time.sleep(0.01)
        muse.goals.add("Not held up")
        stop.set()
        assert isinstance(running.exception(30), StoppedError)
    assert server.hung_up.wait(30) and not muse.drafts.list()


def test_the_request_has_a_strict_schema_no_tools_and_only_the_key_meant_for_it(muse, server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "other-account")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: other-account\nAuthorization: Bearer other-account")
    monkeypatch.setenv("MUSE_MODEL_KEY", "sk-mine")
    assert run_line(muse, "/ask --check").say == "tiny at 127.0.0.1 answers as asked."
    (request,), (headers,) = server.requests, server.headers
    form = request["response_format"]["json_schema"]
    assert request.keys() == {"stream", "model", "messages", "response_format", "max_completion_tokens"}
    assert form["strict"] and form["schema"]["type"] == "object" and not form["schema"]["additionalProperties"]
    assert headers["Authorization"] == "Bearer sk-mine" and "other-account" not in str(headers)
    server.will_say(failure(400, "no access for sk-mine"))
    assert "sk-mine" not in run_line(muse, "/wechat draft Lin --model").warning


def test_a_missing_extra_says_how_to_install_it(muse, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(MuseError, match=r"muse-companion\[model\]"):
        run_line(muse, "/ask --check")


@pytest.mark.parametrize("url", ["localhost:11434/v1", "http://localhost:11434", "http://[/v1"])
def test_an_unusable_address_is_refused(muse, url):
    with pytest.raises(MuseError, match="ends in /v1"):
        muse.configure("model.url", url)
    assert not muse.settings.model.url


def test_another_machine_is_used_only_once_its_host_is_agreed_to(muse, server, monkeypatch):
    # The stand-in is the proxy, so these names are never looked up.
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    muse.configure("model.url", "http://models.test/v1")
    for typed in ("/ask --check", "/ask who?", "/wechat draft Lin --model", "/ask --check --agree other.test"):
        with pytest.raises(HostConsentError, match=r"(?s)models\.test.*will see.*notes.*unencrypted") as asked:
            run_line(muse, typed)
    with pytest.raises(MuseError, match="Nothing was sent"):
        run_line(muse, f"/ask --check --agree “{asked.value.choices[0]}”")
    assert not server.headers and not muse.drafts.list()

    run_line(muse, "/ask --check --agree models.test")
    run_line(muse, "/ask --check")
    assert [each["Host"] for each in server.headers] == ["models.test"] * 2
    muse.configure("model.url", "http://other.test/v1")
    with pytest.raises(HostConsentError):
        run_line(muse, "/ask --check")


def test_only_loopback_counts_as_this_machine():
    assert all(map(is_on_this_machine, ("localhost", "127.0.0.1", "127.8.0.1", "::1")))
    assert not any(map(is_on_this_machine, ("192.0.2.1", "localhost.test", "127.0.0.1.test", "")))


def test_a_choice_in_a_schema_states_its_type(muse, server):
    run_line(muse, "/ask who owes me money?")
    run_line(muse, "/capture buy milk --model")
    plan, parts = (request["response_format"]["json_schema"]["schema"] for request in server.requests)
    choices = plan["properties"]["lists"]["items"], parts["$defs"]["_Part"]["properties"]["kind"]
    assert all(choice["enum"] and choice["type"] == "string" for choice in choices)
