"""The errors a caller can meet. Each carries one message that is fit to show to a user."""


class HexfireError(Exception):
    """The base of every error that Hexfire raises on purpose."""


class InputError(HexfireError):
    """Something typed or read from a file is malformed, unknown or past a limit."""


class AmbiguousName(InputError):
    """A name fits several things and is none of them in full."""


class IllegalAction(HexfireError):
    """The request is well formed, but the rules or the state of the fight forbid it."""


class SaveError(HexfireError):
    """A save cannot be opened or written."""
