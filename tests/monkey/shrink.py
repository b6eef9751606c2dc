"""Shortens a failing run by leaving out steps while the same fault still comes."""

import re


def identify(fault):
    """What stays the same about a fault from run to run: the last line of code, and the error's type."""
    places = re.findall(r'File "([^"]+)", line (\d+)', fault)
    kinds = re.findall(r"^([\w.]+)(?::|$)", fault, re.MULTILINE)
    return places[-1:], kinds[-1:]


def shrink(steps, still_fails):
    """The shortest steps found for which `still_fails` holds. The last few come first, since they often suffice."""
    length = 1
    while length < len(steps):
        if still_fails(steps[-length:]):
            steps = steps[-length:]
        length *= 3
    length = len(steps) // 2
    while length:
        start = 0
        while start < len(steps):
            shorter = steps[:start] + steps[start + length :]
            if shorter and still_fails(shorter):
                steps = shorter
            else:
                start += length
        length //= 2
    return steps
