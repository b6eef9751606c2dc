"""The demo's people, notes, gifts, drafts and proposals."""

from datetime import timedelta

from ..companion import Companion
from .backdating import days_ago

# For each person: days ago, kind, text.
_NOTES = {
    "Lin": (
        (300, "fact", "grew up in Leshan; cannot stand coriander"),
        (262, "met", "hotpot after the concert"),
        (236, "met", "walked the old wall, talked about leaving the firm"),
        (228, "said", "applied to two studios"),
        (205, "said", "nervous about the tests"),
        (197, "met", "lunch near the hospital"),
        (189, "said", "one studio called back"),
        (130, "met", "brought peaches"),
        (69, "said", "the results came back clear"),
        (34, "plan", "moving to Chengdu in two weeks"),
    ),
    "Kai": (
        (170, "met", "climbing; he led his first 6b"),
        (110, "said", "tired of night shifts"),
        (61, "plan", "interview at the observatory next week"),
    ),
    "林小满": (
        (140, "fact", "对花生过敏"),
        (88, "met", "一起看了摄影展"),
        (52, "said", "最近睡得不太好"),
        (23, "plan", "周五去复查"),
    ),
    "Tomasz Wrona": ((150, "met", "helped him carry the piano"), (47, "said", "the baby sleeps through at last")),
    "Mei": (
        (95, "fact", "collects old railway maps"),
        (40, "met", "dumplings at hers"),
        (12, "said", "wants to learn to swim"),
    ),
    "Ana Souza": (
        (162, "fact", "allergic to walnuts"),
        (26, "said", "started the pottery class"),
        (3, "met", "coffee by the river"),
    ),
    "Priya": ((19, "met", "went through chapter 3 together"), (8, "plan", "away at a conference in three weeks")),
    "妈妈": ((27, "said", "膝盖好多了"), (13, "said", "阳台的桂花开了"), (2, "said", "体检想约在上午")),
    "老周": ((75, "met", "钓了一下午鱼"), (16, "said", "女儿考上了研究生")),
    "Grandad": ((16, "said", "the pears are early this year"), (9, "met", "Sunday call; he won at chess again")),
}
_GIFTS = (
    (362, "Mei", "a print of the Yunnan line", "given", None),
    (16, "老周", "女儿升学", "given", 600),
    (19, "Priya", "train tickets", "borrowed", 42),
)


def fill_people(muse: Companion) -> None:
    """Add the people, as they would have been noted over a year."""
    notes = sorted(((age, name, kind, text) for name, each in _NOTES.items() for age, kind, text in each), reverse=True)
    for age, name, kind, text in notes:
        with days_ago(muse, age):
            muse.notes.add(name, text, kind=kind, new=True)
    people, today = muse.people, muse.clock.today()
    people.update("Mei", birthday=f"--{today + timedelta(3):%m-%d}", tags=["school"])
    people.update("妈妈", birthday="1962-08-15", lunar=True, every=7, tags=["家人"])
    people.update("Grandad", every=14, tags=["family"])
    people.update("Lin", aliases=["林薇"], tags=["school"])
    muse.relations.add("Tomasz Wrona", "partner", "Mei")
    muse.dates.add("Grandad", "wedding anniversary", f"1968-{today + timedelta(75):%m}-14")
    muse.gifts.add("Mei", "a 1930s timetable from the flea market")
    for age, name, text, kind, amount in _GIFTS:
        with days_ago(muse, age):
            muse.gifts.add(name, text, kind=kind, amount=amount)
    with days_ago(muse, 1):
        muse.drafts.add("Lin", "How is the move going? Tell me when the kettle is unpacked.")
        muse.drafts.add("林小满", "复查结果怎么样？有空一起吃饭吧。")
    kai, ana = people.get("Kai"), people.get("Ana Souza")
    words = "running the Lisbon half in the spring"
    muse.review.propose(
        "note", f"Ana Souza: {words}", "add_note", {"name": ana.id, "text": words, "kind": "plan"},
        key=words, why="Ana Souza wrote: “got a place! running the Lisbon half in the spring”",
        editable="text", about=[ana.id],
    )  # fmt: skip
    muse.review.propose(
        "rhythm", "Keep up with Kai every 45 days", "update_person", {"name": kai.id, "every": "45"},
        key=kai.id, why="That is how often you have talked this year.", about=[kai.id],
    )  # fmt: skip
