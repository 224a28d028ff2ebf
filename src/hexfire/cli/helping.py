"""Help, as plain text so that it is quick."""

import shutil
import textwrap
from collections.abc import Iterable

from hexfire import rules as games
from hexfire.cli import dispatch
from hexfire.fight import commands
from hexfire.fight.ruleset import AnyRules

_GROUPS = {
    "act": "Acting",
    "turn": "Turns",
    "gm": "The GM's word",
    "roster": "Who is there",
    "gear": "Gear, and between fights",
    "map": "Map and distances",
    "setup": "Set-up",
}
_LEADS = {"nothing": "", "save": "SAVE", "file": "FILE"}


def overview() -> str:
    rows = [(verb, _summary(tool)) for verb, tool in dispatch.tools().items()]
    return "\n".join(
        [
            "Tabletop combat for Fallout pen and paper (pnp) and Fallout: Equestria (foe).",
            "",
            "Usage: hexfire COMMAND [SAVE] [ARGUMENTS] [--json]",
            "",
            *_columns(rows),
            "",
            "In a fight: attack, move, reload, end-turn, add, remove, repair and more, such as",
            '  hexfire attack fight.hexfire Mari "Raider 2" --aim legs --range 11',
            "",
            f"hexfire help {' or '.join(games.GAMES)} lists a game's commands; "
            "hexfire help COMMAND explains one.",
        ]
    )


def of_game(rules: AnyRules, *, prompting: bool = False) -> str:
    lines = []
    for group, title in _GROUPS.items():
        rows = [
            (verb, c.summary()) for verb, c in commands.verbs(rules).items() if c.group == group
        ]
        lines += [title, *_columns(rows), ""]
    if prompting:
        rows = [(verb, _summary(tool)) for verb, tool in dispatch.tools().items() if tool.in_play]
        lines += [
            "Looking, and taking back",
            *_columns([*rows, ("quit", "Leave. All is saved.")]),
            "",
        ]
    return "\n".join([*lines, "help COMMAND explains one."])


def of_verb(verb: str, every: Iterable[AnyRules], *, prompting: bool = False) -> str:
    """Once if the games agree, and otherwise for each."""
    tool = dispatch.tools().get(verb)
    pages: dict[str, list[str]] = {}
    for rules in every:
        if command := tool or commands.verbs(rules).get(verb):
            signature = dispatch.signature(verb, rules)
            lead = "" if prompting else _LEADS[tool.needs if tool else "save"]
            usage = f"Usage: {'' if prompting else 'hexfire '}{signature.usage(lead)}"
            page = "\n".join([_summary(command), usage, *_columns(signature.help())])
            pages.setdefault(page, []).append(rules.id)
    if (
        tool is None
        and not prompting
        and any(len(ids) < len(games.GAMES) for ids in pages.values())
    ):
        return "\n\n".join(f"In {' and '.join(ids)}: {page}" for page, ids in pages.items())
    return "\n\n".join(
        f"In {' and '.join(ids)}: {page}" if len(pages) > 1 else page for page, ids in pages.items()
    )


def _summary(kind: type) -> str:
    return (kind.__doc__ or "").strip().splitlines()[0]


def _columns(rows: list[tuple[str, str]]) -> list[str]:
    left = max((len(name) for name, _ in rows), default=0) + 4
    width = max(left + 30, min(110, shutil.get_terminal_size().columns))
    return [
        textwrap.fill(
            text, width, initial_indent=f"  {name}".ljust(left), subsequent_indent=" " * left
        )
        for name, text in rows
    ]
