"""Plain words, offered as what they could be kept as. `offers.py` is the way in; `commands/keeping.py` keeps one."""
