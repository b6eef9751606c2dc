"""A small store for the palette's and the screens' tests, and ways to wait for them."""

from muse.core.commands import run, run_line
from muse.core.mind.wakes import wake_scheduler
from muse.tui.external import ExternalPrograms

ARTICLE = """A cargo bike is bought for the **best day** you can imagine, and ridden on all the others.

## Before you pay

- Measure the lift and the hallway
- Ride it loaded, as [this shop](https://shop.example/test) allows
  1. uphill
  2. from a standstill

> 合适的那一辆，是你不用多想就会骑出门的那一辆，无论晴天还是下雨，无论去哪里。

| Shape | Length |
|---|---|
| Longtail | 2.1 m |
| Box | 2.6 m |
"""

LINES = (
    "goal Pick a bicycle by month-end",
    "goal 读完《夜航船》",
    "goal Send the chapter",
    "done goal-3",
    "remind Renew the passport --due friday",
    "wechat note Lin moving to Chengdu in March --at -34d --kind plan",
    "wechat note 林小满 周五去复查 --at -23d",
    "wechat note Ana lent me her bicycle pump --at -3d --kind met",
    "wechat note Ana allergic to walnuts --at -10d --kind fact",
    "wechat note Ana likes the new job --at -9d",
    "wechat draft Lin How is the move going?",
    "mind remember 小时候妈妈把桂花晒在竹匾里，整个楼道都是甜的。 --at -90d --grip iron --charge warmth",
    "mind remember The steel bicycle was heavy, quiet and sure of itself --at -5d --grip loose",
    "mind remember Lin is afraid that nobody will visit her in Chengdu --at -2d --tag move",
    "mind link memory-3 memory-1 --type emotional",
    "mind loop Did I ever answer Kai about the flat? --status burning",
    "mind task Compare three cargo bikes --priority high",
    "mind task Write up the comparison --after task-1",
    "mind letter Please keep the comparison short.",
    "mind grant emotional_tracking",
)


def fill(muse):
    with muse.store.unrecorded():
        for line in LINES:
            run_line(muse, line)
        muse.mind().identity.seed("Candour", "I say what I think, once, and then I listen.")
        with muse.acting_as("agent"):
            muse.mind().letters.write("user", "The longtail fits your lift; the box does not.")
        muse.feed.add("阳台上的小番茄", "先把盆换大一点。")
        muse.feed.add(
            "Cargo bikes, honestly", ARTICLE, sources=["https://bikes.example/honestly"], why="You are choosing one."
        )
        propose_note(muse, "Ana", "running the Lisbon half in spring")
        propose_note(muse, "林小满", "下个月搬家")
        muse.review.propose(
            "rhythm", "Keep up with Lin every 30 days", "update_person", {"name": "Lin", "every": "30"}, key="Lin"
        )
    return muse


def log_successful_wake(muse):
    """One successful run, which leaves a skill and a proposal to accept it."""
    wake_scheduler.start_wake(muse.mind())
    wake_scheduler.log_run(muse.mind(), "succeeded", summary="Measured all three against the lift.")
    return muse


def propose_note(muse, name, text):
    arguments = {"name": name, "text": text}
    return muse.review.propose(
        "note", f"{name}: {text}", "add_note", arguments, key=text, why="Said in a chat.", editable="text"
    )


def remember(muse, text):
    return run(muse, "mind remember", content=text).value


class ExternalRecorder:
    """What the dashboard handed to the clipboard and the browser."""

    def __init__(self):
        self.copied, self.opened = [], []
        self.external = ExternalPrograms(copy=lambda text: not self.copied.append(text), browse=self._open)

    def _open(self, url):
        self.opened.append(url)
        return True


async def wait_for_results(ui):
    """Wait until the palette's preview or the search's results are those of the text as it stands."""
    await ui.until(lambda: not getattr(ui.app.screen, "stale", False))
    await ui.settle()


def top_screen_name(ui):
    return type(ui.app.screen).__name__


def cursor_line(ui):
    """The line under the cursor."""
    return next((line for line in ui.lines if "▌" in line), "")
