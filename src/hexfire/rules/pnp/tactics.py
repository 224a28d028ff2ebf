"""What this game adds to the shared tactics: AP, bursts, called shots, stimpaks and cover."""

from collections.abc import Hashable, Iterator
from typing import Any

from msgspec import structs

from hexfire.errors import IllegalAction, InputError
from hexfire.fight import field, movement, tactics_targets
from hexfire.fight.combatant import PRONE
from hexfire.fight.tactics_plans import Arm, View
from hexfire.fight.tactics_turn import Tactician, at_hand, sandbox, stock
from hexfire.grid.hexes import Hex
from hexfire.names import fold
from hexfire.rules.pnp import actions, burst, costs, odds, shot, to_hit
from hexfire.rules.pnp.character import Character
from hexfire.rules.pnp.gear import Weapon
from hexfire.rules.pnp.health import PnpScene
from hexfire.rules.pnp.options import Options
from hexfire.rules.pnp.shot import Order, Shot

DESPERATE = 1 / 3  # the share of hit points below which a stimpak comes before attacking
NEARLY_DEAD, HURT = 10, 30  # hit points; harm past what the target has is wasted
LOW_MAGAZINE = 1 / 4


class PnpTactician(Tactician[Character, Options]):
    def __init__(self, scene: PnpScene) -> None:
        super().__init__(scene)
        self._harms: dict[Hashable, dict[int, float]] = {}
        self._means: dict[Hashable, float] = {}

    def full_budget(self, who: Character) -> int:
        return who.ap

    def bearing(self, who: Character) -> Hashable:
        return tuple(who.conditions), *[w.broken for w in who.weapons]

    def stance(self, scene: PnpScene, who: Character, target: Character) -> Hashable:
        return bool(target.conditions) and target.down

    def life(self, target: Character) -> int | None:
        return NEARLY_DEAD if target.hp <= NEARLY_DEAD else HURT if target.hp <= HURT else None

    def view(self, scene: PnpScene, who: Character, target: Character) -> View | None:
        if who.position is None:
            return ()
        fire = field.line_of_fire(scene, who.position, target.position)
        if fire and fire.blocked:
            return None
        darkness, cover = shot._surroundings(scene, Order(target=target.name), who, target.position)
        return ("darkness", darkness), ("cover", cover)

    def arms(self, scene: PnpScene, who: Character) -> Iterator[Arm]:
        punch = shot.weapon_named(scene, who, shot.PUNCH)
        for weapon in {w.name: w for w in (*who.weapons, punch)}.values():
            if not at_hand(who, weapon):
                continue
            model, loaded = weapon.model, weapon.loaded
            draw = 0 if weapon.natural else costs.CHANGE_WEAPON
            steps = [("pick-up", costs.PICK_UP)] if weapon.dropped else []
            if weapon.jammed or loaded == 0:
                if loaded is None:
                    continue
                steps.append(("reload", costs.RELOAD))
                loaded = model.magazine if weapon.spare is None else loaded + weapon.spare
            if draw and not weapon.dropped and weapon.name != who.holding:
                steps.append(("draw", draw))
            rounds = loaded and min(loaded, model.burst or 1, model.magazine or 1)
            blast = model.blast + 1 if model.blast else 0
            arm = Arm(weapon.name, rounds, 1, model.close, blast, draw, tuple(steps), stock(weapon))
            if not shot.unusable(who, _readied(weapon, arm)):
                yield arm

    def shots(
        self,
        scene: PnpScene,
        who: Character,
        target: Character,
        arm: Arm,
        distance: int,
        view: View,
    ) -> list[tuple[dict[str, Any], Any]]:
        weapon = _readied(shot.weapon_named(scene, who, arm.name), arm)
        if distance > (shot.reach(who, weapon) or distance):
            return []
        attacker = structs.replace(
            who, position=None, weapons=[weapon], holding=arm.name, conditions=list(who.conditions)
        )
        victim = structs.replace(
            target,
            position=None,
            hp=target.max_hp,
            spare_ac=0,
            pools=[],
            conditions=[PRONE] if target.down else [],
        )
        apart, found = sandbox(scene, attacker, victim), []
        for keys in odds.attacks(apart, attacker, victim):
            if keys["weapon"] == arm.name and keys.get("aim") != "torso":
                try:
                    planned = shot.plan(apart, Order(range=distance, **dict(view), **keys))
                except IllegalAction:
                    continue
                found.append(({k: v for k, v in keys.items() if k not in _CAST}, planned))
        return found

    def worth(self, scene: PnpScene, kinds: tuple[int, int], shot: Shot, life: int | None) -> float:
        """The hit points that it takes on average, leaving out any past a kill."""
        if shot.bullets:
            only = shot.weapon.model.burst_only
            needed = burst.bullet_target(shot.chance, shot.bullets, only, scene.options)
            return self._mean(scene, kinds, shot, min(to_hit.CAP, 10 * needed), life)
        # The mean grows evenly with the chance, first through criticals and then plain hits.
        knee = to_hit.capped(shot.critical_chance)
        at_knee = self._mean(scene, kinds, shot, knee, life)
        if shot.chance <= knee:
            return at_knee * shot.chance / max(1, knee)
        at_cap = self._mean(scene, kinds, shot, to_hit.CAP, life)
        return at_knee + (at_cap - at_knee) * (shot.chance - knee) / (to_hit.CAP - knee)

    def _mean(
        self, scene: PnpScene, kinds: tuple[int, int], shot: Shot, chance: int, life: int | None
    ) -> float:
        key = kinds, shot.weapon.name, shot.bullets, shot.order.aim, chance
        mean = self._means.get((key, life))
        if mean is None:
            assert shot.target is not None
            most = min(shot.target.hp, life or shot.target.hp)
            harm = self._harms.get(key)
            if harm is None:
                try:
                    exact = odds.of_shot(sandbox(scene), structs.replace(shot, chance=chance))
                    harm = exact.distribution
                except InputError:  # too many totals to count, so any hit will do
                    harm = {shot.target.hp: chance / 100}
                self.keep(self._harms, key, harm)
            mean = sum([min(loss, most) * share for loss, share in harm.items()])
            self.keep(self._means, (key, life), mean)
        return mean

    def has_gun(self, who: Character) -> bool:
        return any(not weapon.model.close for weapon in who.weapons)

    def sheltered(self, scene: PnpScene, who: Character, target: Character) -> bool:
        here = who.position
        return here is not None and who.tactics.take_cover and _cover(scene, target, here) > 0

    def run_away(self, scene: PnpScene, who: Character) -> None:
        self.do(scene, who, "spend", ap=who.ap_left, on="running away")

    def begin(self, scene: PnpScene, who: Character) -> None:
        if PRONE in who.conditions and who.ap_left >= costs.STAND_UP:
            self.do(scene, who, "stand")
        if who.items and who.health < DESPERATE and who.health * 100 >= who.tactics.flee_below:
            self._heal(scene, who)

    def finish(self, scene: PnpScene, who: Character, target: Character | None) -> None:
        """Whatever is still unspent after this adds to their AC."""
        if who.ap_left >= costs.USE_ITEM and who.items:
            self._heal(scene, who)
        if who.ap_left >= costs.RELOAD and who.holding:
            weapon: Weapon = who.carried(who.holding)
            if _runs_low(weapon) and not (weapon.spare == 0 or weapon.dropped or weapon.broken):
                self.do(scene, who, "reload")
        if target and who.position and who.tactics.take_cover:
            self._take_cover(scene, who, target)

    def _heal(self, scene: PnpScene, who: Character) -> None:
        if who.ap_left >= costs.USE_ITEM and who.max_hp - who.hp >= actions.STIMPAK.high:
            names = (name for name in who.items if fold(name).removesuffix("s") in _STIMPAKS)
            if item := next(names, None):
                self.do(scene, who, "use", item=item)

    def _take_cover(self, scene: PnpScene, who: Character, threat: Character) -> None:
        """Go to the best cover in reach from which they can still shoot as well as before."""
        assert who.position is not None
        if who.tactics.approach in ("hold", "close") or PRONE in who.conditions or threat.gone:
            return
        if not self.has_gun(threat) or shot.weapon_named(scene, who, None).model.close:
            return
        best, most = None, _cover(scene, threat, who.position)
        view = self.view(scene, who, threat)
        for place in tactics_targets.within(scene, who, movement.furthest(who)):
            cover = _cover(scene, threat, place)
            if cover > most and view and self.view_from(scene, who, threat, place) == view:
                best, most = place, cover
        if best is not None:
            self.do(scene, who, "move", to=best)


_CAST = ("who", "target")
_STIMPAKS = ("stimpak", "stimpack")


def _readied(weapon: Weapon, arm: Arm) -> Weapon:
    return structs.replace(weapon, loaded=arm.loaded, jammed=False, dropped=False)


def _runs_low(weapon: Weapon) -> bool:
    loaded, model = weapon.loaded, weapon.model
    if loaded is None or model.magazine is None or loaded >= model.magazine:
        return False
    return loaded < (model.burst or 1) or loaded <= model.magazine * LOW_MAGAZINE


def _cover(scene: PnpScene, threat: Character, place: Hex) -> int:
    """The cover that somebody on that hex would have against the threat."""
    fire = field.line_of_fire(scene, threat.position, place)
    if fire is None or fire.blocked:
        return 0
    return max(map(int, field.covers(field.require_map(scene), fire, place)), default=0)


play_turn = PnpTactician.play_turn
