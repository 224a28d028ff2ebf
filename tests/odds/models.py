"""Both games' attacks in icepool, from the text of the rules. Nothing here comes from hexfire."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import floor

from icepool import Die, d

# Highest roll, damage percentage, bypass, and the down, out and extra checks.
CRITICALS = [
    (0, 150, False, None, None, None),
    (7, 150, False, +1, None, None),
    (15, 150, True, None, None, None),
    (20, 150, False, None, +3, None),
    (25, 150, True, +3, None, None),
    (30, 150, True, None, +1, None),
    (40, 200, False, 0, None, None),
    (50, 200, True, None, None, None),
    (60, 200, False, None, +1, None),
    (65, 200, True, 0, None, None),
    (70, 200, True, None, +1, None),
    (76, 300, False, -3, None, None),
    (83, 300, True, None, None, None),
    (90, 300, False, None, -1, None),
    (95, 300, True, -3, None, None),
    (100, 300, True, None, -1, None),
    (130, 300, True, -3, -1, (+1, 150)),
    (160, 300, True, -5, -3, (0, 200)),
    (190, 300, True, -5, -5, (-3, 300)),
    (10**9, 300, True, -5, -5, (-5, 300)),
]
PLAIN = (100, False, False, False, False)


def between(low, high):
    return Die(range(low, high + 1))


@dataclass
class Pnp:
    chance: int
    damage: Die
    hp: int
    bullets: int = 0
    burst_only: bool = False
    critical: int = 5
    bonus: int = 0
    endurance: int = 5
    dt: int = 0
    dr: int = 0
    pool: int = 0  # which one earlier attack filled
    times: Fraction = Fraction(1)
    cap: int = 10
    first: bool = False
    refund: bool = False

    def effects(self):
        """A critical's (percentage, bypass, down, out, True)."""

        def fails(modifier):
            return Die([False]) if modifier is None else d(10) > self.endurance + modifier

        def row(index):
            _, percent, bypass, down, out, extra = CRITICALS[index]
            more = fails(extra[0]).if_else(extra[1], 0) if extra else Die([0])
            return more.map(
                lambda m: fails(down).map(
                    lambda a: fails(out).map(lambda b: (percent + m, bypass, a, b, True))
                )
            )

        rolled = d(100) + self.bonus
        return rolled.map(lambda r: sum(r > top for top, *_ in CRITICALS)).map(row)

    def hits(self):
        """How many hit."""
        if not self.bullets:
            return (d(100) <= self.chance).if_else(1, 0)
        up = self.burst_only or self.bullets <= 5
        needed = min(self.cap, (self.chance + 9 * up) // 10)
        return self.bullets @ (d(10) <= needed).if_else(1, 0)

    def kinds(self):
        """What an attack that has hit turns out to be."""
        critical = (
            d(100) <= min(self.critical, 97) if self.bullets else d(self.chance) <= self.critical
        )
        return critical.if_else(self.effects(), PLAIN)

    def loss(self, hits, percent, bypass):
        dt, dr = self.dt + (self.dr % 10 > 0), self.dr // 10

        def pooled(added):
            before, after = (size - size // 10 * dr for size in (self.pool, self.pool + added))
            return after - before if self.refund else max(0, after - before)

        def hit(percent, dt):
            return self.damage.map(lambda r: max(0, floor(r * percent * self.times / 100) - dt))

        special = hit(percent, 0 if bypass else dt)
        if not self.first:
            return hits @ special if bypass else (hits @ special).map(pooled)
        rest = (hits - 1) @ hit(100, dt)
        return special + rest.map(pooled) if bypass else (special + rest).map(pooled)

    def losses(self):
        """The hit points lost, alone."""
        hits = self.hits()
        some = hits.reroll([0], depth="inf")
        kinds = self.kinds().map(lambda kind: kind[:2], star=False)
        landed = kinds.map(lambda kind: self.loss(some, *kind), star=False)
        return (hits > 0).if_else(landed, 0)

    def events(self):
        hits, kinds = self.hits(), self.kinds()
        some, p_hit = hits.reroll([0], depth="inf"), 1 - hits.probability(0)
        lives = cache(lambda *kind: self.loss(some, *kind).probability("<", self.hp))
        found = dict.fromkeys(("p_critical", "p_kill", "p_knockdown", "p_knockout"), 0)
        for kind, chance in zip(kinds.outcomes(), kinds.probabilities(), strict=True):
            percent, bypass, down, out, critical = kind
            found["p_critical"] += p_hit * chance * critical
            found["p_kill"] += p_hit * chance * (1 - lives(percent, bypass))
            found["p_knockdown"] += p_hit * chance * down * lives(percent, bypass)
            found["p_knockout"] += p_hit * chance * out * lives(percent, bypass)
        return found | {"p_hit": p_hit}


@dataclass
class Foe:
    target: int  # before concealment
    damage: Die  # with the skill's bonus
    dt: int = 0  # less what the weapon ignores, so it may be negative
    per_wound: int = 10
    critical: Fraction = Fraction(1)
    location: Fraction = Fraction(1)
    share: Fraction = Fraction(1)  # for the Explosives rank, or AP rounds on little armour
    add: bool = False
    sneak: bool = False
    blast: bool = False
    concealment: int = 0
    cover_dt: int = 0
    gets_through: bool = False

    def wounds(self):
        """The wounds on the part aimed at, or -1 if the attack does not hit."""

        def succeeds(roll, target):
            return roll <= 5 or (roll <= target and roll < 96)

        @cache
        def hit(natural, through):
            critical = 1
            if self.sneak:
                critical = self.critical if self.critical > 1 else 2
            elif natural and not self.blast:
                critical = max(1, self.critical)
            both = critical > 1 and self.location > 1
            times = critical + self.location if self.add and both else critical * self.location
            dt = max(0, self.dt + self.cover_dt * through)
            past = self.damage.map(lambda roll: max(0, floor(roll * times * self.share) - dt))
            return past // self.per_wound

        def attack(roll):
            if succeeds(roll, self.target - self.concealment):
                return hit(roll <= 5, self.concealment == 100)
            if succeeds(roll, self.target) and self.gets_through:
                return hit(False, True)
            return -1

        return d(100).map(attack)
