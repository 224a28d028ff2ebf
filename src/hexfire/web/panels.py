"""The panels of a screen. What several viewers share is rendered once."""

import hashlib
from collections import Counter
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import msgspec

from hexfire.fight import commands
from hexfire.fight.view import THE_GM, Card, Entry, View, Viewer
from hexfire.session import suggestions
from hexfire.session.session import Session
from hexfire.web import drawing, forms
from hexfire.web.rendering import render

Screen = Literal["table", "build"]

_LOG_ENTRIES = 30
_TARGETS = 12


class Moment:
    """One state of a fight, as the GM or as the players see it."""

    def __init__(self, session: Session, *, gm: bool) -> None:
        self._session, self._gm = session, gm
        self._viewer = THE_GM if gm else Viewer()
        self._pending = session.save.pending
        self.lens = session.lens(self._viewer)
        self.view = self.lens.view(None)
        self._log = list(islice(self.lens.log(session.save.steps()), _LOG_ENTRIES))
        self._own: dict[tuple[Viewer, frozenset[str]], dict[str, str]] = {}

    def digest(self, viewer: Viewer) -> bytes:
        prompt = self._pending and self.lens.of(viewer).prompt(self._pending)
        return self._shared_digest + msgspec.json.encode(prompt)

    def actor(self, viewer: Viewer) -> Card | None:
        """Whose options this viewer is shown."""
        own = self.lens.of(viewer).own()
        name = self.view.turn if self.view.turn in own or viewer.gm else next(iter(own), None)
        return next((card for card in self.view.combatants if card.name == name), None)

    def panels(self, viewer: Viewer, screen: Screen, taken: set[str]) -> dict[str, str]:
        """HTML by the id of the element that it fills."""
        key = viewer, frozenset(taken)
        if key not in self._own:
            self._own[key] = self._render_own(viewer, taken)
        if screen == "build" and viewer.gm:
            return self._build | {"prompt": self._own[key]["prompt"]}
        return self._table | self._own[key]

    @cached_property
    def _shared_digest(self) -> bytes:
        return hashlib.sha256(msgspec.json.encode([self.view, self._log])).digest()

    @cached_property
    def _table(self) -> dict[str, str]:
        ground = self.view.map
        return {
            "status": self._render("status"),
            "order": self._render("order"),
            "log": self._render("log", entries=keyed(self._log)),
            "latest": self._render("latest", entry=next(iter(self._log), None)),
            "terrain": drawing.terrain(ground) if ground else "",
            "tokens": self._render("tokens", tokens=drawing.tokens(self.view)) if ground else "",
        }

    @cached_property
    def _build(self) -> dict[str, str]:
        session = self._session
        return {
            "status": self._render("status"),
            "roster": self._render("roster"),
            "setup": self._render(
                "setup",
                creatures=session.catalogue().rows("creature"),
                homebrew=session.state().homebrew,
                switches=forms.for_verb(session, self.view, self._viewer, "switch", {}),
                settings=forms.for_verb(session, self.view, self._viewer, "setting", {}),
            ),
        }

    def _render_own(self, viewer: Viewer, taken: set[str]) -> dict[str, str]:
        view, lens, actor = self.view, self.lens.of(viewer), self.actor(viewer)
        acting = actor is not None and actor.name == view.turn
        own = [] if viewer.gm else lens.own()
        party = [] if viewer.gm else [card for card in view.combatants if card.side == view.party]
        values = {
            "actor": actor,
            "acting": acting,
            "targets": self._targets(actor) if actor and acting else [],
            "verbs": suggestions.open_verbs(self._session, viewer, actor.name)
            if actor and acting
            else [],
            "can_repair": commands.lookup(self._session.rules, "repair").players,
            "seems_over": viewer.gm and _seems_over(view),
            "own": [card for card in party if card.name in own],
            "free": [card for card in party if card.name not in taken and not card.gone],
        }
        prompt = lens.prompt(self._pending) if self._pending else None
        return {
            "actor": self._render("actor", **values),
            "prompt": self._render("prompt", prompt=prompt, taken=taken) if prompt else "",
        }

    def _targets(self, actor: Card) -> list[tuple[Card, int | None, bool]]:
        """The nearest enemies, with their distance and whether a wall is in the way.

        Anybody else can be picked from the turn order or the map.
        """
        lens, who = self.lens, self.lens.find(actor.name)
        foes = (c for c in self.view.combatants if c.side != actor.side and not c.gone)
        found = [(card, lens.distance(who, lens.find(card.name))) for card in foes]
        nearest = sorted(found, key=lambda pair: (pair[1] is None, pair[1] or 0))[:_TARGETS]
        return [(card, apart, lens.blocked(who, card.position)) for card, apart in nearest]

    def _render(self, name: str, **values: Any) -> str:
        rules = self._session.rules
        return render(f"panels/{name}.html", view=self.view, gm=self._gm, rules=rules, **values)


def _seems_over(view: View) -> bool:
    in_sight = [card for card in view.combatants if card.side != view.party and not card.unseen]
    return bool(in_sight) and all(card.gone for card in in_sight)


def keyed(latest_first: list[Entry]) -> list[tuple[str, Entry]]:
    """Each entry with a key that follows it down the log, so that an opened one stays open."""
    seen: Counter[str] = Counter()
    found = []
    for entry in reversed(latest_first):
        text = msgspec.json.encode([entry.number, entry.round, entry.lines])
        key = hashlib.sha256(text).hexdigest()[:10]
        seen[key] += 1
        found.append((f"{key}-{seen[key]}", entry))
    return found[::-1]
