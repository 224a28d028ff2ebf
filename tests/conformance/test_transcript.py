"""The bundled ambush, played to its end at the prompt.

toll-bridge.script is what is typed, and toll-bridge.txt what comes of it. After a change of
wording, run this with HEXFIRE_REGENERATE=1 and read the difference.
"""

import os
import subprocess
import sys
from pathlib import Path

from hexfire import Fight

HERE = Path(__file__).parent


def test_the_ambush_at_the_toll_bridge(tmp_path):
    save, golden = tmp_path / "ambush.hexfire", HERE / "toll-bridge.txt"
    Fight.new("toll-bridge", save, seed=14).close()
    played = subprocess.run(
        [sys.executable, "-m", "hexfire", "play", save],
        input=(HERE / "toll-bridge.script").read_text("utf-8"),
        capture_output=True,
        encoding="utf-8",
    )
    assert (played.returncode, played.stderr) == (0, "")

    # Worked out from the rules, so that regenerating cannot pass a wrong fight.
    with Fight.open(save) as fight:
        shown = fight.show()
    cards = {who["name"]: who for who in shown["combatants"]}
    assert (shown["winner"], shown["round"]) == ("party", 3)
    assert {
        name: (who["wounds"]["head"], who["wounds"]["torso"]) for name, who in cards.items()
    } == {
        "Tumbler": (0, 0),
        "Gale": (0, 0),
        "Anvil": (0, 1),
        "Grunt 1": (5, 5),
        "Grunt 2": (5, 0),
        "Grunt 3": (5, 5),
        "Grunt 4": (1, 5),
        "Rusty Nail": (0, 9),
    }
    pistol = cards["Tumbler"]["weapons"][0]
    assert (pistol["loaded"], pistol["dice"], pistol["wear"]) == (6, 3, 0)

    transcript = played.stdout[played.stdout.index("# THE SURPRISE ROUND") :]
    if os.environ.get("HEXFIRE_REGENERATE"):
        golden.write_text(transcript, "utf-8")
    assert transcript == golden.read_text("utf-8")
