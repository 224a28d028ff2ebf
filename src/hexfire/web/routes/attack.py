"""The attack panel: the odds of a shot that is being considered."""

from typing import Any

from msgspec import Struct
from starlette.responses import Response

from hexfire.errors import HexfireError, IllegalAction
from hexfire.fight.reading import as_hex
from hexfire.fight.view import Lens, Preview
from hexfire.session.previews import Previewer, harm_per_cost
from hexfire.web import drawing, forms
from hexfire.web.routes import api
from hexfire.web.visit import Visit, route

_COMPARED = 8


class _Asked(Struct):
    fields: dict[str, Any]
    override: bool = False
    compare: bool = False


def panel(visit: Visit) -> Response:
    asked, room, viewer = visit.json(_Asked), visit.room, visit.viewer
    moment = room.moment(viewer)
    actor = moment.actor(viewer)
    if actor is None:
        raise IllegalAction("It is nobody's turn.")
    fields = {"who": actor.name} | asked.fields
    lens, target = moment.lens, str(fields.get("target", ""))
    attacker = lens.find(str(fields["who"]))
    victim = None if as_hex(target) else lens.find(target)
    previewer = api.previewer(visit, override=asked.override)
    with room.using() as session:
        form = forms.for_verb(session, moment.view, viewer, "attack", fields)
    preview, refused, overridable = None, "", False
    try:
        preview = previewer.odds(fields)
    except HexfireError as error:
        refused, overridable = str(error), isinstance(error, IllegalAction) and not asked.override
    controls = {control.name: control for group in form.groups for control in group.controls}
    apart = lens.distance(attacker, victim) if victim else None
    controls["range"].hint = "" if apart is None else str(apart)
    controls["weapon"].hint = f"{attacker.holding} (in hand)" if attacker.holding else ""
    varied = previewer.varied(fields)
    weapons = [*controls["weapon"].options, *varied.get("weapon", ())]
    controls["weapon"].options = list(dict.fromkeys(weapons))
    if not viewer.gm and (apart is not None or victim is None):
        del controls["range"]
    general = {key: value for key, value in fields.items() if key != "aim"}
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
        refused=refused,
        overridable=overridable,
        bars=drawing.bars(preview.odds.distribution) if preview and preview.odds else [],
        parts=[
            (p, _try(previewer, general | {"aim": p["aim"]})) for p in drawing.body(room.rules.id)
        ],
        aim=fields.get("aim", ""),
        compared=previewer.alternatives(fields)[:_COMPARED] if asked.compare else [],
        harm_per_cost=harm_per_cost,
        overlay=_overlay(visit, lens, fields),
    )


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


def _overlay(visit: Visit, lens: Lens, fields: dict[str, Any]) -> dict[str, Any] | None:
    """The line of fire, and the rings of a blast."""
    attacker, target = lens.find(str(fields["who"])), str(fields["target"])
    end = as_hex(target) or lens.find(target).position
    if attacker.position is None or end is None:
        return None
    name = fields.get("weapon") or attacker.holding
    known = attacker.weapons if lens.knows_figures(attacker) else []
    radius = max((visit.room.rules.blast_radius(w) for w in known if w.name == name), default=0)
    rings = [drawing.outline(places) for places in lens.blast(end, radius)] if radius else []
    return {"start": drawing.at(attacker.position), "end": drawing.at(end), "rings": rings}


ROUTES = [
    route("POST", "page/attack", panel, anybody=True),
    route("GET", "page/reach", reach, anybody=True),
]
