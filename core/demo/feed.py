"""The demo's articles."""

from ..companion import Companion
from .backdating import days_ago

_BIKES = """\
A cargo bike is bought for the best day you can imagine and ridden on all the others. Choose for the others.

## Two shapes

A **longtail** is an ordinary bicycle, stretched. You can ride it at once, it stands in a normal rack, and most \
fit in a lift on their back wheel.

A **box bike** carries the load in front, low down, where you can talk to it. It keeps the rain off a child, and \
it needs a ground floor.

## Before you pay

- Measure the lift, the hallway and the tightest corner between them
- Ride it loaded, uphill, from a standstill
- Ask who services the motor, and how long they take

> The right one is the one that you take without thinking about it.
"""
_WRITING = """\
写不出来的时候，多半不是没有话说，而是想一次说好。

## 三百字就够

每天三百字，一个月就是一章。字数小到不好意思拖延，习惯才留得住。

1. 先写，不回头看
2. 停在知道下一句的地方
3. 周末只改，不写新的

初稿的任务只有一个：让它存在。
"""
_RUNNING = """\
Most of a half marathon is trained at a pace that feels like cheating.

Keep four runs in five slow enough to talk. Let the long run grow by ten minutes a week, and take every fourth week \
easy. Fitness arrives in the rest, not in the run.
"""
_TOMATOES = """\
小番茄要的不多：六小时太阳，一个够深的盆。

- 盆深三十厘米以上
- 土干了再浇，一次浇透
- 开花时轻轻弹一弹花枝，帮它授粉
"""


def fill_feed(muse: Companion) -> None:
    """Add the articles, after the plans that they point to."""
    goals, topics = muse.goals, muse.interests
    muse.feed.set_brief("Bicycles that carry things, running, and short pieces on writing")
    pieces = (
        (9, "Run slowly, mostly", _RUNNING, "your half marathon is three months off", goals.get("marathon").id, None),
        (3, "阳台上的小番茄", _TOMATOES, "你最近在看阳台种菜", None, topics.get("阳台").id),
        (2, "每天写三百字", _WRITING, "the chapter draft is late", goals.get("chapter").id, None),
        (0.2, "Cargo bikes, honestly", _BIKES, "you are choosing one", goals.get("bike").id, topics.get("bike").id),
    )
    for number, (age, title, content, why, goal_id, topic_id) in enumerate(pieces, 1):
        with days_ago(muse, age):
            sources = [f"https://example.org/reading/{number}"]
            article = muse.feed.add(title, content, why=why, sources=sources, goal_id=goal_id, topic_id=topic_id)
            if age >= 3:
                muse.feed.read(article.id)
