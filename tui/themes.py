"""Muse's two colour themes. Textual's own can be chosen too, so styles use only the standard variables."""

from textual.theme import Theme


def _build_theme(name: str, *, dark: bool, muted: str, faint: str, line: str, cursor: str, **colours: str) -> Theme:
    tones = ("primary", "secondary", "accent", "success", "warning", "error")
    variables = {f"text-{tone}": colours[tone] for tone in tones} | {
        "text": colours["foreground"],
        "text-muted": muted,
        "text-disabled": faint,
        "foreground-muted": muted,
        "foreground-disabled": faint,
        "border-blurred": line,
        "block-cursor-background": cursor,
        "block-cursor-foreground": colours["foreground"],
        "block-cursor-text-style": "none",
        "block-cursor-blurred-background": cursor,
        "input-cursor-background": colours["primary"],
        "scrollbar": line,
        "scrollbar-hover": faint,
        "scrollbar-background": colours["background"],
    }
    return Theme(name=name, dark=dark, variables=variables, **colours)  # pyright: ignore[reportArgumentType]


DARK = _build_theme(
    "muse-dark",
    dark=True,
    background="#15171e",
    surface="#1c1f28",
    panel="#262a36",
    foreground="#d8dbe5",
    muted="#9ca2b5",
    faint="#7f869d",
    line="#373c4d",
    cursor="#2b3350",
    primary="#93aef5",
    secondary="#c0a3f0",
    accent="#e6b87c",
    success="#8fcca0",
    warning="#e6b87c",
    error="#f08f8f",
)

LIGHT = _build_theme(
    "muse-light",
    dark=False,
    background="#faf7f1",
    surface="#f2eee5",
    panel="#e8e3d7",
    foreground="#2c2e38",
    muted="#5b5d6a",
    faint="#706f6b",
    line="#d0c9ba",
    cursor="#dfe4f6",
    primary="#3a58b5",
    secondary="#7549b0",
    accent="#9a5a0c",
    success="#2a7545",
    warning="#9a5a0c",
    error="#b83a3a",
)


def theme_overrides(theme: Theme) -> dict[str, str]:
    """Textual's own themes draw inactive borders too faintly for panes, and its ANSI ones have no muted text."""
    if theme.ansi:
        names = ("foreground-muted", "foreground-disabled", "border-blurred", "block-cursor-blurred-background")
        return dict(zip(names, ("ansi_default", "ansi_bright_black", "ansi_bright_black", "ansi_default"), strict=True))
    return {} if theme in (DARK, LIGHT) else {"border-blurred": "#80808070"}
