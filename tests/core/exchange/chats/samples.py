"""One made-up conversation in every chat format: 小满 writes, 阿远 (the user) answers, 小满 sends a picture."""

import json

T1, T2, T3 = 1772672820, 1772673000, 1772716200  # 2026-03-05 in Shanghai: 09:07, 09:10 and 21:10
SAID = "周五去复查"


def _json(value):
    return json.dumps(value, ensure_ascii=False, indent=1)


def _weflow(at, kind, code, text, mine):
    who = ("wxid_me", "阿远") if mine else ("wxid_demo", "小满")
    sender = dict(zip(("senderUsername", "senderDisplayName"), who, strict=True))
    return {"localId": 1, "createTime": at, "type": kind, "localType": code, "content": text, "isSend": mine, **sender}


def _chatlog(time, code, text, mine):
    chat = {"seq": 1, "time": f"2026-03-05T{time}:00+08:00", "talker": "wxid_demo", "talkerName": "小满"}
    sender = {"sender": "wxid_me" if mine else "wxid_demo", "senderName": "阿远" if mine else "小满", "isSelf": mine}
    return {**chat, "isChatRoom": False, **sender, "type": code, "subType": 0, "content": text}


def _telegram(at, name, user, **more):
    return {"id": 1, "type": "message", "date_unixtime": str(at), "from": name, "from_id": f"user{user}", **more}


TELEGRAM = {
    "name": "小满",
    "type": "personal_chat",
    "id": 42,
    "messages": [
        _telegram(T1, "小满", 42, text=["周五", {"type": "bold", "text": "去复查"}]),
        {"id": 2, "type": "service", "date_unixtime": str(T1), "actor": "小满", "action": "pin_message"},
        {"id": 3, "type": "unsupported"},
        _telegram(T2, "阿远", 7, text="好"),
        _telegram(T3, None, 42, photo="(File not included.)"),
    ],
}
_LAB_HEAD = {"chatlab": {"version": "0.0.2"}, "meta": {"name": "小满", "platform": "wechat", "type": "private"}}
_LAB_MEMBERS = [{"platformId": "wxid_demo", "accountName": "小满"}, {"platformId": "wxid_me", "accountName": "阿远"}]
_LAB_MESSAGES = [
    {"sender": "wxid_demo", "timestamp": T1, "type": 0, "content": SAID},
    {"sender": "system", "timestamp": T1, "type": 80, "content": "notice"},
    {"sender": "wxid_me", "timestamp": T2, "type": 0, "content": "好"},
    {"sender": "wxid_demo", "timestamp": T3, "type": 1, "content": None},
]
_LAB_LINES = [
    {"_type": "header", **_LAB_HEAD},
    *({"_type": "member", **member} for member in _LAB_MEMBERS),
    *({"_type": "message", **message} for message in _LAB_MESSAGES),
]

# File name: its format, whether it says who the user is, and its text.
SAMPLES = {
    "desktop.txt": (
        "wechat-copy",
        False,
        f"小满\n2026年03月05日 9:07\n{SAID}\n\n顺便拿药\n\n阿远\n2026年03月05日 9:10\n好\n\n昨天 21:10\n\n"
        "小满\n2026年03月05日 21:10\n[图片]\n",
    ),
    "forwarded.txt": (
        "wechat-zip",
        False,
        f"·小满\n2026年3月5日 09:07\n{SAID}\n\n·病历\n·医保卡\n\n·阿远\n2026-3-5 09:10\n好\n\n"
        "·小满\n2026年3月5日 21:10\n[图片] 微信图片_202603052110_1.jpg\n\n",
    ),
    "mac.txt": (
        "wechat-copy",
        False,
        f"小满 2026/3/5 9:07\n{SAID}\n约在 2026/3/6 10:00\n\n阿远 2026/3/5 9:10\n好\n\n小满 2026/3/5 21:10\n[图片]\n",
    ),
    "mail.txt": (
        "wechat-mail",
        False,
        "小满 和 阿远 在微信上的聊天记录如下，请查收。\n\n—————  2026-03-05  —————\n\n\n"
        f"小满\ue312  09:07\n\n{SAID}\n\n阿远  09:10\n\n好\n\n"
        "那就 18:30\n\n小满\ue312  21:10\n\n[图片: 0a.jpg(请在附件中查看)]\n",
    ),
    "mail.html": (
        "wechat-mail",
        False,
        "<html><body>Dear:<br><p>小满 和 阿远 在微信上的聊天记录如下，请查收。</p><p>&mdash;&mdash;&mdash; 2026-03-05 "
        f"&mdash;&mdash;&mdash;</p><p>小满&nbsp;09:07</p><p>{SAID}</p><p>阿远 09:10</p><p>好</p><p>小满 21:10</p>"
        "<p>[图片]</p></body></html>",
    ),
    "msg2024.csv": (
        "wechatmsg",
        True,
        "localId,TalkerId,Type,SubType,IsSender,CreateTime,Status,StrContent,StrTime,Remark,NickName,Sender\n"
        f'1,7,1,0,0,{T1},2,"{SAID}\n顺便拿药",2026-03-05 09:07:00,小满,Mango,wxid_demo\n'
        f"2,7,10000,0,0,{T1},2,撤回,2026-03-05 09:07:00,小满,Mango,wxid_demo\n"
        f"3,7,1,0,1,{T2},2,好,2026-03-05 09:10:00,阿远,阿远,wxid_me\n"
        f"4,7,3,0,0,{T3},2,<msg/>,2026-03-05 21:10:00,小满,Mango,wxid_demo\n",
    ),
    "msg2025.csv": (
        "wechatmsg",
        False,
        f"消息ID,类型,发送人,时间,内容,备注,昵称,更多信息\n1,文本,小满,2026-03-05 09:07:00,{SAID},小满,Mango,more\n"
        "2,系统消息,,2026-03-05 09:08:00,撤回,,,more\n3,文本,阿远,2026-03-05 09:10:00,好,阿远,阿远,more\n"
        "4,图片,小满,2026-03-05 21:10:00,【图片】,小满,Mango,more\n",
    ),
    "msg.txt": (
        "wechatmsg",
        False,
        f"2026-03-05 09:07:00 小满\n{SAID}\n\n"
        "2026-03-05 09:08:00 你撤回了一条消息\n\n2026-03-05 09:09:00\n以上是历史消息\n\n"
        "2026-03-05 09:10:00 阿远\n好\n引用:小满:周五去复查\n\n2026-03-05 21:10:00 小满\n【语音】我下周做手术\n",
    ),
    "weflow.json": (
        "weflow",
        True,
        _json(
            {
                "weflow": {},
                "session": {"wxid": "wxid_demo", "nickname": "Mango", "remark": "小满", "type": "私聊"},
                "messages": [
                    _weflow(T1, "文本消息", 1, SAID, 0),
                    _weflow(T1, "系统消息", 10000, "撤回", 0),
                    _weflow(T2, "文本消息", 1, "好", 1),
                    _weflow(T3, "图片消息", 3, None, 0),
                ],
            }
        ),
    ),
    "arkme.json": (
        "weflow",
        True,
        _json(
            {
                "weflow": {},
                "session": {"wxid": "wxid_demo", "displayName": "小满", "type": "私聊"},
                "senders": [{"senderID": 1, "displayName": "小满"}, {"senderID": 2, "displayName": "阿远"}],
                "messages": [
                    {"createTime": at, "localType": code, "content": text, "isSend": sender - 1, "senderID": sender}
                    for at, code, text, sender in [(T1, 1, SAID, 1), (T2, 1, "好", 2), (T3, 3, None, 1)]
                ],
            }
        ),
    ),
    "weflow.txt": (
        "weflow",
        True,
        f"2026-03-05 09:07:00 '小满'\n{SAID}[引用 我：我要搬家了]\n\n2026-03-05 09:10:00 '我'\n好\n\n"
        "2026-03-05 21:10:00 '小满'\nmedia/images/1.jpg\n",
    ),
    "weclone.csv": (
        "weflow",
        True,
        "id,MsgSvrID,type_name,is_sender,talker,msg,src,CreateTime\n"
        f"1,11,text,0,小满,{SAID},,2026-03-05T01:07:00.000Z\n"
        "2,12,text,1,阿远,你撤回了一条消息,,2026-03-05T01:08:00.000Z\n3,13,text,1,阿远,好,,2026-03-05T01:10:00.000Z\n"
        "4,14,image,0,小满,,a.jpg,2026-03-05T13:10:00.000Z\n",
    ),
    "weflow-sheet.csv": (
        "weflow",
        True,
        "会话信息\n微信ID,wxid_demo,昵称,小满\n\n"
        f"序号,时间,发送者身份,消息类型,内容\n1,2026-03-05 09:07:00,小满,文本消息,{SAID}\n"
        "2,2026-03-05 09:10:00,我,文本消息,好\n3,2026-03-05 21:10:00,小满,图片消息,[图片]\n",
    ),
    "chatlab.json": ("chatlab", False, _json({**_LAB_HEAD, "members": _LAB_MEMBERS, "messages": _LAB_MESSAGES})),
    "chatlab.jsonl": ("chatlab", False, "# a comment\n" + "".join(json.dumps(line) + "\n" for line in _LAB_LINES)),
    "chatlog.json": (
        "chatlog",
        True,
        _json([_chatlog("09:07", 1, SAID, False), _chatlog("09:10", 1, "好", True), _chatlog("21:10", 3, "", False)]),
    ),
    "chatlog.csv": (
        "chatlog",
        True,
        f"Time,SenderName,Sender,TalkerName,Talker,Content\n2026-03-05 09:07:00,小满,wxid_demo,小满,wxid_demo,{SAID}\n"
        "2026-03-05 09:10:00,阿远,wxid_me,小满,wxid_demo,好\n"
        "2026-03-05 21:10:00,小满,wxid_demo,小满,wxid_demo,[图片]\n",
    ),
    "chatlog.txt": (
        "chatlog",
        True,
        f"小满(wxid_demo) 03-05 09:07:00\n{SAID}\n\n阿远(我) 03-05 09:10:00\n好\n\n"
        "小满(wxid_demo) 03-05 21:10:00\n![图片](http://localhost/image/1)\n",
    ),
    "pywxdump.csv": (
        "pywxdump",
        True,
        "id,MsgSvrID,type_name,is_sender,talker,room_name,msg,src,CreateTime\n"
        f"1,11,文本,0,小满,wxid_demo,{SAID},,2026-03-05 09:07:00\n"
        "2,12,系统通知,0,小满,wxid_demo,撤回,,2026-03-05 09:08:00\n"
        "3,13,文本,1,我,wxid_demo,好,,2026-03-05 09:10:00\n4,14,图片,0,小满,wxid_demo,图片,a.dat,2026-03-05 21:10:00\n",
    ),
    "result.json": ("telegram", True, _json(TELEGRAM)),
    "account.json": (
        "telegram",
        True,
        _json({"about": "", "personal_information": {"user_id": 7}, "chats": {"list": [TELEGRAM]}}),
    ),
    "_chat.txt": (
        "whatsapp",
        False,
        "[2026/3/5 上午9:07:00] 小满: \u200e消息和通话已进行端到端加密。\n"
        f"[2026/3/5 上午9:07:00] 小满: {SAID}\n顺便拿药\n"
        "[2026/3/5 上午9:10:00] 阿远:好\n\u200e[2026/3/5 下午9:10:00] 小满: \u200e<附件: 1.jpg>\n",
    ),
}
