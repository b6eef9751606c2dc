"""Chooses the monkey's next step from the live keymap, the command registry and the records in the store.

A step is a list of plain values, its name first, so that a run can be written down and played again.
"""

from collections import Counter
from contextlib import suppress

from textual.widgets import Input, TextArea

from muse.core.commands.completion import complete
from muse.core.commands.registry import all_commands
from muse.core.errors import MuseError
from muse.core.kinds.operations import table_for
from muse.core.text.quoting import quote

from . import texts

_SIZES = [(80, 24)] * 5 + [(120, 40), (60, 20), (112, 34), (72, 12), (80, 3), (200, 2), (3, 50), (1, 1)]
_TEXT_BY_PLACEHOLDER = {
    **dict.fromkeys(("WHEN", "D", "DAY", "DATE"), texts.TIMES),
    **dict.fromkeys(("N", "DAYS", "YEAR", "CHANGE"), texts.NUMBERS),
    "RULE": texts.RULES,
    "URL": texts.ADDRESSES,
    "PATH": texts.PATHS,
    "VALUE": [*texts.NUMBERS, *texts.TIMES, "true", "false", "scout", "muse-light", "high"],
}
_ANY_TEXT = [*texts.WORDS, *texts.WORDS, *texts.TIMES, *texts.RULES, *texts.NUMBERS]


class StepChooser:
    def __init__(self, rng, muse):
        self._rng, self._muse = rng, muse
        self._commands = [each for each in all_commands() if each.handler]
        self._tried, self._steps_on = set(), Counter()

    def choose(self, app):
        """The more steps a kind of screen has had, the sooner it is left."""
        self._steps_on[type(app.screen)] += 1
        in_field = isinstance(app.focused, Input | TextArea)
        weights = {
            self._press_bound_key: 30 if in_field else 62,
            self._press_several: 3,
            self._type_text: 14 if in_field else 1,
            self._paste_text: 14 if in_field else 1,
            self._submit: 12 if in_field else 0,
            self._run_line: 1 if in_field else 8,
            self._leave: 0 if app.screen is app.dashboard else 1 + self._steps_on[type(app.screen)] / 2,
            self._click: 7,
            self._turn_wheel: 2,
            self._resize: 8 if app.size.width < 20 or app.size.height < 8 else 2,
            self._change_elsewhere: 4,
            self._poll: 4,
            self._pass_time: 0.7,
            self._interrupt: 0.3 if in_field else 0.03,
        }
        return self._rng.choices(list(weights), list(weights.values()))[0](app)

    def _press_bound_key(self, app):
        """Each action is as likely as another, however many keys it has; one not tried here yet is more likely."""
        keys = {}
        for key, active in app.screen.active_bindings.items():
            keys.setdefault((type(active.node).__name__, active.binding.action), []).append((key, active.binding.id))
        if not keys:
            return ["press", "escape"]
        actions = list(keys)
        weights = [self._weigh(action, has_id=bool(keys[action][0][1])) for action in actions]
        (action,) = self._rng.choices(actions, weights)
        self._tried.add(action)
        return ["press", self._rng.choice(keys[action])[0]]

    def _weigh(self, action, has_id):
        if action[1].endswith(("quit", "demo", "theme")):  # these restart or restyle the app, which is slow
            return 0.05
        if "palette" in action[1]:  # whole lines are a step of their own
            return 0.3
        return (1 if has_id else 0.15) * (1 if action in self._tried else 3)

    def _press_several(self, app):
        keys = [self._press_bound_key(app)[1] for _ in range(self._rng.randint(2, 3))]
        return ["press", *keys, self._rng.choice(["enter", "escape", "space", "y", keys[-1], "？", "【"])]

    def _type_text(self, _):
        return ["press", *self._rng.choice(_ANY_TEXT)[:4]]

    def _paste_text(self, _):
        rare = [texts.CHAT, texts.ARTICLE, *texts.ADDRESSES, *texts.PASTE_ONLY, *texts.SENTENCES, *texts.FILES]
        return ["paste", self._rng.choice(self._rng.choice([_ANY_TEXT, _ANY_TEXT, rare]))]

    def _submit(self, _):
        return ["press", self._rng.choice(["enter", "enter", "escape"])]

    def _leave(self, _):
        return ["leave"]

    def _run_line(self, _):
        return ["line", self._rng.choice(texts.SENTENCES) if self._rng.random() < 0.1 else self._make_line()]

    def _click(self, app):
        return ["click", *self._pick_cell(app), self._rng.choice([1, 1, 2, 3]), self._rng.choice([1, 1, 1, 1, 3])]

    def _turn_wheel(self, app):
        if self._rng.random() < 0.3:
            return ["drag", *self._pick_cell(app), *self._pick_cell(app)]
        return ["wheel", *self._pick_cell(app), self._rng.choice(["up", "down"])]

    def _pick_cell(self, app):
        """A cell of any widget, so that a footer is hit as often as a pane; now and then one just off the screen."""
        region = self._rng.choice([app.size.region, *(each.region for each in app.screen.walk_children())])
        return self._rng.randint(region.x, region.right), self._rng.randint(region.y, max(region.y, region.bottom - 1))

    def _resize(self, _):
        small = self._rng.randint(1, 50), self._rng.randint(1, 14)
        return ["resize", *(small if self._rng.random() < 0.3 else self._rng.choice(_SIZES))]

    def _change_elsewhere(self, app):
        """Half of these take away or close a record, most often the one under the cursor."""
        line = self._make_line([each for each in self._commands if not each.live])
        if self._rng.random() < 0.5:
            current = getattr(app.focused, "current", None) or app.dashboard.active.current
            reference = getattr(current, "reference", None) if self._rng.random() < 0.6 else None
            pattern = self._rng.choice(["forget {}", "forget {}", "forget {} --purge", "done {}", "undo"])
            line = f"/muse {pattern.format(reference or self._pick_reference())}"
        return [self._rng.choice(["other", "race"]), self._rng.choice(["user", "user", "agent"]), line]

    def _poll(self, _):
        return ["poll"]

    def _pass_time(self, _):
        return ["wait", self._rng.choice([1, 5, 60, 14 * 60, 24 * 60, 7 * 24 * 60, 40 * 24 * 60])]

    def _interrupt(self, _):
        return ["signal"]

    def _make_line(self, commands=None):
        rng, command = self._rng, self._rng.choice(commands or self._commands)
        if command.example and "://" not in command.example and rng.random() < 0.3:
            return "/" + command.example.replace("muse wechat ", "wechat ").replace("muse mind ", "mind ")
        line = f"/{command.name} "
        for argument in command.arguments:
            if rng.random() < (0.97 if argument.required else 0.15 if argument.flag else 0.5):
                if argument.kind == "fields":
                    line += f"{self._pick_completion(f'{line}--') or '--title'} "
                elif argument.flag:
                    line += f"--{argument.flag} "
                if argument.kind not in ("switch", "quoted"):
                    line += f"{self._pick_value(line, argument)} "
        return line.strip()

    def _pick_value(self, line, argument):
        rng = self._rng
        if rng.random() < 0.05:
            return rng.choice(_ANY_TEXT)
        if "path" not in argument.completes and (found := self._pick_completion(line)):
            return found
        if argument.placeholder == "ID":
            return self._pick_reference()
        likely = texts.NUMBERS if argument.number else _TEXT_BY_PLACEHOLDER.get(argument.placeholder)
        return quote(rng.choice(likely) if likely else " ".join(rng.choices(texts.WORDS, k=rng.randint(1, 3))))

    def _pick_completion(self, line):
        found = complete(self._muse, line)
        word = self._rng.choice(found).word if found else ""
        return word if word.startswith("--") or not word else quote(word)

    def _pick_reference(self):
        with suppress(MuseError):
            for kind in self._rng.sample(list(self._muse.store.kinds()), 4):
                if records := list(table_for(self._muse, kind).all()):
                    return self._rng.choice(records).reference
        return "goal-1"
