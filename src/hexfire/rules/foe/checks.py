"""Rolls against an attribute or a skill, and what injuries do to them."""

from typing import get_args

from msgspec import Struct

from hexfire.dice.notation import D100
from hexfire.dice.sources import GM
from hexfire.errors import IllegalAction
from hexfire.fight.explain import Origin, Term
from hexfire.fight.reading import key_of
from hexfire.names import listing, pick, squash
from hexfire.rules.foe import mfd
from hexfire.rules.foe.character import GOVERNS, Attribute, Attributes, Character, FoeScene

ATTRIBUTES: dict[str, Attribute] = {name: name for name in get_args(Attribute)}


class Ability(Struct, frozen=True, gc=False):
    """An attribute or a skill of one character."""

    name: str
    label: str
    attribute: Attribute
    base: int
    rank: int | None = None


class Result(Struct, frozen=True, gc=False):
    roll: int
    success: bool
    met: int  # the place of the hardest MFD met, or -1


def names(who: Character) -> list[str]:
    return [*ATTRIBUTES, *GOVERNS, *(skill.name for skill in who.other_skills)]


def spell(who: Character, typed: str) -> str:
    if any(skill.name == typed for skill in who.other_skills):
        return typed
    return key_of(Attributes, typed) or pick(typed, names(who), "attribute or skill", squash)


def lacks(who: Character, name: str) -> str | None:
    """Why they cannot use it, if they cannot."""
    if name in GOVERNS and who.skill_rank(name) is None:
        return f"{who.name} has no {name.title()} skill."
    if name == "flight" and (not who.wings or who.crippled("wings")):
        return f"{who.name}'s wings are crippled." if who.wings else f"{who.name} has no wings."
    return None


def ability(who: Character, name: str) -> Ability:
    """`name` as `spell` gives it."""
    if name in GOVERNS:
        attribute, rank, label = (
            GOVERNS[name],
            who.skill_rank(name) or 0,
            name.replace("_", " ").title(),
        )
    elif name in ATTRIBUTES:
        attribute = ATTRIBUTES[name]
        return Ability(name, name.upper(), attribute, 10 * who.attributes.of(attribute))
    else:
        other = next((skill for skill in who.other_skills if skill.name == name), None)
        if other is None:
            raise IllegalAction(f"{who.name} has no {name} skill.")
        attribute, rank, label = other.attribute, other.rank, name
    return Ability(name, label, attribute, rank + 5 * who.attributes.of(attribute), rank)


def usable(scene: FoeScene, who: Character, typed: str) -> Ability:
    name = spell(who, typed)
    if why := lacks(who, name):
        scene.refuse(why)
    return ability(who, name)


def injury_steps(who: Character, used: Ability, *, accuracy: bool = False) -> list[Term]:
    if not who.wounds:
        return []
    mental = used.attribute in ("int", "per", "cha")
    steps = {
        "crippled head": who.crippled("head") * (1 if accuracy else 2 * mental),
        "crippled torso": 2 * (who.crippled("torso") and used.attribute in ("str", "end", "agi")),
        "crippled legs": who.crippled_legs * (used.name == "sneak"),
        "crippled horn": 2 * (who.crippled("horn") and used.name == "magic"),
    }
    return [Term(label, count, "parent", who.name) for label, count in steps.items() if count]


def base_text(used: Ability) -> str:
    if used.rank is None:
        return f"{used.label} {used.base // 10} x 10"
    return f"{used.label} {used.rank} + {_from_attribute(used)}"


def base_terms(who: Character, used: Ability) -> list[Term]:
    """The two halves of a skill's base."""
    rank = used.rank or 0
    return [
        Term(used.label, rank, "parent", who.name),
        Term(f"for {_from_attribute(used)}", used.base - rank, "parent", who.name),
    ]


def _from_attribute(used: Ability) -> str:
    return f"{used.attribute.upper()} {(used.base - (used.rank or 0)) // 5} x 5"


def target(who: Character, used: Ability, place: int, flat: int = 0) -> int:
    """What they must roll at or under, with their injuries."""
    return mfd.target(used.base, place + _harder(who, used), flat)


def _harder(who: Character, used: Ability) -> int:
    return int(sum(term.value for term in injury_steps(who, used)))


def roll(
    scene: FoeScene,
    who: Character,
    used: Ability,
    place: int,
    name: str,
    *,
    flat: int = 0,
    origin: Origin = "parent",
    graded: bool = False,
    secret: bool = False,
    against: Character | None = None,
) -> Result:
    """`graded` says that the hardest MFD met matters. A `secret` roll is the GM's."""
    steps, needed = _harder(who, used), target(who, used, place, flat)
    highest = mfd.highest_success(needed)
    rungs = mfd.rungs(used.base, steps, flat) if graded else []
    about = f"{who.name}{f' against {against.name}' if against else ''}" if secret else ""
    face = scene.dice.roll(name, GM if secret else who.name, D100, (highest, *rungs), about)
    result = Result(face, face <= highest, mfd.hardest_met(face, rungs))
    if scene.explains:
        causes = listing((term.label for term in injury_steps(who, used)), "and")
        text = f"{who.name} rolls {base_text(used)} at MFD {mfd.name(place + steps)}"
        text += f" ({steps} harder for {causes})" * bool(steps) + f", {flat:+}" * bool(flat)
        text += f": d100 {face} against {needed}, {verdict(result)}"
        meets = "meets" if result.success else "only meets"
        text += f" that {meets} MFD {mfd.name(result.met)}." if result.met >= 0 else "."
        others = [against] if against else []
        scene.work(text, *others, origin=origin, secret=[who], gm_only=secret)
    return result


def verdict(result: Result) -> str:
    critical = result.roll <= mfd.ALWAYS_UP_TO or result.roll >= mfd.NEVER_FROM
    return f"a {'critical ' * critical}{'success' if result.success else 'failure'}"
