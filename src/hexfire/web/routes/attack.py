"""The attack panel: the odds of a shot that is being considered."""

from typing import Any

from msgspec import Struct
from starlette.responses import Response

from hexfire.errors import HexfireError, IllegalAction
from hexfire.fight import commands
from hexfire.fight.reading import as_hex
from hexfire.fight.view import Preview
from hexfire.session.previews import Previewer
from hexfire.web import drawing, forms
from hexfire.web.panels import Moment
from hexfire.web.routes import api
from hexfire.web.visit import Visit, route

_COMPARED = 8


class _Asked(Struct):
    fields: dict[str, Any]
    force: bool = False
    override: bool = False
    compare: bool = False


def panel(visit: Visit) -> Response:
    asked, room, viewer = visit.json(_Asked), visit.room, visit.viewer
    moment = room.moment(viewer)
    actor = moment.actor(viewer)
    if actor is None:
        raise IllegalAction("It is nobody's turn.")
    fields = {"who": actor.name, "target": ""} | asked.fields
    lens, target = moment.lens, str(fields["target"])
    attacker = lens.find(str(fields["who"]))
    victim = None if as_hex(target) else lens.find(target)
    apart = lens.distance(attacker, victim) if victim else None
    previewer = api.previewer(visit, override=asked.override)
    varied = previewer.varied(fields, fields.get("weapon") or attacker.holding)
    preview: Preview | None = None
    refusal: HexfireError | None = None
    with room.using() as session:
        form = forms.for_verb(session, moment.view, viewer, "attack", fields)
        spare = session.lens(viewer)
    try:
        preview = previewer.odds(fields)
        shot = commands.read(room.rules, "attack", fields)
        unpaid = spare.trial(spare.find(attacker.name), shot, force=asked.force)
        refusal = unpaid if isinstance(unpaid, IllegalAction) and not asked.override else None
    except HexfireError as error:
        refusal = error
    controls = _controls(form, varied, attacker.holding, apart)
    if not viewer.gm and (apart is not None or victim is None):
        del controls["range"]
    parts = drawing.body(room.rules.id) if victim else []
    return visit.html(
        "panels/attack.html",
        rules=room.rules,
        attacker=attacker,
        target=victim.name if victim else target,
        victim=victim,
        apart=apart,
        controls=controls,
        first={"weapon", "modifier", *varied, *["range"] * (moment.view.map is None)} - {"aim"},
        preview=preview,
        refusal=refusal,
        overridable=viewer.gm and isinstance(refusal, IllegalAction) and not asked.override,
        bars=drawing.bars(preview.odds.distribution) if preview and preview.odds else [],
        parts=[(part, _try(previewer, fields | {"aim": part["aim"]})) for part in parts],
        aim=fields.get("aim", ""),
        compared=previewer.alternatives(fields)[:_COMPARED] if asked.compare else [],
        overlay=_overlay(visit, moment, fields),
    )


def _controls(
    form: forms.Form, varied: dict[str, list[Any]], holding: str | None, apart: int | None
) -> dict[str, forms.Control]:
    """The attack's form, with what this attacker has to choose from as lists."""
    controls = {control.name: control for group in form.groups for control in group.controls}
    controls["range"].hint = "" if apart is None else str(apart)
    weapon = controls["weapon"]
    weapon.hint = f"{holding} (in hand)" if holding else ""
    weapon.options = list(dict.fromkeys([*weapon.options, *varied.get("weapon", ())]))
    for name, values in varied.items():
        if controls[name].kind == "number":  # such as the bullets in a burst
            controls[name].kind = "select"
            controls[name].options = [str(count) for count in range(max(values), 1, -1)]
    return controls


def reach(visit: Visit) -> dict[str, Any]:
    lens = visit.room.moment(visit.viewer).lens
    costs = lens.reach(lens.find(visit.query.get("who", "")))
    return {
        "unit": visit.room.rules.budget_unit,
        "costs": [[*h, cost] for h, cost in costs.items()],
    }


def _try(previewer: Previewer, fields: dict[str, Any]) -> Preview | None:
    try:
        return previewer.odds(fields)
    except HexfireError:
        return None


def _overlay(visit: Visit, moment: Moment, fields: dict[str, Any]) -> dict[str, Any] | None:
    """The line of fire, the rings of a blast, and who stands in them."""
    lens = moment.lens
    attacker, target = lens.find(str(fields["who"])), str(fields["target"])
    end = as_hex(target) or lens.find(target).position
    if attacker.position is None or end is None:
        return None
    name = fields.get("weapon") or attacker.holding
    known = attacker.weapons if lens.knows_figures(attacker) else []
    radius = max((visit.room.rules.blast_radius(w) for w in known if w.name == name), default=0)
    rings = lens.blast(end, radius) if radius else []
    within = {place for ring in rings for place in ring}
    return {
        "start": drawing.at(attacker.position),
        "end": drawing.at(end),
        "rings": [drawing.outline(ring) for ring in rings],
        "caught": [c for c in moment.view.combatants if c.position in within and not c.gone],
    }


ROUTES = [
    route("POST", "page/attack", panel, anybody=True),
    route("GET", "page/reach", reach, anybody=True),
]
