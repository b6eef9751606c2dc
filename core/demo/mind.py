"""The demo's mind: half a year of memories, some faded, with links, loops, an identity and some work."""

from typing import Any

from ..companion import Companion
from ..mind.memory.dreams import keep_fragment
from ..mind.service import Mind
from ..mind.wakes import wake_scheduler
from ..mind.work.records import THE_USER, Letter
from .backdating import days_ago

# For each memory: a key, days ago, its words, and its other fields.
_MEMORIES: tuple[tuple[str, int, str, dict[str, Any]], ...] = (
    ("mornings", 190, "You think best before ten, and would rather be asked than told.",
     {"territory": "us", "grip": "iron", "salience": "foundational", "vividness": "crystalline"}),
    ("osmanthus", 176, "小时候妈妈把桂花晒在竹匾里，整个楼道都是甜的。",
     {"about": "妈妈", "territory": "kin", "grip": "iron", "charge": ["温暖", "longing"], "somatic": "chest"}),
    ("piano", 150, "Four flights with Tomasz's piano. Nobody spoke, and it was the best talk of the year.",
     {"about": "Tomasz Wrona", "charge": ["pride"], "somatic": "shoulders"}),
    ("peaches", 130, "Lin brings fruit when she has something hard to say.",
     {"about": "Lin", "territory": "kin", "grip": "strong", "charge": ["tenderness"]}),
    ("rain", 104, "Rain on the tram window, the night the first draft came back.",
     {"mode": "whisper", "charge": ["doubt"], "somatic": "chest"}),
    ("cut", 82, "A chapter gets better when its first page is cut.",
     {"about": "The draft", "territory": "craft", "grip": "strong", "tags": ["writing"]}),
    ("clear", 69, "Lin rang from the hospital steps: all clear. You both laughed until it hurt.",
     {"about": "Lin", "territory": "emotional", "grip": "strong", "charge": ["relief", "joy"], "somatic": "chest"}),
    ("sleep", 52, "小满说睡不好的时候，其实是在担心复查。别追问，陪她走走就好。",
     {"about": "林小满", "territory": "kin", "charge": ["担心", "tenderness"]}),
    ("slow", 45, "慢不是拖延。想清楚再动手，往往更快。", {"territory": "philosophy", "grip": "strong"}),
    ("maps", 40, "Mei's railway maps show lines that were planned and never built. She likes those best.",
     {"about": "Mei", "charge": ["longing"]}),
    ("move", 34, "Lin is excited about Chengdu, and afraid that nobody will visit.",
     {"about": "Lin", "territory": "emotional", "charge": ["hope", "doubt"]}),
    ("knee", 21, "The left knee complains after an hour on a bicycle with the saddle too low.",
     {"territory": "body", "somatic": "left knee", "tags": ["cycling"]}),
    ("blunt", 19, "Priya called chapter 3 dull, and she was right. Being told plainly saved a month.",
     {"about": "Priya", "territory": "craft", "charge": ["relief"], "tags": ["writing"], "context": "chapter 3"}),
    ("pears", 9, "Grandad lets a silence run until you fill it. He does the same at chess.",
     {"about": "Grandad", "territory": "kin", "charge": ["tenderness"]}),
    ("ride", 5, "Test ride along the canal on the steel bicycle: heavy, quiet, and you did not want to stop.",
     {"territory": "body", "charge": ["joy"], "somatic": "shoulders", "tags": ["cycling"]}),
    ("outline", 2, "Wrote 900 words before breakfast by leaving yesterday's sentence unfinished.",
     {"about": "The draft", "mode": "journal", "territory": "craft", "charge": ["pride"], "tags": ["writing"]}),
    ("checkup", 1, "妈妈嘴上说体检不用陪，但问了两遍是星期几。",
     {"about": "妈妈", "territory": "kin", "charge": ["担心", "温暖"]}),
)  # fmt: skip
_LINKS = (
    ("peaches", "clear", "temporal", "strong"),
    ("clear", "move", "causal", "present"),
    ("osmanthus", "checkup", "emotional", "strong"),
    ("cut", "blunt", "semantic", "strong"),
    ("blunt", "outline", "causal", "present"),
    ("knee", "ride", "somatic", "present"),
    ("piano", "pears", "symbolic", "weak"),
)


def fill_mind(muse: Companion) -> None:
    """Fill the default mind. Call it after the people, whom some of the memories are about."""
    mind, ids = muse.mind(), dict[str, str]()
    with days_ago(muse, 190):
        mind.subjects.create("The draft", "project", description="The book, now in its second draft")
    for key, age, content, fields in _MEMORIES:
        with days_ago(muse, age):
            ids[key] = mind.observe(content, **fields).id
    with days_ago(muse, 1):
        for source, target, resonance, strength in _LINKS:
            mind.links.create(ids[source], ids[target], resonance, strength)
    with days_ago(muse, 18):
        mind.edit(ids["knee"], content="The left knee complains after an hour on a bicycle. A higher saddle helps.")
    for age, note in ((60, "Still the best day of the autumn."), (33, "It is why she could leave."), (4, "")):
        with days_ago(muse, age):
            mind.engage(ids["clear"], note)
    with days_ago(muse, 6):
        keep_fragment(mind, ids["maps"], ids["cut"], "The pages you cut are Mei's unbuilt railways. Keep the map.")
    _fill_identity(muse, mind, ids)
    _fill_work(muse, mind)
    mind.memories.fade()


def _fill_identity(muse: Companion, mind: Mind, ids: dict[str, str]) -> None:
    identity = mind.identity
    with days_ago(muse, 180):
        candour = identity.seed("Candour", "I say what I think.", "values")
        gentleness = identity.seed("Gentleness", "I leave people room to arrive in their own time.", "values")
        identity.seed("好奇", "对小事保持好奇，多问一句为什么。", "temperament")
        identity.vow("I will never write to anyone in your name.", "you")
        mind.anchors.create("桂花", memory=ids["osmanthus"])
    with days_ago(muse, 19):
        identity.reinforce(candour.id, "Plain words about chapter 3 helped.", ids["blunt"])
        identity.evolve(candour.id, "I say what I think, once, and then I listen.", "Saying it twice was nagging.")
        identity.reinforce(gentleness.id, memory_id=ids["sleep"])
        identity.challenge(gentleness.id, "Waiting to mention the dull chapter cost a week.")
        mind.loops.open_paradox("How to be frank about the draft without hurrying you", [candour.id, gentleness.id])
    with days_ago(muse, 12):
        mind.loops.open("Nobody has fixed a date to visit Lin in Chengdu", "nagging", mind.resolve_ties(["Lin"]))
        mind.feelings.desire("To hear how the last chapter ends", "craft", "burning")
    with days_ago(muse, 1):
        mind.loops.open("要不要请半天假陪妈妈去体检", "background", [ids["checkup"]])
        mind.feelings.set_state("quietly hopeful", 0.7, ["curiosity"])


def _fill_work(muse: Companion, mind: Mind) -> None:
    with days_ago(muse, 8):
        mind.consent.set_level("familiar")
        mind.consent.grant("emotional_tracking", "ask_each_time")
        mind.agents.create("Reader", description="Reads a chapter as a stranger would", skills=["pace", "校对"])
        scenes = mind.tasks.create("List the scenes in chapter 3 where nothing changes", priority="high")
    with days_ago(muse, 7):
        wake_scheduler.start_wake(mind)
        note = "Five of eleven. For each scene, write what is true at its end that was not at its start."
        mind.tasks.complete(scenes.id, note)
        wake_scheduler.log_run(mind, "succeeded", summary="Read the chapter twice and marked five scenes.")
    with days_ago(muse, 2):
        mind.projects.create(
            "The draft",
            summary="The second draft. Chapter 3 is being cut.",
            decisions=["Begin with the station, not the weather"],
            next_actions=["Join the two kitchen scenes"],
        )
        compare = mind.tasks.create("Compare the steel bicycle with two lighter ones")
        mind.tasks.create("整理妈妈历年的体检报告", priority="low")
        mind.tasks.create("Work out the cost over five years", depends_on=[compare.id])
    with days_ago(muse, 1):
        words = "You wrote on five mornings out of seven. Each time, you had stopped mid-sentence the day before."
        mind.letters.send(Letter(sender=mind.name, to=THE_USER, content=words))
