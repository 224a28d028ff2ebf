"""Positional arguments, flags and help, all derived from a Struct."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec import Struct, inspect

from hexfire.errors import InputError
from hexfire.fight import schema
from hexfire.fight.schema import Field
from hexfire.names import pick, quoted

_MANY = (inspect.ListType, inspect.DictType)


class Signature:
    """How one verb's words are read. `optional` makes every field a flag that may be left out."""

    def __init__(self, verb: str, *kinds: type[Struct], optional: bool = False) -> None:
        self.verb = verb
        fields = [f for kind in kinds for f in schema.fields(kind) if f.about.help]
        placed = (f for f in fields if f.about.positional or (f.required and not f.about.flag))
        self.positional = [] if optional else list(placed)
        self.flags = {flag_of(f): f for f in fields if f not in self.positional}
        # The actor may stand first, wherever the count of words shows that it does.
        fixed = not any(isinstance(f.shape, _MANY) or not f.required for f in self.positional)
        self.actor = self.flags.get("--who") if fixed and not optional else None

    def parse(self, words: Sequence[str]) -> dict[str, Any]:
        """Keys and values that are still text. Only those given are there."""
        parser = _Parser(prog=self.verb, add_help=False, allow_abbrev=False)
        parser.add_argument("words", nargs="*", default=[])
        for flag, field in self.flags.items():
            parser.add_argument(
                flag, dest=f".{field.name}", default=argparse.SUPPRESS, **_action(field)
            )
        known, strays = parser.parse_known_intermixed_args(words)
        for stray in strays:
            pick(stray.split("=")[0], self.flags, f"flag of {self.verb} called")
        given = {key[1:]: value for key, value in vars(known).items() if key != "words"}
        for field in self.flags.values():
            if field.name in given and isinstance(field.shape, inspect.DictType):
                given[field.name] = _pairs(given[field.name], joined=True)
        return self._place(known.words) | given

    def usage(self, lead: str = "") -> str:
        words = [lead, "[WHO]" * bool(self.actor), *map(_placeholder, self.positional)]
        words += [
            f"{flag} {f.name.upper()}"
            for flag, f in self.flags.items()
            if f.required and self.positional
        ]
        return " ".join(filter(None, (self.verb, *words)))

    def help(self) -> list[tuple[str, str]]:
        rows = [(field.name.upper(), _described(field)) for field in self.positional]
        for flag, field in self.flags.items():
            if isinstance(field.shape, inspect.BoolType):
                rows.append(
                    (f"{flag}, --no-{flag[2:]}" if field.optional else flag, field.about.help)
                )
            else:
                rows.append((f"{flag} {_value_name(field)}", _described(field)))
        return rows

    def _place(self, words: list[str]) -> dict[str, Any]:
        given: dict[str, Any] = {}
        if self.actor and len(words) == len(self.positional) + 1:
            given["who"], *words = words
        for field in self.positional:
            if not words:
                if field.required:
                    raise InputError(f"{field.name.upper()} is missing. Usage: {self.usage()}")
            elif isinstance(field.shape, _MANY):
                is_table = isinstance(field.shape, inspect.DictType)
                given[field.name], words = _pairs(words) if is_table else words, []
            else:
                given[field.name], *words = words
        if words:
            raise InputError(
                f"{quoted(words[-1])} is one word too many; put quotes around a name with spaces. "
                f"Usage: {self.usage()}"
            )
        return given


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = message.removeprefix("argument ").replace(
            ": expected one argument", " needs a value"
        )
        raise InputError(f"{self.prog}: {message}.")


def flag_of(field: Field) -> str:
    return "--" + field.name.replace("_", "-")


def _action(field: Field) -> dict[str, Any]:
    if isinstance(field.shape, inspect.BoolType):
        return {"action": argparse.BooleanOptionalAction}
    return {"action": "append"} if isinstance(field.shape, _MANY) else {}


def _pairs(words: list[str], *, joined: bool = False) -> dict[str, Any]:
    """`hp=12`, or `hp 12`. A key that comes again makes a list, or if `joined` a comma list."""
    table: dict[str, Any] = {}
    rest = iter(words)
    for word in rest:
        key, equals, value = word.partition("=")
        if not equals:
            if joined or (following := next(rest, None)) is None:
                raise InputError(f"{quoted(word)} needs a value, written as NAME=VALUE.")
            value = following
        if key not in table:
            table[key] = value
        elif joined:
            table[key] += f",{value}"
        else:
            table[key] = [*(table[key] if isinstance(table[key], list) else [table[key]]), value]
    return table


def _placeholder(field: Field) -> str:
    name = "NAME=VALUE" if isinstance(field.shape, inspect.DictType) else field.name.upper()
    name += "..." * isinstance(field.shape, _MANY)
    return name if field.required else f"[{name}]"


def _value_name(field: Field) -> str:
    if isinstance(field.shape, inspect.DictType):
        return "NAME=VALUE"
    if isinstance(field.shape, inspect.IntType | inspect.FloatType):
        return "N"
    return "COL,ROW" if field.about.role == "hex" else "WORD" if field.choices else "NAME"


def _described(field: Field) -> str:
    choices = ", ".join(map(str, field.choices))
    return f"{field.about.help}: {choices}" if choices else field.about.help
