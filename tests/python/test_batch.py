from pathlib import Path

import footfall
import numpy as np
import pandas as pd
import pytest

from scenes import command

SWEEP = {"crowd.staff.count": np.array([10, 20]), "simulation.routing": ["shortest", "quickest"]}


def test_a_batch_is_the_commands_and_goes_on_from_its_folder(scene):
    told = []
    report = footfall.batch(
        scene, "ours", runs=3, sweep=SWEEP, on_progress=lambda *counts: told.append(counts)
    )
    scene.save("room.toml")
    sweeps = ["--sweep=crowd.staff.count=10,20", "--sweep=simulation.routing=shortest,quickest"]
    assert command("batch", "room.toml", "--out=theirs", "--runs=3", *sweeps).returncode == 0

    assert Path("ours/runs.csv").read_text() == Path("theirs/runs.csv").read_text()
    assert (told[0], told[-1], report.made) == ((0, 12), (12, 12), 12)
    times = pd.read_csv("ours/runs.csv").groupby(list(SWEEP)).evacuation_time
    for case in report.cases:
        assert case.maximum == times.max()[tuple(case.values.values())]
    assert footfall.batch(scene, "ours", runs=4, sweep=SWEEP).made == 4


def test_shards_merge_into_the_whole(scene):
    for part in 1, 2:
        assert footfall.batch(scene, f"part{part}", runs=4, shard=(part, 2)).missing == 2
    merged = footfall.batch(scene, "merged", runs=4, merge=Path().glob("part*"))
    assert merged.cases == footfall.batch(scene, "whole", runs=4).cases


def test_bad_sweeps_are_named(scene):
    with pytest.raises(TypeError, match="Give a list"):
        footfall.batch(scene, "out", runs=1, sweep={"simulation.routing": "shortest"})
    with pytest.raises(footfall.InputError, match="cuont"):
        footfall.batch(scene, "out", runs=1, sweep={"crowd.staff.cuont": [1]})
    assert not Path("out").exists()


def test_scenarios_are_chosen_by_name_and_tell_their_tenability(scene):
    smoke = {"name": "pall", "area": "POLYGON ((-99 -99, 99 -99, 99 99, -99 99, -99 -99))"}
    scene.add_scenario("few", {"crowd.staff.count": 3})
    scene.add_scenario("smoke", {"crowd.staff.count": 4}, hazard={**smoke, "extinction": 0.5})
    assert {name: it.people for name, it in footfall.check(scene).scenarios.items()} == {
        "few": 3,
        "smoke": 4,
    }
    few = footfall.run(scene, "few", scenario="few")
    assert (few.scenario, few.people, few.tenability) == ("few", 3, None)
    assert footfall.Simulation(scene, scenario="few").run() == few

    (case,) = footfall.batch(scene, "study", runs=2, scenarios=["smoke"]).cases
    assert (case.scenario, case.untenable) == ("smoke", 2)
    assert case.tenability.visibility == footfall.LimitReport(4, 6)
    assert not case.tenability.is_tenable
