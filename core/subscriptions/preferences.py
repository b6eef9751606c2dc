"""What the user cares about now, gathered from goals, interests, the Feed brief and their feedback."""

import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2b

from tinydb import where

from ..errors import MuseError
from ..feed.records import Article, Dismissal
from ..feed.service import Feed
from ..plans.goals import Goals
from ..plans.interests import Interests
from ..search import embedding_model
from ..settings import Settings
from ..store import Store
from .relevance.cues import Cue, parse_brief, parse_goal, parse_interest
from .relevance.meaning import MeaningIndex
from .relevance.scorer import Feedback, RelevanceScorer

# Agents write feedback in their own words.
_LESS = re.compile(r"\b(?:less|fewer|not?|don['’]t|dislike[ds]?|down|bad|boring|irrelevant)\b|^-1?$|不|少|没|👎", re.I)
_MORE = re.compile(r"\b(?:more|like[ds]?|love[ds]?|up|good|great|useful|helpful)\b|^\+1?$|喜欢|多|好|有用|👍", re.I)
_MAX_FEEDBACK = 200
# The first refresh of a long list of feeds must end in time. Items past these are scored by their words.
_MOST_BY_MEANING = 2_000


class FeedPreferences:
    """A scorer for the current preferences. `fingerprint` changes whenever its scores might."""

    def __init__(self, store: Store, settings: Settings) -> None:
        with store.reading():
            cues, feedbacks = list(_collect_cues(store, settings)), _collect_feedback(store)
        self._cues = cues
        self._items_for_model = _MOST_BY_MEANING if settings.mind.embeddings else 0
        self.scorer = RelevanceScorer(cues, feedbacks, self._compare_meaning)
        self.notice = ""
        """Why the model could not be used, once that was tried."""
        inputs = ([(cue.kind, cue.id, cue.words) for cue in cues], feedbacks, settings.mind.embeddings)
        self.fingerprint = blake2b(repr(inputs).encode(), digest_size=8).hexdigest()

    def _compare_meaning(self, text: str) -> list[float] | None:
        if not self._items_for_model or not self._meanings:
            return None
        self._items_for_model -= 1
        return self._meanings.compare(text)

    @cached_property
    def _meanings(self) -> MeaningIndex | None:
        """Loaded only once there is an item to score. A model that fails must not stop the Feed."""
        try:
            return MeaningIndex(embedding_model.load_encoder(), [cue.words for cue in self._cues])
        except MuseError as error:
            self.notice = f"The Feed picked by words alone. {error}"
            return None


def _collect_cues(store: Store, settings: Settings) -> Iterator[Cue]:
    for interest in Interests(store, settings).list():
        yield from parse_interest(interest.id, interest.title)
    for goal in Goals(store).list():
        yield from parse_goal(goal.id, goal.title)
    yield from parse_brief(Feed(store, settings).brief())


def _collect_feedback(store: Store) -> list[Feedback]:
    rated = [each for kind in (Article, Dismissal) for each in store.table(kind).search(where("feedback") != "")]
    rated.sort(key=lambda each: each.updated)
    return [
        Feedback(sign, each.title, each.topic_id or each.goal_id, each.subscription_id)
        for each in rated[-_MAX_FEEDBACK:]
        if (sign := -1 if _LESS.search(each.feedback) else 1 if _MORE.search(each.feedback) else 0)
    ]
