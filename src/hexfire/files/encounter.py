"""From an encounter file to the state that a fight starts in."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct, structs

from hexfire import limits
from hexfire import rules as games
from hexfire.dice import sources
from hexfire.errors import IllegalAction, InputError
from hexfire.fight import field, roster, schema, turns
from hexfire.fight.combatant import Combatant, Entry
from hexfire.fight.commands.setup import brew
from hexfire.fight.reading import at, build, key_of
from hexfire.fight.ruleset import AnyRules
from hexfire.fight.scene import AnyScene, Scene
from hexfire.fight.schema import about
from hexfire.fight.state import AnyState, Settings, State, Turns
from hexfire.files import bundled, encounter_map, personal, text, toml
from hexfire.grid.terrain import Map
from hexfire.names import fold, listing, pick, quoted, squash

_MARGIN = 5  # hexes of open ground past the furthest position, when no map is given


class _Keys(Struct, kw_only=True):
    """The keys at the top of the file, other than homebrew."""

    rules: str
    settings: Annotated[Settings, about("", flat=True)] = Settings()
    options: Annotated[dict[str, Any], about("", aka=("switches",))] = {}
    opening: Annotated[list[str], about("", aka=("surprise",), most=limits.COMBATANTS)] = []
    map: encounter_map.MapKeys | None = None
    combatant: Annotated[list[Any], about("", aka=("combatants",), most=limits.COMBATANTS)] = []


class Source(Struct, frozen=True):
    """An encounter that has been read, but not yet set up."""

    label: str
    rules: AnyRules
    data: Mapping[str, Any]
    party: str | None = None  # the side that survivors of an earlier fight were on
    fallen: tuple[str, ...] = ()  # and those of them who did not survive it

    def after(self, party: str, fallen: Sequence[str]) -> "Source":
        return structs.replace(self, party=party, fallen=tuple(fallen))


def locate(name: str | Path) -> Source:
    """A file, or else the bundled encounter of that name."""
    path, examples = Path(name), bundled.encounters()
    if not path.exists():
        if fold(str(name)) in examples:
            return from_bytes(examples[fold(str(name))], str(name))
        raise InputError(
            f"There is no file {name}. The bundled encounters are {listing(examples, 'and')}."
        )
    return from_bytes(text.read_bytes(path, limits.ENCOUNTER_BYTES), str(path))


def examples() -> list[dict[str, str]]:
    """The name, rules, title and description of each bundled encounter."""
    read = {name: toml.parse(data.decode()) for name, data in bundled.encounters().items()}
    about = ("rules", "title", "description")
    return [{"name": name, **{key: keys[key] for key in about}} for name, keys in read.items()]


def from_bytes(data: bytes, label: str) -> Source:
    text.check_size(data, label, limits.ENCOUNTER_BYTES)
    with at(label):
        keys = toml.parse(text.decode(data))
    return from_keys(keys, label)


def from_keys(data: Mapping[str, Any], label: str) -> Source:
    with at(label):
        game = next((value for key, value in data.items() if squash(key) == "rules"), None)
        if game is None:
            raise InputError(
                f'It must begin with rules = "{games.GAMES[0]}", or {listing(games.GAMES[1:])}.'
            )
        with at("rules"):
            return Source(label, games.load(str(game)), data)


def set_up(source: Source, dice: sources.Source, survivors: Sequence[Combatant] = ()) -> AnyScene:
    """Survivors take the place, and the position, of any combatant with their name."""
    rules = source.rules
    with at(source.label):
        keys, homebrew = _split(rules, source.data)
        with at("options"):
            options = build(rules.options, keys.options)
        state: AnyState = State(options=options, settings=keys.settings, turns=Turns())
        scene: AnyScene = Scene(rules, state, dice, personal.catalogue(rules))
        for kind, rows in homebrew.items():
            brew(
                scene, kind, [_row(scene, kind, number, row) for number, row in enumerate(rows, 1)]
            )
        entries = [_entry(rules, number, row) for number, row in enumerate(keys.combatant, 1)]
        roster.require_room(sum(entry.count for _, entry in entries))
        with at("map"):
            state.map = encounter_map.make(scene, keys.map) if keys.map else _open_ground(entries)
        try:
            _populate(scene, source, entries, survivors)
        except IllegalAction as error:
            raise InputError(str(error)) from None
        with at("opening"):
            state.turns.opening = [who.name for who in roster.group(scene, keys.opening)]
    turns.settle(scene)
    return scene


def _split(rules: AnyRules, data: Mapping[str, Any]) -> tuple[_Keys, dict[str, list[Any]]]:
    kinds = {word: kind.name for kind in rules.kinds for word in (kind.name, kind.plural)}
    homebrew: dict[str, list[Any]] = {}
    rest = {}
    for key, value in data.items():
        if kind := kinds.get(squash(key)):
            homebrew.setdefault(kind, []).extend(value if isinstance(value, list) else [value])
        elif key_of(_Keys, key):
            rest[key] = value
        else:
            known = [*(f.name for _, f in schema.flattened(_Keys)), *kinds.values()]
            pick(key, dict.fromkeys(known), "key", squash)
    if sum(map(len, homebrew.values())) > limits.CATALOGUE_ROWS:
        raise InputError(f"Its homebrew is past the limit of {limits.CATALOGUE_ROWS:,} rows.")
    return build(_Keys, rest), homebrew


def _place(kind: str, number: int, row: Any) -> str:
    if not isinstance(row, Mapping):
        raise InputError(f"{kind} {number} must be a table of keys, under [[{kind}]].")
    name = next((value for key, value in row.items() if squash(key) in ("name", "template")), None)
    return f"{kind} {number}" + (f" ({quoted(name)[1:-1]})" if name else "")


def _row(scene: AnyScene, kind: str, number: int, row: Any) -> Any:
    with at(_place(kind, number, row)):
        return scene.catalogue.read_row(kind, row)


def _entry(rules: AnyRules, number: int, row: Any) -> tuple[str, Entry]:
    with at(place := _place("combatant", number, row)):
        return place, build(rules.entry, row)


def _open_ground(entries: list[tuple[str, Entry]]) -> Map | None:
    places = [
        place for _, entry in entries for place in (entry.position, *entry.positions) if place
    ]
    if not places:
        return None
    width, height = (
        min(limits.MAP_SIDE, max(axis) + 1 + _MARGIN) for axis in zip(*places, strict=True)
    )
    return Map.blank(width, height)


def _populate(
    scene: AnyScene,
    source: Source,
    entries: list[tuple[str, Entry]],
    survivors: Sequence[Combatant],
) -> None:
    state = scene.state
    coming = {fold(who.name): who for who in survivors}
    fallen = set(map(fold, source.fallen))
    made: list[tuple[str, Entry, Combatant]] = []
    for place, entry in entries:
        with at(place):
            for who in roster.create(scene, entry):
                if survivor := coming.pop(fold(who.name), None):
                    survivor.position, survivor.side = who.position, who.side
                if fold(who.name) not in fallen:
                    roster.join(scene, survivor or who)
                    made.append((place, entry, survivor or who))
    sides = state.sides()
    if (
        not survivors
        and state.settings.party == Settings().party
        and sides
        and "party" not in sides
    ):
        named = (who.side for _, entry, who in made if not entry.template)
        state.settings = structs.replace(state.settings, party=next(named, "party"))
    for who in coming.values():
        who.side = state.settings.party if who.side == source.party else who.side
        roster.join(scene, who)
    for place, entry, who in made:
        with at(f"{place}: distances"):
            for name, apart in entry.distances.items():
                for other in roster.group(scene, [name]) if fold(name) not in fallen else ():
                    field.remember(who, other, apart)
    roster.welcome(scene, list(state.combatants.values()))
