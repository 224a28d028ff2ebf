"""Reading lines from a terminal, with completion and history."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec import inspect
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from hexfire.cli import dispatch
from hexfire.cli.prompt import split
from hexfire.errors import HexfireError
from hexfire.fight import schema
from hexfire.files import home
from hexfire.names import fold
from hexfire.session import suggestions
from hexfire.session.session import Session


class FightCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        start = line.rindex('"') if line.count('"') % 2 else line.rfind(" ") + 1
        begun = fold(line[start:].lstrip('"'))
        try:
            options = self._options(split(line[:start]), begun)
        except HexfireError:
            return
        for option in dict.fromkeys(options):
            if fold(option).startswith(begun):
                yield Completion(
                    f'"{option}"' if " " in option else option, start - len(line), option
                )

    def _options(self, words: list[str], begun: str) -> list[str]:
        session, view = self._session, self._session.view()
        verbs = dispatch.verbs_in_play(session.rules)
        if not words and view.prompt and view.prompt.question:
            return [*view.prompt.question.options, "cancel"]
        if not words or words == ["help"]:
            return [*verbs, "help", "quit"]
        if words[0] not in verbs:
            return []
        signature = dispatch.signature(words[0], session.rules)
        valued = {
            f
            for f, field in signature.flags.items()
            if not isinstance(field.shape, inspect.BoolType)
        }
        placed = [w for before, w in pairwise(words) if before not in valued and w[:2] != "--"]
        if words[-1] in valued:
            fields = [signature.flags[words[-1]]]
        elif begun.startswith("-"):
            return list(signature.flags)
        else:
            first = len(placed) - bool(signature.actor and placed)
            fields = signature.positional[first : len(placed) + 1]
            fields += [signature.actor] if signature.actor and not placed else []
            many = (
                isinstance(signature.positional[-1].shape, inspect.ListType | inspect.DictType)
                if signature.positional
                else False
            )
            fields = fields or signature.positional[-1:] * many
        names = {fold(card.name): card.name for card in view.combatants}
        actor = (
            names.get(fold(placed[0]), view.turn) if placed and words[0] != "attack" else view.turn
        )
        found = [w for f in fields for w in suggestions.for_field(session, view, f, actor)]
        figures = {"figures": session.rules.character, "switches": session.rules.options}
        found += [
            f.name
            for field in fields
            if field.name in figures
            for _, f in schema.figures(figures[field.name])
        ]
        return found or list(signature.flags)


def reader(session: Session) -> Callable[[str], str | None]:
    prompt: PromptSession[str] = PromptSession(
        history=_history(), completer=FightCompleter(session), complete_while_typing=False
    )

    def read(label: str) -> str | None:
        while True:
            try:
                return prompt.prompt([("bold", label)])
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None

    return read


def _history() -> History:
    try:
        home.folder().mkdir(parents=True, exist_ok=True)
        (path := home.folder() / "history").touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
