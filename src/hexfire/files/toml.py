"""TOML, with its nesting checked first: long dotted keys and deep brackets exhaust tomllib."""

import re
import tomllib
from typing import Any

from hexfire import limits
from hexfire.errors import InputError
from hexfire.names import quoted

_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
    r"|[][{}.,=\n]",
    re.DOTALL,
)
_TOO_LONG = "A number in it is far too long."
_SLIPS = (
    (r"[=\[,]\s*[“”„‘’]", 'Use straight quotes (") around text.'),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in lower case."),
    (r"(^|[{,])\s*\w+( \w+)+\s*=", "Put quotes around a key with spaces."),
    (r"=\s*(?!true|false)([^\W\d]|[0-9]+[d/-][0-9])", "Put quotes around text and dice."),
)


def parse(text: str) -> dict[str, Any]:
    _check_nesting(text)
    try:
        # Text pasted from a page has no-break spaces, which mean a space wherever they stand.
        keys = tomllib.loads(text.replace("\u00a0", " "))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"This is not valid TOML: {str(error)[-200:]}.{_hint(text, error)}"
        ) from None
    except ValueError:
        raise InputError(_TOO_LONG) from None
    _check_numbers(keys)
    return keys


def _hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    found = re.search(r"at line ([0-9]+), column [0-9]+\)$", str(error))
    if found is None:
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip()[:300]
    advice = next((f" {advice}" for slip, advice in _SLIPS if re.search(slip, line)), "")
    return f" The line is {quoted(line)}.{advice}"


def _check_numbers(value: Any) -> None:
    """Python cannot so much as print a number of thousands of digits."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_numbers(each)
    elif isinstance(value, int) and value.bit_length() > 128:
        raise InputError(_TOO_LONG)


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
