"""Action points."""

from hexfire.rules.pnp.character import Character
from hexfire.rules.pnp.health import PnpScene

CALLED_SHOT = 1
RELOAD = USE_ITEM = 2
CHANGE_WEAPON = PICK_UP = STAND_UP = 3


def pay(scene: PnpScene, who: Character, cost: int, what: str) -> None:
    """Spend AP in their turn. What the GM forces, out of turn or past their AP, is free."""
    if not scene.require_turn(who):
        return
    if cost > who.ap_left:
        scene.refuse_unless_forced(f"{what} takes {cost} AP, and {who.name} has {who.ap_left}.")
        return
    who.ap_left -= cost
    if scene.explains:
        scene.work(f"{what}: {cost} AP, {who.ap_left} left.", origin="parent", secret=[who])
