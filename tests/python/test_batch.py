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
