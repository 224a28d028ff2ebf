import json
import os
import signal
import subprocess
import sys
import time

import pytest

from hexfire.cli.main import main
from tests.simulate.support import simulated

QUICK = ["--fights", "10", "--seed", "1", "--workers", "1"]


def test_an_encounter_is_set_up_anew_for_each_fight(capsys):
    assert main(["simulate", "toll-bridge", *QUICK, "--json"]) == 0
    printed, report = json.loads(capsys.readouterr().out), simulated("toll-bridge", 10)
    assert (printed["deaths"], printed["attacks"]) == (report.deaths, report.attacks)


def test_the_tables(capsys):
    assert main(["simulate", "water-tower", *QUICK]) == 0
    out, err = capsys.readouterr()
    assert f"{simulated('water-tower', 10).wins['party']:.1%}" in out
    assert all(text in out for text in ("10 fights", "seed 1", "Hunting Rifle", "Round"))
    assert err == ""  # there is no progress bar off a terminal


def test_what_if_is_one_table(capsys):
    assert main(["simulate", "water-tower", *QUICK, "--vary", "Raider=1,4"]) == 0
    assert ["Raider=1", "Raider=4"] in [
        line.split() for line in capsys.readouterr().out.split("\n")
    ]
    assert main(["simulate", "water-tower", *QUICK, "--vary", "burst_cap=9,10", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["variants"]
    assert [(row["label"], row["fights"]) for row in rows] == [
        ("burst_cap=9", 10),
        ("burst_cap=10", 10),
    ]


def test_a_save_is_not_written_to(tmp_path, capsys):
    save = tmp_path / "fight.hexfire"
    assert main(["new", "old-orchard", str(save), "--seed", "1"]) == 0
    before = save.read_bytes()
    assert main(["simulate", str(save), "--fights", "2"]) == 0
    assert save.read_bytes() == before


@pytest.mark.parametrize("flags", [["--fights", "0"], ["--workers", "99"], ["--vary", "x"]])
def test_bad_flags(flags, capsys):
    assert main(["simulate", "water-tower", *flags]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.skipif(os.name != "posix", reason="It signals a process group.")
@pytest.mark.parametrize("wait", [0.05, 2.5], ids=["while workers start", "while they fight"])
def test_ctrl_c_prints_the_results_so_far(wait):
    program = (
        "import sys; from hexfire.cli.main import main; from hexfire.simulate import run;"
        "check = run.check; run.check = lambda *given: (check(*given), print(flush=True));"
        "sys.exit(main())"
    )
    flags = ["--fights", "100000000", "--workers", "2", "--json"]
    with subprocess.Popen(
        [sys.executable, "-c", program, "simulate", "water-tower", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as child:
        try:
            child.stdout.readline()
            time.sleep(wait)
            os.killpg(child.pid, signal.SIGINT)  # as a terminal does, to the workers too
            out, err = child.communicate(timeout=60)
        finally:
            child.kill()
    assert (child.returncode, err) == (130, "")
    assert json.loads(out)["fights"] < 100000000
