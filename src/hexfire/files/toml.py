"""TOML, with its nesting checked first: long dotted keys and deep brackets exhaust tomllib."""

import re
import tomllib
from typing import Any

from hexfire import limits
from hexfire.errors import InputError

_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
    r"|[][{}.,=\n]",
    re.DOTALL,
)


def parse(text: str) -> dict[str, Any]:
    _check_nesting(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"This is not valid TOML: {str(error)[:200]}.") from None
    except ValueError:
        raise InputError("A number in it is far too long.") from None


def _check_nesting(text: str) -> None:
    depth = dots = 0
    for token in _TOKEN.finditer(text):
        mark = token[0][0]
        if mark == ".":
            dots += 1
        elif mark not in "\"'#":
            dots = 0
            depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        if max(depth, dots) > limits.NESTING:
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(f"Line {line} nests past the limit of {limits.NESTING} levels.")
