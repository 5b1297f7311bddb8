"""A few of the random buildings that bench/choice.py runs by the hundred."""

import statistics
import sys
import warnings
from pathlib import Path

import footfall

sys.path.append(str(Path(__file__).parents[2] / "bench"))

from buildings import random_building, scene_text
from quickest_flow import quickest_time


def evacuation_time(building):
    Path("scene.toml").write_text(scene_text(building), encoding="utf-8")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?s).*passed through each other")
        return footfall.run("scene.toml", "out").evacuation_time


def test_a_further_way_is_no_slower_and_times_are_near_the_quickest_flow():
    ratios = []
    for seed in range(1, 7):
        building, added = random_building(seed)
        opened = building.with_link(added)
        time = evacuation_time(opened)
        assert time < 1.05 * evacuation_time(building), seed
        ratios.append(time / quickest_time(opened, int(time) + 30))
    assert min(ratios) > 0.95
    assert statistics.fmean(ratios) < 1.2
