"""`hexfire play`: the same verbs at a prompt, with no save to name and pauses for real dice."""

import re
import sys
from collections.abc import Callable, Iterator

from hexfire.cli import dispatch, helping
from hexfire.cli.screen import Screen
from hexfire.cli.tool import Context
from hexfire.errors import HexfireError, InputError
from hexfire.fight.view import View
from hexfire.files import text
from hexfire.names import pick, squash
from hexfire.session.session import Session

# An apostrophe opens a quotation only at the start of a word, so that Mari's needs no escape.
_WORD = re.compile(r"""(?:["“][^"”]*["”]?|(?<!\S)'[^']*'(?!\S)|[^\s"“])+""")
_QUOTED = re.compile(r"""["“]([^"”]*)["”]?|^'([^']*)'$""")
_LEAVE = ("quit", "exit")


def split(line: str) -> list[str]:
    return [_QUOTED.sub(lambda m: m[1] or m[2] or "", word) for word in _WORD.findall(line)]


def play(session: Session) -> int:
    """Returns the exit status: 1 if a line that was piped in was refused, and otherwise 0."""
    screen, context = Screen(), Context(session, prompting=True)
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    view = session.view()
    screen.fight(session.rules, view)
    if interactive:
        from hexfire.cli.completion import reader

        screen.say("Type help for the commands. Tab completes. Every command is saved.", "dim")
        read = reader(session)
    else:
        read = _piped(screen)
    refused = False
    while (line := read(_label(view))) is not None:
        words = split(line)
        if words and words[0].lower() in _LEAVE:
            break
        try:
            _obey(context, screen, words, view)
        except HexfireError as error:
            sys.stdout.flush()
            print(error, file=sys.stderr, flush=True)
            refused = True
        except KeyboardInterrupt:
            screen.say("Stopped.")
        before, view = view, session.view()
        if view.winner and not before.winner:
            screen.say(f"The fight is over: {view.winner} won.", "bold")
    return int(refused and not interactive)


def _obey(context: Context, screen: Screen, words: list[str], view: View) -> None:
    rules = context.session.rules
    known = [*dispatch.verbs_in_play(rules), "help", *_LEAVE]
    question = view.prompt and view.prompt.question
    if question and (not words or words[0] not in known or " ".join(words) in question.options):
        words = ["answer", *words]
    if not words:
        return
    verb, rest = pick("help" if words[0] == "?" else words[0], known, "command", squash), words[1:]
    if verb == "help" and not rest:
        screen.say(helping.of_game(rules, prompting=True))
    elif verb == "help" or "--help" in rest:
        topic = pick(rest[0], known[:-3], "command", squash) if verb == "help" else verb
        screen.say(helping.of_verb(topic, [rules], prompting=True))
    elif output := dispatch.perform(context, verb, rest):
        output.draw(screen)


def _label(view: View) -> str:
    if view.prompt:
        return f"{view.prompt.waiting_for}? "
    card = next((card for card in view.combatants if card.name == view.turn), None)
    gauges = ", ".join(f"{gauge.label} {gauge.value}" for gauge in card.gauges) if card else ""
    return f"{card.name} ({gauges})> " if card else "> "


def _piped(screen: Screen) -> Callable[[str], str | None]:
    """Lines are echoed, so that the output reads as a transcript. `#` starts a comment."""

    def lines() -> Iterator[str]:
        for raw in sys.stdin.buffer:
            try:
                line = text.decode(raw).strip()
            except InputError:
                line = raw.decode(errors="replace").strip()
            if line.startswith("#"):
                screen.say(line)
            else:
                yield line

    source = lines()

    def read(label: str) -> str | None:
        sys.stdout.flush()
        line = next(source, None)
        if line is not None:
            screen.say(f"{label}{line}".rstrip())
        return line

    return read
