"""The verb that plays a fight many times."""

TOOLS = ()
