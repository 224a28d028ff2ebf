"""The personal catalogue: rows that a GM has imported, for every later fight."""

from hexfire.fight.catalogue import Catalogue
from hexfire.fight.ruleset import AnyRules


def catalogue(rules: AnyRules) -> Catalogue:
    """The bundled catalogue, with the personal one over it."""
    return rules.catalogue
