"""Reading a user's file, within a size limit and whatever its encoding."""

import codecs
from pathlib import Path

from hexfire.errors import InputError
from hexfire.names import quoted

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"{quoted(path)} is not a file's name.") from None
    check_size(data, str(path), most)
    return data


def check_size(data: bytes, label: str, most: int) -> None:
    if len(data) > most:
        raise InputError(f"{label} is past the limit of {most / 1_000_000:g} MB.")


def is_guessed(data: bytes) -> bool:
    """Whether `decode` falls back on Windows-1252, which other code pages would pass for."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return b"\0" not in data and not data.startswith(tuple(mark for mark, _ in _MARKS))
    return False


def decode(data: bytes) -> str:
    """By its byte order mark, then as UTF-8, then as Windows-1252: guessers mangle short files."""
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if not marked and b"\0" in data[:2] and data[:200].count(0) > len(data[:200]) / 3:
        marked = "utf-16-le" if data[0] else "utf-16-be"  # without its mark
    for encoding in (marked,) if marked else ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError("This is not a text file that can be read. Save it as UTF-8.")
