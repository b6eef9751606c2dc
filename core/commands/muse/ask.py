"""The `ask` command: a question for the user's own model about their records."""

from typing import TYPE_CHECKING

from ... import limits
from ...companion import Companion
from ...errors import MissingArgumentError, UsageError
from ...text.strings import one_line
from ...views.page import Block, Page, Paragraph, Row, Span, rows_section, split_title
from ..declaration import Answer, command, switch, text
from ..model_arguments import AGREE

if TYPE_CHECKING:
    from threading import Event

    from ...assistant.ask import ModelAnswer


@command(
    "muse ask",
    text("question", required=False),
    switch("check", help="Only see whether the model answers; nothing of yours is sent"),
    AGREE,
    slow=True,
    needs_model=True,
    takes=("stop",),
    example="muse ask who owes me money?",
)
def ask(
    muse: Companion, question: str = "", check: bool = False, agree: str = "", stop: "Event | None" = None
) -> Answer:
    """Ask your model about your records. It names those that it answers from, or says that it does not know."""
    from ...assistant.ask import answer_question
    from ...assistant.client import ModelClient

    if check and question:
        raise UsageError("Give a question or --check, not both.", usage=ask.usage)
    if not (check or question):
        raise MissingArgumentError("QUESTION is missing.", usage=ask.usage)
    model = ModelClient(muse, agree, stop)
    if check:
        model.check()
        return Answer({"model": model.name, "host": model.host}, f"{model.name} at {model.host} answers as asked.")
    answer, warning = answer_question(muse, model, limits.check_title(question, "question"))
    said = answer.answer or (
        "The model gave no answer." if warning else "I do not know: I found no answer in your records."
    )
    return Answer(answer, page=lambda: _answer_page(answer, said), warning=warning)


def _answer_page(answer: "ModelAnswer", said: str) -> Page:
    title, question = split_title(answer.question)
    rows = [Row([Span(each.id, "dim"), one_line(each.text)], run=f"/muse show {each.id}") for each in answer.records]
    blocks: list[Block] = [*question, Paragraph(said)]
    if answer.answer:
        blocks.append(Paragraph(f"Written by the model {answer.model}. Check it against the records.", "dim"))
    return Page(title, [*blocks, *rows_section("From" if answer.answer else "What search found", rows)])
