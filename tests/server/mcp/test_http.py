import socket
import stat

import httpx
import pytest

from muse.server.mcp.middleware import AllowedHosts, RateLimiter
from muse.server.mcp.tokens import Bearer
from tests.server.mcp.clients import ask, over_http, serving

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def post(url, token, path="/mcp", headers=(), **body):
    sent = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json", **dict(headers)}
    sent |= {"Authorization": f"Bearer {token}"} if token else {}
    # There is no TLS here, and loading the certificates would cost more than the request.
    return httpx.post(url + path, headers=sent, trust_env=False, verify=False, timeout=60, **(body or {"json": PING}))


def test_the_gate_refuses_all_but_a_proper_request(muse, home, shell):
    muse.goals.add("Private")
    muse.configure("calls_per_minute", "12")
    with serving() as url:
        token = (home / "token").read_text().strip()
        assert url.startswith("http://127.0.0.1:") and stat.S_IMODE((home / "token").stat().st_mode) == 0o600
        assert httpx.get(f"{url}/health", trust_env=False).json() == {"status": "ok"}
        assert post(url, token, headers={"Origin": "http://localhost:3000"}).status_code == 200
        for path in ("/mcp", "/runtime/trigger"):
            assert [post(url, wrong, path).status_code for wrong in ("", "wrong", token[:-1])] == [401] * 3
            assert post(url, token, path, {"Host": "elsewhere.example"}).status_code == 421
            assert post(url, token, path, {"Origin": "https://elsewhere.example"}).status_code == 403
            assert post(url, token, path, content=b" " * 1_000_001).status_code == 413
            assert post(url, token, path, content=iter([b" " * 600_000] * 2)).status_code == 413
            assert post(url, token, path, content=b"[" * 5000).status_code == 400
        answers = [post(url, token) for _ in range(6)]
        assert [each.status_code for each in answers] == [200] * 5 + [429]
        assert 0 < int(answers[-1].headers["Retry-After"]) <= 60
        shell("token", "--new")
        assert post(url, token).status_code == 401
        assert "--port" in shell("serve", "--port", url.rpartition(":")[2], status=1).stderr


def test_a_client_that_hangs_up_in_mid_body_leaves_no_traceback():
    with serving(MUSE_TOKEN="owner") as url:  # which reads what the server printed
        for path in ("/runtime/trigger", "/mcp"):
            head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer owner\r\nContent-Length: 40\r\n"
            types = "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"
            with socket.create_connection(("127.0.0.1", httpx.URL(url).port)) as client:
                client.sendall(f"{head}{types}\r\n{{".encode())
                assert post(url, "owner").status_code == 200
            assert post(url, "owner").status_code == 200


async def test_a_header_chooses_the_mind_and_a_tied_token_opens_only_its_own(muse, shell):
    muse.configure("tenants", "scribe")
    muse.reminders.add("Not for a scheduler")
    tied = shell("token", "--mind", "scribe").stdout.strip()
    with serving(MUSE_TOKEN="owner") as url:
        triggered = post(url, tied, "/runtime/trigger", json={"wake_kind": "duty"})
        assert "should_run" in triggered.json() and len(muse.reminders.unsaid()) == 1
        assert post(url, tied, "/runtime/trigger", json={"wake_kind": "nap"}).status_code == 400
        async with over_http(url, "owner", X_Brain_Tenant="scribe") as client:
            await ask(client, "mind_observe", content="The ink is low")
        for token, count in ((tied, 1), ("owner", 0)):
            async with over_http(url, token) as client:
                assert len((await ask(client, "mind_query"))["results"]) == count
        assert post(url, tied, headers={"X-Brain-Tenant": "companion"}).status_code == 403
        assert post(url, "owner", headers={"X-Brain-Tenant": "unlisted"}).status_code == 403


async def test_a_triggered_run_is_held_to_its_limits(muse, home, shell):
    muse.configure("tenants", "scribe")
    tied = shell("token", "--mind", "scribe").stdout.strip()
    for mind in ("companion", "scribe"):
        muse.mind(mind).run_log.set_policy(max_tool_calls_per_run=2, max_parallel_delegations=0)

    async def refusals(client, count):
        return [(await client.call_tool("mind_query", {})).is_error for _ in range(count)]

    with serving(MUSE_TOKEN="owner") as url:
        run, _ = (post(url, each, "/runtime/trigger", json={"wake_kind": "impulse"}).json() for each in ("owner", tied))
        async with over_http(url, "owner", X_Muse_Run=run["run_id"]) as agent, over_http(url, "owner") as user:
            handed = await agent.call_tool(
                "mind_task", {"action": "create", "title": "Ink", "assigned_tenant": "scribe"}
            )
            assert handed.is_error and "0 delegated tasks" in handed.content[0].text
            assert (await refusals(agent, 2), await refusals(user, 3)) == ([False, True], [False] * 3)
            await ask(agent, "mind_runtime", action="log_run", run_id=run["run_id"], status="succeeded")
            assert "under way" in (await agent.call_tool("mind_query", {})).content[0].text
        async with over_http(url, tied) as agent:
            assert await refusals(agent, 3) == [False, False, True]
            await ask(agent, "mind_runtime", action="log_run", status="succeeded")
            assert await refusals(agent, 1) == [False]
    assert not list((home / "runs").iterdir())


def test_a_wake_script_is_answered_in_its_own_terms(muse):
    muse.configure("mind.tenants", "rainer")
    task = muse.mind("rainer").tasks.create("Check the schedule")
    body = {"wake_kind": "duty", "trigger_mode": "schedule", "auto_claim_task": True, "enforce_policy": False}
    body |= {"preview_limit": 5, "limit": 20, "include_assigned": True, "emit_skill_candidate": True}
    body |= {"metadata": {"source": "cron"}, "session_id": "s-7"}
    with serving(MUSE_TOKEN="owner") as url:
        first, second = (
            post(url, "owner", "/runtime/trigger", {"X-Brain-Tenant": "rainer"}, json=body).json() for _ in range(2)
        )
    contract = first["runner_contract"]
    assert (first["deferred"], first["defer_reasons"], contract["should_run"]) == (False, [], True)
    assert (contract["task"]["id"], contract["resume_session_id"]) == (task.id, "s-7")
    assert task.id in contract["prompt"] == first["prompt"] and "enforce_policy" in first["ignored"]
    assert second["deferred"] and second["defer_reasons"] == [second["reason"]]
    assert not second["runner_contract"]["should_run"]


@pytest.mark.parametrize("program", ["mcp", "serve"])
def test_a_server_does_not_start_in_an_unlisted_mind(shell, program):
    assert "tenants" in shell(program, status=1, MUSE_MIND="unlisted").stderr


def test_the_rate_is_per_token_and_per_sliding_minute():
    now = [0.0]
    rate = RateLimiter(600, lambda: now[0])
    assert not any(rate.acquire(Bearer()) for _ in range(600))
    now[0] = 59
    assert (rate.acquire(Bearer()), rate.acquire(Bearer("scribe"))) == (1, 0)
    now[0] = 60
    assert rate.acquire(Bearer()) == 0


@pytest.mark.parametrize(
    ("bound", "host", "served"),
    [
        ("127.0.0.1", "LOCALHOST:8765", True),
        ("127.0.0.1", "[::1]:8765", True),
        ("127.0.0.1", "muse.example", True),
        ("127.0.0.1", "localhost.elsewhere.example", False),
        ("127.0.0.1", "elsewhere.example@localhost", False),
        ("127.0.0.1", "192.0.2.7", False),
        ("0.0.0.0", "192.0.2.7:8765", True),
        ("0.0.0.0", "elsewhere.example", False),
        ("0.0.0.0", "", False),
    ],
)
def test_only_known_names_are_served(bound, host, served):
    assert AllowedHosts(bound, ["muse.example:443"]).allows_host(host) == served
