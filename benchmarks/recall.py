"""Evidence recall of `mind_search`, on a file of conversations with labelled questions.

    python benchmarks/recall.py FILE [--embeddings]

The file is a JSON array. Each conversation has `turns` (an `id` and the arguments of `mind_observe`), `questions`
(a `query` and the ids of its `evidence`) and, if its questions say "last year", the time `now` when they are asked.
"""

import argparse
import json
import tempfile
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from muse.core import Clock, Companion
from muse.core.tools.call import call

CUTS = (1, 5, 10)


def ask(muse: Companion, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """One tool call, which must succeed."""
    answer = call(muse, tool, arguments)
    if answer.is_error:
        raise SystemExit(f"{tool}: {answer.text}")
    return answer.structured


def measure(conversation: dict[str, Any], *, embeddings: bool = False) -> list[list[float]]:
    """For each question, the share of its evidence within each of `CUTS`. The conversation gets a fresh mind."""
    now = conversation.get("now")
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.toml").write_text(f"[mind]\nembeddings = {json.dumps(embeddings)}\n")
        muse = Companion.open(home, clock=Clock(now and datetime.fromisoformat(now))).for_mind("companion")
        turn_of: dict[str, str] = {}
        for turn in conversation["turns"]:
            kept = ask(muse, "mind_observe", {name: value for name, value in turn.items() if name != "id"})
            turn_of[kept["id"]] = turn["id"]
        shares: list[list[float]] = []
        for question in conversation["questions"]:
            if evidence := set(question["evidence"]):
                results = ask(muse, "mind_search", {"query": question["query"], "limit": max(CUTS)})["results"]
                found = [turn_of[result["id"]] for result in results]
                shares.append([len(evidence.intersection(found[:cut])) / len(evidence) for cut in CUTS])
        return shares


def format_row(name: str, shares: list[list[float]]) -> str:
    """One line of the table."""
    return f"{name:<14}{len(shares):>10}" + "".join(f"{fmean(column):>11.3f}" for column in zip(*shares, strict=True))


def main() -> None:
    """Print recall for each conversation, and over all questions."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--embeddings", action="store_true", help="turn the embedding model on")
    arguments = parser.parse_args()
    try:
        conversations = json.loads(arguments.file.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {arguments.file}: {error}")
    print(f"{'conversation':<14}{'questions':>10}" + "".join(f"{f'recall@{cut}':>11}" for cut in CUTS))
    every: list[list[float]] = []
    for number, conversation in enumerate(conversations, 1):
        shares = measure(conversation, embeddings=arguments.embeddings)
        print(format_row(str(number), shares), flush=True)
        every += shares
    print(format_row("all", every))


if __name__ == "__main__":
    main()
