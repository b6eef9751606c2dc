"""Plain words, offered as what they could be kept as. Start at `offers.py`; `commands/offers.py` keeps one."""
