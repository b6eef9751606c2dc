"""Shell completion: the scripts, and the answers to their calls of `muse __complete WORD...`."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from ...core import Companion, MuseError
from ...core.commands import CommandRequest
from ...core.commands.completion import argument_at, complete_word
from ...core.commands.parser import split_command
from ...core.commands.tokens import tokenize_argv
from ...core.text.strings import one_line
from ..runner import print_json

FILES = ":files"

# Candidates are users' text, so each script passes them on as data and never lets its shell expand them.
_BASH = r"""_muse() {
    local word detail
    COMPREPLY=()
    while IFS=$'\t' read -r word detail; do
        if [[ $word == :files ]]; then compopt -o default 2>/dev/null; continue; fi
        printf -v word %q "$word"
        COMPREPLY+=("$word")
    done < <(command muse __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -F _muse muse"""

_ZSH = r"""#compdef muse
_muse() {
    local word detail
    local -a found shown
    command muse __complete "${(@Q)words[2,CURRENT]}" 2>/dev/null | while IFS=$'\t' read -r word detail; do
        found+=("$word")
        shown+=("$word${detail:+  -- $detail}")
    done
    if [[ $found[1] == :files ]]; then _files; else compadd -U -V muse -l -d shown -- "${found[@]}"; fi
}
compdef _muse muse"""

_FISH = r"""function __muse_complete
    set -l current (commandline -ct)
    set -l found (command muse __complete (commandline -opc)[2..] "$current" 2>/dev/null)
    if test "$found[1]" = :files
        __fish_complete_path "$current"
    else
        string join \n -- $found
    end
end
complete -c muse -f -k -a '(__muse_complete)'"""


def run(muse: Companion, request: CommandRequest) -> None:
    """Print one shell's script."""
    script = {"bash": _BASH, "zsh": _ZSH, "fish": _FISH}[request.arguments["shell"]]
    if request.json:
        print_json({"shell": request.arguments["shell"], "script": script})
    else:
        print(script)


def print_completions(words: Sequence[str]) -> None:
    """Print a line for each completion of the last of `words`: the word, a tab and its detail."""
    *before, typed = words or [""]
    home = None
    if "--home" in before[:-1]:
        at = before.index("--home")
        home, before = before[at + 1], before[:at] + before[at + 2 :]
    tokens = tokenize_argv(before)
    with suppress(MuseError):
        argument = argument_at(*split_command(tokens)) if tokens and not typed.startswith("-") else None
        if argument and "path" in argument.completes:
            print(FILES)
            return
    for each in islice(complete_word(Companion.open(home), tokens, typed), 200):
        if each.word != "muse":
            print(one_line(each.word, 2000), one_line(each.detail), sep="\t")
