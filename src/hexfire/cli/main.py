"""The `hexfire` command."""

import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from hexfire import rules as games
from hexfire.cli import dispatch, helping
from hexfire.cli.tool import Context
from hexfire.errors import HexfireError, InputError
from hexfire.fight import commands
from hexfire.names import pick, squash
from hexfire.session.opening import save_or_encounter
from hexfire.session.session import Session

_HELP = ("--help", "-h", "help")
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
        return status
    except HexfireError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # as in `hexfire log SAVE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(words: list[str]) -> int:
    as_json = "--json" in words
    words = [word for word in words if word != "--json"]
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        print(f"hexfire {version('hexfire')}")
        return 0
    if not words or words[0] in _HELP or {"--help", "-h"} & set(words):
        print(_help(next((word for word in words if word not in _HELP), None)))
        return 0
    verb, rest = _spell(words[0]), words[1:]
    tool = dispatch.tools().get(verb)
    needs = tool.needs if tool else "save"
    if needs != "nothing" and (not rest or rest[0].startswith("--")):
        raise InputError(f"{verb} needs a {needs} right after it. See: hexfire help {verb}")
    session = None
    if needs != "nothing":
        name = rest.pop(0)
        session = Session.open(Path(name)) if needs == "save" else save_or_encounter(name)
    context = Context(session, as_json=as_json)
    try:
        output = dispatch.perform(context, verb, rest)
    finally:
        if session:
            session.close()
    if output and as_json:
        print(json.dumps(output.json, ensure_ascii=False))
    elif output:
        from hexfire.cli.screen import Screen

        output.draw(Screen())
    return context.status


def _spell(verb: str) -> str:
    if verb in dispatch.tools():
        return verb
    known = list(dispatch.tools())
    for game in games.GAMES:  # loaded one by one, since most verbs are in the first
        known += commands.verbs(games.load(game))
        if verb in known:
            return verb
    return pick(verb, dict.fromkeys(known), "command", squash)


def _help(topic: str | None) -> str:
    if topic is None:
        return helping.overview()
    if topic in games.GAMES:
        return helping.of_game(games.load(topic))
    return helping.of_verb(_spell(topic), map(games.load, games.GAMES))
