"""Small fights whose figures can be worked out by hand, and ways to run the command."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from unittest import mock

import tomli_w

from hexfire import Fight
from hexfire.cli.main import main

HEXFIRE = [sys.executable, "-m", "hexfire"]


def person(name, side="party", sequence=10, **keys):
    """40 HP, 10 AP, AC 0 and a Hunting Rifle (5 AP, 8-20). A d100 of 50 is a plain hit."""
    usual = {
        "attributes": {"st": 5, "pe": 7, "en": 5, "ag": 5, "lk": 5},
        "skills": {"small_guns": 70},
        "weapons": ["Hunting Rifle"],
        "hp": 40,
        "ap": 10,
        "ac": 0,
    }
    return {"name": name, "side": side, "sequence": sequence} | usual | keys


def pony(name, side="party", initiative=10, **keys):
    return {"name": name, "side": side, "initiative": initiative, "weapons": ["10mm Pistol"]} | keys


def encounter(*people, **keys):
    """A, B and C, in that order, unless others are given. B is the enemy. All are 5 apart."""
    people = people or (person("A", sequence=30), person("B", "raiders", 20), person("C"))
    return {"rules": "pnp", "range": 5, "combatant": list(people)} | keys


def ponies(**keys_of_b):
    return encounter(pony("A"), pony("B", "raiders", 20, **keys_of_b), rules="foe", range=15)


def fight(*people, save=None, seed=1, **keys):
    return Fight.new(encounter(*people, **keys), save, seed=seed)


def make_save(path, keys=None):
    Fight.new(keys or encounter(), path, seed=1).close()
    return path


def write_encounter(path, keys=None):
    path.write_text(tomli_w.dumps(keys or encounter()), encoding="utf-8")
    return path


def card(shown, name):
    shown = shown if isinstance(shown, dict) else shown.show()
    return next(each for each in shown["combatants"] if each["name"] == name)


def names(fight):
    return [each["name"] for each in fight.show()["combatants"]]


def turns(fight, count):
    """End turns, and list who has each of the next."""
    taken = []
    for _ in range(count):
        fight.end_turn()
        taken.append(fight.show()["turn"])
    return taken


def hit(fight, attacker, target, damage, **more):
    return fight.attack(attacker, target, rolls={"hit": 50, "damage": damage}, **more)


@dataclass
class Ran:
    status: int
    out: str
    err: str


def run(*words, stdin=""):
    """The command, in this process."""
    out, err = io.StringIO(), io.StringIO()
    lines = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", lines),
    ):
        status = main([str(word) for word in words])
    return Ran(status, out.getvalue(), err.getvalue())


def ok(*words, stdin=""):
    ran = run(*words, stdin=stdin)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def as_json(*words):
    return json.loads(ok(words[0], "--json", *words[1:]))


def refused(*words):
    """The one message of a command that must fail."""
    ran = run(*words)
    assert (ran.status, ran.out) == (1, "")
    assert len(ran.err.splitlines()) == 1
    return ran.err


def spawn(*words, **options):
    """The command, in a process of its own."""
    command = [*HEXFIRE, *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
