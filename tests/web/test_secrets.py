"""What is kept from players is removed on the server."""

import re

import pytest

from tests.web.fights import SNIPER, duel, on_a_map

SHOT = {"target": "Brute"}


def everything(guest):
    """All that a player can ask for, as one text."""
    answers = [guest.get(path).text for path in ("", "log", "sheets", "page/log.md", "api/log")]
    for name in ("Brute", "Mari"):
        paths = ("api/sheet", "sheets", "page/character")
        answers += [guest.get(path, name=name).text for path in paths]
        answers.append(guest.get("page/reach", who=name).text)
    for verb in ("attack", "move", "give", "loot", "delay", "dice", "use"):
        answers.append(guest.get("page/form", verb=verb).text)
    answers += [guest.post(path, fields=SHOT).text for path in ("api/odds", "api/compare")]
    answers.append(guest.post("page/attack", fields=SHOT, compare=True).text)
    answers += [str(guest.fight()), str(guest.panels())]
    return "\n".join(answers).replace(guest.link.split("/")[-2], "")


@pytest.mark.parametrize("fight", [duel, on_a_map])
def test_a_hidden_foes_turn_changes_nothing_that_a_player_is_sent(served, fight):
    served.start(fight())
    mari, cass = served.player("Mari"), served.player("Cass")
    mari.do("end-turn")
    assert served.gm.fight()["turn"] == SNIPER
    during = everything(cass)
    assert cass.fight()["turn"] == "Cass"
    assert SNIPER not in cass.send("end-turn").text
    served.gm.do("attack", {"target": "Mari"}, rolls={"hit": 96})
    served.gm.do("move", {"away": "Cass", "by": 1})
    served.gm.do("end-turn")
    assert served.gm.fight()["turn"] == "Cass"
    assert everything(cass) == during
    assert not re.search(f"{SNIPER}|lurkers|Gauss", during)


def test_the_view_is_the_same_as_if_the_hidden_foe_were_not_there(served):
    seen = []
    for absent in (False, True):
        fight = on_a_map()
        fight["combatant"] = [c for c in fight["combatant"] if not (absent and c["name"] == SNIPER)]
        served.start(fight)
        served.gm.do("end-turn")
        seen.append(served.watcher.panels()["panels"])
    assert seen[0] == seen[1]


def test_a_hidden_foes_name_is_no_different_from_a_wrong_one(served):
    served.start(duel())
    mari = served.player("Mari")
    hidden, wrong = (mari.send("attack", {"target": n}).text for n in (SNIPER, "Xespertinx"))
    assert hidden.replace(SNIPER, "Xespertinx") == wrong


def test_being_shot_from_hiding_shows_the_harm_and_not_the_shooter(served):
    served.start(duel())
    mari = served.player("Mari")
    mari.do("end-turn")
    served.gm.do("attack", {"target": "Mari", "modifier": 99}, rolls={"hit": 50, "damage": 22})
    told = everything(mari)
    assert "Mari loses 22 hit points" in told
    assert not re.search(f"{SNIPER}|Gauss", told)


@pytest.mark.parametrize("knowledge", ["rough", "nothing"])
def test_neither_odds_nor_log_give_away_a_secret_defence(served, knowledge):
    served.start(duel(knowledge=knowledge, real_dice=True))
    mari = served.player("Mari")
    told = everything(mari) + str(mari.do("attack", SHOT))
    told += str(mari.do("answer", {"value": 5})) + str(mari.do("answer", {"value": 16}))
    told = re.sub(r"version': '[^']*|data-key=\S*", "", told + everything(mari))
    assert served.gm.card("Brute")["hp"] == 7913
    assert "164" in told  # her own skill
    secrets = r"\b(7919|7913|167)\b|3/70|DT 3|DR 70|Chance 45|loses 6|p_hit|p_kill|histogram"
    assert not re.findall(secrets, told)
    assert mari.card("Brute")["health"] == ("hurt" if knowledge == "rough" else None)


def test_with_open_knowledge_players_get_every_figure(served):
    served.start(duel(knowledge="open"))
    mari = served.player("Mari")
    assert mari.post("api/odds", fields=SHOT).json()["target"] == 45
    assert mari.card("Brute")["hp"] == 7919
    assert SNIPER not in everything(mari)


def test_an_unnoticed_sneak_and_the_rolls_to_notice_are_secret(served):
    pony = {"name": "Pip", "side": "party", "initiative": 1}
    served.start({"rules": "foe", "combatant": [pony, {"name": SNIPER, "side": "raiders"}]})
    pip = served.player("Pip")
    assert SNIPER in everything(pip)
    served.gm.do("hide", {"who": SNIPER, "free": True}, rolls={"sneak": 2, "perception": 77})
    assert not re.search(f"{SNIPER}|d100 77|perception", everything(pip))
