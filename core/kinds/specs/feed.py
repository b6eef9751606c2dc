"""The specs of articles and subscriptions."""

from typing import Any

from ... import limits
from ...errors import MuseError
from ...feed.records import Article, Dismissal, Subscription
from ...services import Services
from ...store import Selection
from ...views.articles import article_page
from ...views.subscriptions import subscription_page
from ..spec import KindSpec

_YES_NO = {"true": True, "yes": True, "false": False, "no": False}


def _edit_article(muse: Services, article: Article, changes: dict[str, list[str]]) -> Article:
    values: dict[str, Any] = {name: given[-1] for name, given in changes.items()}
    if values.keys() & {"source", "sources"}:
        values.pop("source", None)
        values["sources"] = [*changes.get("source", ()), *changes.get("sources", ())]
    if values.keys() & {"goal", "goal_id"}:
        goal = values.pop("goal", None) or values.get("goal_id", "")
        values["goal_id"] = goal and muse.goals.get(goal).id
    if "position" in values:
        if not values["position"].isdecimal():
            raise MuseError("A position is a whole number, such as `--position 0`.")
        values["position"] = int(values["position"][:12])
    if "read" in values:
        if (read := _YES_NO.get(values.pop("read").lower())) is None:
            raise MuseError("Say `--read yes` or `--read no`.")
        muse.feed.mark_read([article.id], read=read)
    return muse.feed.update(article.id, **values)


def _select_dismissals(muse: Services, article: Article) -> list[Selection]:
    return [muse.store.table(Dismissal).select(lambda each: each.article_id == article.id)]


def _edit_subscription(muse: Services, subscription: Subscription, changes: dict[str, list[str]]) -> Subscription:
    values = {name: limits.check_title(given[-1], name, required=False) for name, given in changes.items()}
    return muse.store.table(Subscription).update(subscription, **values)


ARTICLES = KindSpec(
    Article,
    article_page,
    with_derived=lambda muse, article: muse.feed.get(article.id),
    editable=("title", "content", "source", "sources", "why", "goal", "goal_id", "feedback", "position", "read"),
    edit=_edit_article,
    dependents=_select_dismissals,
)


SUBSCRIPTIONS = KindSpec(
    Subscription,
    subscription_page,
    editable=("title", "folder"),
    edit=_edit_subscription,
    forget=lambda muse, subscription: muse.subscriptions.remove(subscription.id),
)
