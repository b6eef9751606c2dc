"""Quoting a value for a palette line."""


def quote(value: str) -> str:
    """`value` as one argument of a palette line, whatever it holds."""
    if len(value.split()) == 1 and value == value.strip() and not value.startswith(("--", "－", '"', "'", "“")):
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
