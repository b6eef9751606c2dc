"""Two agents, the shell and a dashboard on one home, each in a process of its own."""

import asyncio
from contextlib import asynccontextmanager

from tests.conftest import MUSE
from tests.server.mcp.clients import TOKEN, ask, manage, over_http, over_stdio, serving
from tests.tui.terminal import Terminal

ROUNDS = 10


@asynccontextmanager
async def everyone():
    with Terminal([MUSE], size=(80, 24)) as dashboard, serving(MUSE_TOKEN=TOKEN) as url:
        async with over_stdio() as first, over_http(url, mode="legacy") as second:
            dashboard.see("Already here")
            yield dashboard, first, second


async def test_all_write_at_once_and_a_reminder_reaches_one(muse, shell):
    muse.goals.add("Already here")

    async def agent(client, name):
        told = []
        for n in range(ROUNDS):
            told.append(await manage(client, "idea_add", title=f"{name} {n}"))
            told.append(await ask(client, "wechat_note", contact="Lin", text=f"{name} {n}"))
        return [due for result in told for due in result.get("due_reminders", [])]

    def person():
        shell("remind", "Water the fern")
        for n in range(3):
            dashboard.send(f"/wechat note Lin typed {n}\r")
            shell("wechat", "note", "Lin", f"shell {n}")
            dashboard.until(lambda n=n: any(each.text == f"typed {n}" for each in muse.notes.list()), "the note")

    async with everyone() as (dashboard, first, second):
        *told, _ = await asyncio.gather(agent(first, "stdio"), agent(second, "http"), asyncio.to_thread(person))
        told += [(await manage(client, "status")).get("due_reminders", []) for client in (first, second)]
        assert (len(muse.ideas.list()), len({each.text for each in muse.notes.list()})) == (2 * ROUNDS, 2 * ROUNDS + 6)

        # One claim raises the revision once; where no agent got it, the dashboard did.
        reminder = muse.reminders.get("reminder-1")
        assert (reminder.status, reminder.revision) == ("delivered", 2)
        assert sum(map(len, told)) <= 1 and shell.json("due") == []
