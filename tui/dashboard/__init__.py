"""The main screen: the Today line, five panes, the detail and the keys."""
