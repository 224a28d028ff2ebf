"""What every game's characters and weapons have in common. Each game subclasses all of these."""

from typing import Annotated, Any

from msgspec import Struct

from hexfire import limits
from hexfire.errors import IllegalAction
from hexfire.fight.explain import Gauge
from hexfire.fight.schema import Name, about
from hexfire.fight.tactics import Tactics
from hexfire.grid.hexes import Hex
from hexfire.names import fold, numbered, pick

DEAD = "dead"
FLED = "fled"
PRONE = "prone"
UNCONSCIOUS = "unconscious"
_DISABLING = frozenset((DEAD, FLED, UNCONSCIOUS))

Side = Annotated[str, about("The side that they fight on", role="side")]
Hidden = Annotated[bool, about("The GM hides them from the players")]
RealDice = Annotated[bool, about("They roll their own dice")]
Reacts = Annotated[bool, about("Offer them reactions; if not, they always decline")]
Loaded = Annotated[int | None, about("Rounds in the weapon", low=0)]
Spare = Annotated[int | None, about("Spare rounds; unlimited if not given", low=0)]
Count = Annotated[int, about("How many there are of a thrown weapon", low=0)]
Jammed = Annotated[bool, about("It is jammed")]
Dropped = Annotated[bool, about("It lies on the ground")]


class Timer(Struct, omit_defaults=True):
    """Harms as each of its bearer's turns starts, and counts down as it ends."""

    name: Annotated[str, about("The condition", role="name")]
    turns: Annotated[int | None, about("Turns left", low=1)] = None
    damage: Annotated[str | None, about("Damage each turn", role="dice")] = None
    running: bool = False


class Weapon(Struct, kw_only=True):
    """A carried weapon. Its name is unique on its bearer: `10mm Pistol`, `10mm Pistol 2`."""

    name: str
    model: Any  # the bearer's own copy of the catalogue's row
    loaded: Loaded = None
    spare: Spare = None
    count: Count = 1
    jammed: Jammed = False
    dropped: Dropped = False
    lies_at: Hex | None = None

    @property
    def natural(self) -> bool:
        """Part of the body: it cannot be dropped, handed over or looted."""
        raise NotImplementedError

    @property
    def stacks(self) -> bool:
        """Counted, and used up as it is thrown."""
        raise NotImplementedError

    @property
    def calibre(self) -> str | None:
        """Weapons of one calibre can share rounds."""
        raise NotImplementedError

    @property
    def status(self) -> str:
        """A few words on its state, such as `7/12, jammed`."""
        raise NotImplementedError

    @property
    def steps_left(self) -> int:
        """The steps of wear that it can take before it is useless."""
        return 1

    def trouble(self, bearer: str) -> str | None:
        """Why it cannot be used now, for a reason that every game has."""
        if self.dropped:
            return f"{bearer}'s {self.name} lies on the ground: pick it up first."
        if self.loaded == 0 and not self.jammed:
            return f"{bearer}'s {self.name} is empty: reload first."
        return f"{bearer} has no {self.name} left." if self.count == 0 else None

    def recover(self) -> None:
        """It is no longer on the ground."""
        self.dropped, self.lies_at = False, None


class Combatant(Struct, kw_only=True):
    name: str
    side: Side
    hidden: Hidden = False
    real_dice: RealDice = False
    reacts: Reacts = True
    tactics: Annotated[Tactics, about("", flat=True)] = Tactics()
    position: Hex | None = None
    distances: dict[str, int] = {}
    conditions: list[str] = []
    timers: list[Timer] = []
    weapons: list[Any] = []
    holding: str | None = None
    items: dict[str, int] = {}

    @property
    def gone(self) -> bool:
        """Dead or fled: they take no turns and are in nobody's way."""
        return DEAD in self.conditions or FLED in self.conditions

    @property
    def able(self) -> bool:
        return _DISABLING.isdisjoint(self.conditions)

    @property
    def beaten(self) -> bool:
        """Whether their side can no longer count on them."""
        return DEAD in self.conditions or FLED in self.conditions

    @property
    def rank(self) -> tuple[int, ...]:
        """Their place in the turn order, lowest first."""
        raise NotImplementedError

    @property
    def health(self) -> float:
        """1 when unhurt, 0 at death."""
        raise NotImplementedError

    @property
    def budget(self) -> int:
        """The AP or actions that they have left."""
        raise NotImplementedError

    def move_cost(self, hexes: int) -> int | None:
        """What walking that far takes from the budget, or None if they cannot."""
        raise NotImplementedError

    def gauges(self) -> list[Gauge]:
        """What the turn order shows beside their name, health first."""
        raise NotImplementedError

    def figures(self) -> dict[str, Any]:
        """This game's keys of `show --json`."""
        raise NotImplementedError

    def states(self) -> list[str]:
        """Their conditions, and any that follow from their figures. Anybody can see these."""
        return list(self.conditions)

    def notices(self, other: Any) -> bool:
        return True

    def armour_names(self) -> list[str]:
        """The armour that could be taken from them."""
        raise NotImplementedError

    def take_armour(self, name: str) -> Any:
        raise NotImplementedError

    def receive_armour(self, armour: Any) -> None:
        """Wear it if nothing is in its place, and carry it otherwise."""
        raise NotImplementedError

    def relabel(self, old: str, new: str | None) -> None:
        """Somebody else has been renamed, or (with None) removed."""
        if (distance := self.distances.pop(old, None)) is not None and new is not None:
            self.distances[new] = distance

    def leave_fight(self) -> None:
        """Drop all that belongs to one fight. Injuries, ammunition and wear stay."""
        self.position, self.distances = None, {}
        self.conditions = [word for word in self.conditions if word not in (PRONE, FLED)]
        for timer in self.timers:
            timer.running = False
        for weapon in self.weapons:
            weapon.recover()

    def gain(self, condition: str) -> None:
        if condition not in self.conditions:
            self.conditions.append(condition)

    def lose(self, condition: str) -> None:
        self.conditions = [word for word in self.conditions if word != condition]
        self.timers = [timer for timer in self.timers if timer.name != condition]

    def carried(self, name: str) -> Any:
        for weapon in self.weapons:
            if weapon.name == name:
                return weapon
        by_name = {weapon.name: weapon for weapon in self.weapons}
        return by_name[pick(name, by_name, f"weapon of {self.name}'s called")]

    def receive_weapon(self, weapon: Weapon) -> Weapon:
        """Add it, to a stack of its kind if there is one, and return what now holds it."""
        for own in self.weapons:
            if weapon.stacks and own.model == weapon.model:
                own.count += weapon.count
                stack: Weapon = own
                return stack
        if len(self.weapons) >= limits.CARRIED:
            raise IllegalAction(f"{self.name} is at the limit of {limits.CARRIED} weapons.")
        if any(fold(own.name) == fold(weapon.name) for own in self.weapons):
            [weapon.name] = numbered(weapon.model.name, [own.name for own in self.weapons])
        self.weapons.append(weapon)
        return weapon

    def take_weapon(self, weapon: Weapon) -> None:
        self.weapons = [own for own in self.weapons if own is not weapon]
        if self.holding == weapon.name:
            self.holding = None

    def receive_item(self, name: str, count: int) -> None:
        """A negative count takes them away."""
        name = next((own for own in self.items if fold(own) == fold(name)), name)
        self.items[name] = self.items.get(name, 0) + count
        if self.items[name] <= 0:
            del self.items[name]


class WeaponEntry(Struct, kw_only=True, omit_defaults=True):
    """The keys of a carried weapon in an encounter file."""

    name: Name
    loaded: Loaded = None
    spare: Spare = None
    count: Count = 1
    jammed: Jammed = False
    dropped: Dropped = False


class Entry(Struct, kw_only=True, omit_defaults=True):
    """The keys of a `[[combatant]]` in an encounter file."""

    name: Annotated[str | None, about("The name", role="name")] = None
    template: Annotated[str | None, about("A creature to start from")] = None
    count: Annotated[int, about("How many", low=1, high=limits.COMBATANTS)] = 1
    side: Annotated[str | None, about("The side that they fight on", role="side")] = None
    position: Annotated[Hex | None, about("Their hex", role="hex")] = None
    positions: Annotated[list[Hex], about("A hex for each of `count`", role="hex")] = []
    distances: Annotated[dict[str, int], about("Distances to others, by name", low=0)] = {}
    hidden: Hidden = False
    real_dice: RealDice = False
    reacts: Reacts = True
    tactics: Annotated[Tactics, about("", flat=True)] = Tactics()
    conditions: Annotated[list[str], about("Conditions at the start", role="name")] = []
    timers: list[Timer] = []
    items: Annotated[dict[str, int], about("Items carried, and how many", low=0)] = {}
