"""Finding a command imports only the module that declares it."""

from muse.core.commands import registry


def test_each_name_and_alias_is_found_in_the_first_module_tried(monkeypatch):
    commands, tried = registry.all_commands(), []
    list_declared = registry._list_declared
    monkeypatch.setattr(registry, "_list_declared", lambda module: tried.append(module) or list_declared(module))
    slow = {}
    for command in commands:
        group, _, word = command.name.partition(" ")
        for typed in (word, *command.aliases):
            tried.clear()
            assert registry.find_command(group, typed) is command
            if len(tried) > 1:
                slow[f"{group} {typed}"] = list(tried)
    assert slow == {}
