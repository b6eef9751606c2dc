"""Time and peak memory of `muse import`, as whole processes: python -m benchmarks.imports [FORMAT...]."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

MESSAGES = 500_000
CARDS = 10_000
SECONDS = 10
MEGABYTES = 300
SCALING = 10

NOW = "2026-11-10T10:00:00+08:00"
BASELINE = "import sys\nfor line in open(sys.argv[1], encoding='utf-8'): line.split()"
LINES = (
    "see you at the station at six",
    "ok",
    "that was a really good evening, thanks for cooking",
    "明天下午有空吗",
    "好的，到了给你打电话",
    "I'm moving to Lisbon in March",
    "下周五去复查",
)


class Cost(NamedTuple):
    """What one import took."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    baseline_seconds: float
    """A Python process that only splits the same file's lines into words."""


def _messages(count: int) -> Iterator[tuple[int, datetime, bool, str]]:
    """Number, time, whether it is mine, and text: ten years of messages that end just before NOW."""
    rng, end = random.Random(1), datetime(2026, 11, 9, tzinfo=UTC)
    step = timedelta(days=3_650) / count
    for number in range(count):
        at = (end - step * (count - number - rng.random())).replace(microsecond=0)
        yield number, at, rng.random() < 0.5, f"{rng.choice(LINES)} {rng.randrange(1_000)}"


def _whatsapp(count: int) -> Iterator[str]:
    for _, at, mine, text in _messages(count):
        yield f"{at:%d/%m/%Y, %H:%M} - {'Sam' if mine else 'Mia'}: {text}\n"


def _wechat_copy(count: int) -> Iterator[str]:
    for _, at, mine, text in _messages(count):
        yield f"{'Sam' if mine else '小满'}\n{at:%Y年%m月%d日 %H:%M}\n{text}\n\n"


def _wechatmsg(count: int) -> Iterator[str]:
    yield "localId,TalkerId,Type,SubType,IsSender,CreateTime,Status,StrContent,StrTime,Remark,NickName,Sender\n"
    for number, at, mine, text in _messages(count):
        talker = number % 500
        who = "Sam,Sam,wxid_me" if mine else f"Friend {talker},F,wxid_{talker}"
        yield f'{number},{talker},1,0,{mine:d},{at.timestamp():.0f},2,"{text}",{at:%F %T},{who}\n'


def _telegram(count: int) -> Iterator[str]:
    yield '{"personal_information": {"user_id": 7}, "chats": {"list": ['
    yield '{"name": "Mia", "type": "personal_chat", "id": 42, "messages": [\n'
    for number, at, mine, text in _messages(count):
        sender = {"from": "Sam", "from_id": "user7"} if mine else {"from": "Mia", "from_id": "user42"}
        times = {"date": f"{at:%FT%T}", "date_unixtime": f"{at.timestamp():.0f}"}
        words = {"text": text, "text_entities": [{"type": "plain", "text": text}]}
        message = {"id": number, "type": "message", **times, **sender, **words}
        yield ("," if number else "") + json.dumps(message, ensure_ascii=False) + "\n"
    yield "]}]}}"


def _vcard(count: int) -> Iterator[str]:
    rng = random.Random(1)
    for number in range(count):
        name = "".join(rng.choices("aeioubdgklmnprstv", k=6)).title() + " " + rng.choice(("Li", "Okafor", "王"))
        yield f"BEGIN:VCARD\r\nVERSION:3.0\r\nFN:{name}\r\nTEL;TYPE=CELL:+86138{number:08}\r\n"
        yield f"EMAIL:p{number}@example.org\r\nBDAY:1990-{number % 12 + 1:02}-{number % 28 + 1:02}\r\nEND:VCARD\r\n"


WRITERS: dict[str, tuple[Callable[[int], Iterator[str]], int, str]] = {
    "whatsapp": (_whatsapp, MESSAGES, "messages"),
    "wechat-copy": (_wechat_copy, MESSAGES, "messages"),
    "wechatmsg": (_wechatmsg, MESSAGES, "messages"),
    "telegram": (_telegram, MESSAGES, "messages"),
    "vcard": (_vcard, CARDS, "people"),
}


def measure(name: str, count: int) -> Cost:
    """Import `count` generated records into an empty store, and check that all of them came in."""
    write, _, kind = WRITERS[name]
    with tempfile.TemporaryDirectory() as folder:
        path, answer = Path(folder, "export"), Path(folder, "answer")
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(write(count))
        command = [str(Path(sys.executable).with_name("muse")), "import", str(path), "--me", "Sam", "--json"]
        env = os.environ | {"MUSE_HOME": f"{folder}/home", "MUSE_NOW": NOW, "TZ": "Asia/Shanghai"}
        started = time.perf_counter()
        with answer.open("wb") as output, subprocess.Popen(command, stdout=output, env=env) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status or json.loads(answer.read_bytes())["added"][kind] != count:
            raise SystemExit(f"{name}: not all {count:,} {kind} came in")
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", BASELINE, path], check=True)
        baseline = time.perf_counter() - started
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes, baseline)


def main(names: list[str]) -> int:
    """Print a Markdown table, and return 1 if a target is missed."""
    print("| Format | Input | Splitting its lines | Time | CPU time | Peak memory | Against a tenth | Targets |")
    print("|---|---|---|---|---|---|---|---|")
    missed = False
    for name in names or WRITERS:
        _, count, kind = WRITERS[name]
        small, full = measure(name, count // 10), measure(name, count)
        scaling = full.seconds / small.seconds
        met = full.seconds <= SECONDS and full.megabytes <= MEGABYTES and scaling <= SCALING
        missed |= not met
        figures = f"{full.seconds:.1f} s | {full.cpu_seconds:.1f} s | {full.megabytes:.0f} MB | {scaling:.1f}x"
        print(
            f"| {name} | {count:,} {kind} | {full.baseline_seconds:.2f} s | {figures} | {'met' if met else 'MISSED'} |",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
