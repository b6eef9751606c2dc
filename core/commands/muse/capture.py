"""The `capture` command: plain words, kept as what they seem to be."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ... import limits
from ...companion import Companion
from ...errors import MissingArgumentError, MuseError, QuestionError, UsageError
from ...text.wording import dot_join
from ..declaration import Answer, command, option, switch, text
from ..model_arguments import model_flags

if TYPE_CHECKING:
    from threading import Event

    from ...assistant.client import ModelClient
    from ...capture.offer import Offer


class DoubtError(QuestionError):
    """Words that can be read in more than one way. Where nobody can be asked, the message lists the readings."""

    def __init__(self, question: str, readings: Sequence[str]) -> None:
        super().__init__(question, "pick", readings)
        advice = "Nothing was kept. Reword it, or choose with --pick N:"
        self.problem = "\n".join([f"{question} {advice}", *_number(readings)])


@command(
    "muse capture",
    text("words", required=False, stdin=True),
    option("audio", "FILE", completes=("path",), help="A recording to transcribe, in place of the words"),
    switch("dry_run", help="Keep nothing, and list the offers, likeliest first"),
    option("picks", "N", flag="pick", many=True, help="Keep the Nth offer; of several lines, once for each in doubt"),
    *model_flags("Your model gives a second reading, and splits a paragraph into records"),
    slow=True,
    takes=("stop",),
    example="muse capture call the vet tomorrow at 3",
)
def capture(
    muse: Companion,
    words: str | None = None,
    audio: str | None = None,
    dry_run: bool = False,
    picks: Sequence[str] = (),
    model: bool = False,
    agree: str = "",
    stop: "Event | None" = None,
) -> Answer:
    """Keep plain words as what they seem to be: a reminder, a to-do, a goal, a note about someone, a link.

    In doubt it asks, or without a terminal refuses and lists the readings. Several lines are several records and one
    change. The words are never run as a command. `-` reads them from standard input. Speech that fits no kind is kept
    as a whisper in the mind.
    """
    if (words is None) == (audio is None):
        error = UsageError if words else MissingArgumentError
        raise error("Give either WORDS or --audio FILE.", usage=capture.usage)
    client = None
    if model:
        from ...assistant.client import ModelClient

        client = ModelClient(muse, agree, stop)
    if audio is not None:
        return _capture_audio(muse, client, audio, dry_run, picks)
    from ...capture.offers import offer_lines

    words = limits.check_text(words or "", "text")
    try:
        ruled = offer_lines(muse, words)
    except MuseError:
        if client is None:
            raise
        from ...voice.offers import offer_speech

        ruled = [offer_speech(muse, words)]  # the model takes more than the rules do; if it fails, keep the words whole
    return _capture_words(muse, client, words, ruled, dry_run, picks)


def _capture_audio(
    muse: Companion, model: "ModelClient | None", path: str, dry_run: bool, picks: Sequence[str]
) -> Answer:
    from ...voice.audio import RecordingError, read_recording
    from ...voice.offers import SILENCE, format_transcript, hear, offer_speech
    from ..import_arguments import parse_path

    recording = read_recording(parse_path(path))
    try:
        words = hear(muse, recording)
    except RecordingError:
        raise
    except MuseError as error:
        raise error.with_context(f"Not transcribed; {path} is kept for another try.") from None
    if not words:
        return Answer([] if dry_run else None, SILENCE)
    heard = format_transcript(words)
    try:
        answer = _capture_words(muse, model, words, [offer_speech(muse, words)], dry_run, picks)
    except DoubtError as doubt:
        raise DoubtError(f"{heard}\n{doubt.question}", doubt.choices) from None
    return replace(answer, say=f"{heard}\n{answer.say}".strip())


def _capture_words(
    muse: Companion,
    model: "ModelClient | None",
    words: str,
    ruled: Sequence[Sequence["Offer"]],
    dry_run: bool,
    picks: Sequence[str],
) -> Answer:
    """Go by the `model`'s reading of `words`. With none, or if it fails, go by the rules' offers in `ruled`."""
    if model is None:
        return _capture_lines(muse, ruled, dry_run, picks)
    from ...assistant.capture import list_choices, split_records
    from ...assistant.client import ModelError

    ruled = [[offer for offer in offers if offer.kind != "change"] for offers in ruled]  # with a model it only adds
    try:
        lines, warning = split_records(muse, model, words)
    except ModelError as error:
        lines, warning = ruled, f"{error} This is the rules' reading."
    answer = _capture_lines(muse, lines, dry_run, picks)
    return replace(
        answer,
        say=answer.say if lines is ruled else f"As the model reads it:\n{answer.say}",
        offers=list_choices([*lines, *ruled]) if dry_run else (),
        warning=" ".join(filter(None, (warning, answer.warning))) or None,
    )


def _capture_lines(muse: Companion, lines: Sequence[Sequence["Offer"]], dry_run: bool, picks: Sequence[str]) -> Answer:
    from ..offers import keep_offers

    if dry_run:
        listed = lines[0] if len(lines) == 1 else [offers[0] for offers in lines]
        rows = _number([dot_join(offer.preview, offer.doubt) for offer in listed])
        return Answer([offer.to_dict() for offer in listed], "\n".join(rows))
    replies = iter(picks)
    chosen = [
        _choose(offers, replies) if offers[0].doubt or (picks and len(lines) == 1) else offers[0] for offers in lines
    ]
    if len(chosen) != 1 or chosen[0].label != "Save":
        return keep_offers(muse, chosen)
    from ...subscriptions.web.fetch import FetchError

    try:
        return keep_offers(muse, chosen)
    except FetchError as error:
        unfetched = next(each for each in lines[0] if each.label == "Link, not fetched")
        return replace(keep_offers(muse, [unfetched]), warning=f"{error} Only the link was kept.")


def _choose(offers: Sequence["Offer"], replies: Iterator[str]) -> "Offer":
    """The offer that the next fitting reply names, by its number or its preview. With no such reply, ask."""
    named = {key: offer for number, offer in enumerate(offers, 1) for key in (str(number), offer.preview)}
    if chosen := next((named[reply] for reply in replies if reply in named), None):
        return chosen
    raise DoubtError(offers[0].doubt or "There is no such offer.", [offer.preview for offer in offers])


def _number(rows: Sequence[str]) -> list[str]:
    return [f"{number:>3}. {row}" for number, row in enumerate(rows, 1)]
