"""Which WeChat ids are not people's, in chats and contact lists alike."""

_SYSTEM_ACCOUNTS = {
    "filehelper",
    "floatbottle",
    "fmessage",
    "medianote",
    "newsapp",
    "notifymessage",
    "qmessage",
    "tmessage",
    "weixin",
}


def is_room(account: str) -> bool:
    """Whether an id is a group's."""
    return account.endswith("@chatroom")


def is_service(account: str) -> bool:
    """Whether an id is an official account or one of WeChat's own."""
    return account.startswith("gh_") or account in _SYSTEM_ACCOUNTS
