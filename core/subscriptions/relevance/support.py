"""Adding up the signs that a piece is about a cue: its own words, related words, and the kind of piece."""

from collections.abc import Set

from .cues import Cue
from .opening import Opening
from .terms import COMMON, PLAIN, Keyword, is_telling, list_terms
from .topics import AMBIGUOUS, SURE, find_phrases

# A plain word of the cue is one point. `topics.py` has the points of related words.
_ENOUGH = 1.65
_TOGETHER = 0.7
_SEVERAL_RELATED = 0.35
_PART_OF_COMPOUND = 0.7
_FURTHER_KIN = 0.7
_HEADLINE_CONTEXT = 1.0
_LIKELY_CONTEXT = 0.7
_NEUTRAL_CONTEXT = 0.35
_NEWS_CONTEXT = -0.6
_EVERYDAY_FACTOR = 0.7
_REPEATED_FACTOR = 1.7


def measure_support(cue: Cue, opening: Opening) -> float:
    """How well the opening of a piece bears `cue` out; 1 is enough."""
    phrases = [] if cue.related_terms.isdisjoint(opening.terms) else find_phrases(cue.related, opening.passage)
    is_named = any(cue.related[phrase] == SURE and cue.terms & list_terms([phrase]) for phrase in phrases)
    if cue.qualifiers and cue.qualifiers.isdisjoint(opening.terms) and not is_named:
        return 0.0
    counted = list_terms(phrases)
    found = (cue.terms & opening.terms) - counted
    found -= opening.find_lookalikes(cue.terms) if found else found
    related = [cue.related[phrase] for phrase in phrases]
    points = sum(related) + sum(_weigh(each, found, opening) for each in cue.keywords if counted.isdisjoint(each.terms))
    if not points:
        return 0.0
    if not cue.terms.isdisjoint(opening.terms) and opening.passage.select(cue.pairs):
        points += _TOGETHER
    if len(phrases) > 1:
        points += _SEVERAL_RELATED
    return (points + _weigh_context(cue, opening, found, max(related, default=0))) / _ENOUGH


def is_chance_word(cue: Cue, opening: Opening) -> bool:
    """Whether one word is all that the piece has of `cue`, and it stands in a name, across two words, or in news."""
    phrases = find_phrases(cue.related, opening.passage)
    terms = list_terms(phrases)
    own = [each for each in cue.keywords if each.weight > COMMON and terms.isdisjoint(each.terms)]
    own = [each for each in own if not opening.terms.isdisjoint(each.terms)]
    if len(phrases) + sum(min(each.weight, PLAIN) for each in own) > 1 or not opening.has_summary:
        return False
    word = terms.union(*(each.terms for each in own)) & opening.terms
    if word and word <= opening.find_lookalikes(cue.all_terms):
        return True
    if not _reports_other_field(cue, opening):
        return False
    is_sure = all(cue.related[phrase] == SURE for phrase in phrases)
    return cue.kind == "goal" or not (is_sure and word & cue.terms)


def is_unrelated_news(cue: Cue, opening: Opening) -> bool:
    """Whether the piece reports on another field than the goal's. For an interest, news is what is wanted."""
    return cue.kind == "goal" and _reports_other_field(cue, opening)


def _reports_other_field(cue: Cue, opening: Opening) -> bool:
    return bool(opening.news_terms - cue.terms - cue.related_terms) and not opening.is_advice


def _weigh(keyword: Keyword, found: Set[str], opening: Opening) -> float:
    """The points for one of the cue's own words, of which `found` are there."""
    if held := found & set(keyword.terms):
        weight = keyword.weight if any(map(is_telling, held)) else keyword.weight * _EVERYDAY_FACTOR
        return weight if opening.repeated.isdisjoint((*held, *keyword.kin)) else weight * _REPEATED_FACTOR
    if any(opening.title.issuperset(halves) for halves in keyword.halves):
        return _ENOUGH
    if kin := opening.terms.intersection(keyword.kin):
        return min(keyword.weight, PLAIN) * (1 + len(kin & opening.repeated) + _FURTHER_KIN * (len(kin) - 1))
    return _PART_OF_COMPOUND * (keyword.weight >= PLAIN and keyword.terms[-1] in opening.title_parts)


def _weigh_context(cue: Cue, opening: Opening, found: Set[str], best_related: float) -> float:
    """The points for the kind of piece, which suggests whether a word of the cue is there by chance."""
    shared = opening.terms & cue.all_terms
    if cue.kind == "unwanted" or (shared and shared <= cue.homonyms):
        return 0.0
    if is_unrelated_news(cue, opening):
        return 0.0 if best_related == SURE else _NEWS_CONTEXT
    if (distinctive := shared & cue.distinctive) and distinctive - opening.find_lookalikes(cue.terms):
        return _LIKELY_CONTEXT
    is_credible = opening.is_advice or not opening.has_summary or len(cue.keywords) == 1
    if is_credible and not cue.headline_terms.isdisjoint(found & opening.title):
        return _HEADLINE_CONTEXT
    is_led = best_related >= AMBIGUOUS or any(map(is_telling, found)) or not cue.kin.isdisjoint(opening.terms)
    if opening.is_advice:
        return _LIKELY_CONTEXT if is_led or (cue.kind == "goal" and found) else _NEUTRAL_CONTEXT
    return _NEUTRAL_CONTEXT * (is_led and (cue.kind == "goal" or best_related >= AMBIGUOUS))
