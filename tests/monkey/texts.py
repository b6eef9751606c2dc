"""What the monkey types and pastes: ordinary words, awkward ones, and a few files."""

WORDS = [
    *("bicycle", "Lin", "Kai", "林小满", "妈妈", "thesis", "move house", "給媽媽訂體檢", "tea", "a", "goal-1", "#2"),
    *("[x]", "[/tmp]", "[Smile]", "[b]bold", "$primary", "\\", '"', "'", "“好”", "--", "--all", "-", "%s", "{0}", "*"),
    *("👨‍👩‍👧", "🇨🇳", "é́", "مرحبا", "\u202eabc", "\u200b", "\u3000", "ｆｕｌｌ", "？", "、", "İß", "²", "a,b，c", ":"),
]
PASTE_ONLY = ["\x1b[31mred", "\x00", "a\tb", "one\r\ntwo", "\n", "\u2028", "w" * 700, "很长的句子，" * 60, " "]
TIMES = [
    *("tomorrow", "friday 9am", "in 2 hours", "in 1 minute", "明天下午三点", "month-end", "2026-11-10 10:05", "-3d"),
    *("1990-08-15", "12 April", "2月30日", "9999-12-31", "0001-01-01", "off", "never", "下周", "2w"),
]
RULES = ["daily", "weekly", "monthly", "every 2 days", "weekdays", "每周一", "3 times a week", "yearly", "30", "never"]
NUMBERS = ["0", "1", "2", "3", "7", "30", "60", "100", "-1", "1.5", "9" * 22]
ADDRESSES = ["https://example.invalid/feed.xml", "http://user:word@example.invalid/a?b", "https://[", "example.invalid"]
SENTENCES = [
    *("remind me to water the fern in 1 minute", "明天下午三点提醒我交房租", "Lin is moving to Chengdu in March"),
    *("buy milk by friday", "finish the thesis by month-end", "每周一早上九点开会", "met Kai yesterday", "what is due"),
]
CHAT = "".join(
    f"{who}\n2026年11月0{day}日 10:0{day}\n{text}\n\n"
    for day, (who, text) in enumerate([("林小满", "我下周三去成都面试"), ("我", "加油[Smile]"), ("林小满", "好的")], 1)
)
ARTICLE = (
    "# Head\n\n- [a link](https://example.invalid/x)\n  - 中文 `code`\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n> q\n\n" * 12
)
FILES = {
    "chat.txt": CHAT,
    "todo.txt": "(A) Book the van +move due:2026-11-12\nx 2026-11-01 Pack the books +move\n",
    "people.vcf": "BEGIN:VCARD\nVERSION:3.0\nFN:Mei Zhou\nBDAY:1992-11-13\nEND:VCARD\n",
    "empty.json": "",
}
PATHS = [*FILES, *["chat.txt"] * 5, "out.json", "out.ics", "out.vcf", "out.md", "missing/x", "-"]
