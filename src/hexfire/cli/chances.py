"""Verbs that give exact odds."""

TOOLS = ()
