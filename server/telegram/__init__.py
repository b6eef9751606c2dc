"""The Telegram bot: a front end for the owner's phone, which runs inside `muse watch`."""
