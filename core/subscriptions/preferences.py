"""What the user cares about now, gathered from goals, interests, the Feed brief and their feedback."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from typing import TYPE_CHECKING

from ..feed.records import Article, Dismissal
from .relevance.cues import Cue, brief_cues, goal_cues, interest_cues
from .relevance.scorer import Opinion, RelevanceScorer

if TYPE_CHECKING:
    from ..companion import Companion

# Agents write feedback in their own words.
_LESS = re.compile(r"\b(?:less|fewer|not?|don['’]t|dislike[ds]?|down|bad|boring|irrelevant)\b|^-1?$|不|少|没|👎", re.I)
_MORE = re.compile(r"\b(?:more|like[ds]?|love[ds]?|up|good|great|useful|helpful)\b|^\+1?$|喜欢|多|好|有用|👍", re.I)
_MOST_OPINIONS = 200


class FeedPreferences:
    """The judge of this moment. `fingerprint` differs whenever its verdicts might."""

    def __init__(self, muse: "Companion") -> None:
        with muse.store.reading():
            cues, opinions = list(_collect_cues(muse)), _collect_opinions(muse)
        self.judge = RelevanceScorer(cues, opinions)
        grounds = ([(cue.kind, cue.id, cue.words) for cue in cues], opinions)
        self.fingerprint = blake2b(repr(grounds).encode(), digest_size=8).hexdigest()


def _collect_cues(muse: "Companion") -> Iterator[Cue]:
    for interest in muse.interests.list():
        yield from interest_cues(interest.id, interest.title)
    for goal in muse.goals.list():
        yield from goal_cues(goal.id, goal.title)
    yield from brief_cues(muse.feed.brief())


def _collect_opinions(muse: "Companion") -> list[Opinion]:
    judged = [each for kind in (Article, Dismissal) for each in muse.store.table(kind).all() if each.feedback]
    judged.sort(key=lambda each: each.updated)
    return [
        Opinion(sign, each.title, each.topic_id or each.goal_id, each.subscription_id)
        for each in judged[-_MOST_OPINIONS:]
        if (sign := -1 if _LESS.search(each.feedback) else 1 if _MORE.search(each.feedback) else 0)
    ]
