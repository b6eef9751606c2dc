"""Textual keeps its own state in attributes of the classes that Muse extends, so a shared name breaks it."""

import ast
import inspect
import textwrap
from functools import cache

from textual.dom import DOMNode
from textual.screen import Screen

from muse.tui.keymap_check import all_bindings
from muse.tui.modal import Modal

OVERRIDDEN_ON_PURPOSE = {"_handle_exception", "_exception", "_return_code"}


def subclasses(node):
    for child in node.__subclasses__():
        yield child
        yield from subclasses(child)


@cache
def private_names(node):
    """The private attributes that a class's own code sets on `self`, and the private methods that it defines."""
    (body,) = ast.parse(textwrap.dedent(inspect.getsource(node))).body
    stored = (each for each in ast.walk(body) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store))
    names = {each.attr for each in stored if getattr(each.value, "id", "") == "self"}
    names |= {each.name for each in body.body if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)}
    return {name for name in names if name.startswith("_") and not name.startswith("__")}


def test_no_widget_or_screen_takes_a_private_name_of_textuals():
    all_bindings()  # imports every screen
    ours = {node for node in subclasses(DOMNode) if node.__module__.startswith("muse.")}
    taken = {
        f"{node.__name__}.{name}"
        for node in ours
        for base in node.__mro__
        if base.__module__.startswith("textual.")
        for name in private_names(node) & private_names(base) - OVERRIDDEN_ON_PURPOSE
    }
    assert len(ours) > 20
    assert not taken


def test_every_screen_over_the_dashboard_is_a_modal():
    all_bindings()
    screens = {node for node in subclasses(Screen) if node.__module__.startswith("muse.")}
    assert {node.__name__ for node in screens if not issubclass(node, Modal)} == {"Dashboard"}
