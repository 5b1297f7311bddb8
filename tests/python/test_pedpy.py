"""PedPy reads the trajectories, and counts as Footfall does."""

from pathlib import Path

import footfall
import numpy as np
import pandas as pd
import pedpy
import pytest
from shapely import LineString, box

from scenes import SURVEY, room, summary


def load(file):
    trajectories = pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=file)
    area = pedpy.load_walkable_area_from_jupedsim_sqlite(trajectory_file=file)
    assert pedpy.is_trajectory_valid(traj_data=trajectories, walkable_area=area)
    return trajectories, area


def flow(times):
    return (len(times) - 1) / (times.max() - times.min())


def assert_flows_agree(trajectories, measure, line):
    _, frames = pedpy.compute_n_t(
        traj_data=trajectories, measurement_line=pedpy.MeasurementLine(line)
    )
    theirs = frames.set_index("id").frame.sort_index() / trajectories.frame_rate
    crossings = pd.read_csv("out/crossings.csv")
    ours = crossings[crossings.measure == measure].groupby("id").time.min()
    print(f"{measure}: {len(ours)} people at {flow(ours):.4f}/s, and in PedPy {flow(theirs):.4f}/s")

    # PedPy overlooks whoever ends a frame within 10 micrometres of the line.
    on_line = trajectories.data.point.map(LineString(line).distance) < 1e-5
    overlooked = trajectories.data.id[on_line]
    ours, theirs = (it.drop(overlooked, errors="ignore") for it in (ours, theirs))
    assert len(ours) >= 50
    assert list(theirs.index) == list(ours.index)
    assert flow(theirs) == pytest.approx(flow(ours), rel=0.02)
    assert np.abs(theirs - ours).max() < 1 / trajectories.frame_rate + 0.002


@pytest.mark.parametrize(("origin", "fps"), [((0, 0), 10), (SURVEY, 10), (SURVEY, 4)])
def test_flow_through_a_door(origin, fps):
    scene = room(origin, count=80)
    scene.set("crowd.staff.exits", ["west"])
    footfall.run(scene, "out", trajectories=True, fps=fps)

    trajectories, area = load(Path("out/trajectories.sqlite"))
    assert trajectories.frame_rate == fps
    assert area.polygon.equals(footfall.Simulation(scene).walkable_area())
    assert_flows_agree(trajectories, "doorway", np.add(origin, [(6.1, 4.4), (6.1, 5.6)]))


def test_flow_on_each_floor_and_the_stair():
    lines = {
        "upper": LineString([(8, 0), (8, 10)]),
        "main": LineString([(14, 0), (14, 2)]),
        "ground": LineString([(4, 0), (4, 10)]),
    }
    scene = footfall.Scene()
    scene.add_floor("ground", box(0, 0, 20, 10))
    scene.add_floor("upper", box(0, 0, 12, 10), elevation=3)
    scene.add(
        "stair",
        "main",
        lower={"floor": "ground", "edge": LineString([(17, 0), (17, 2)])},
        upper={"floor": "upper", "edge": LineString([(12, 0), (12, 2)])},
    )
    scene.add_exit("west", box(0, 3, 0.5, 5))
    scene.add_crowd("staff", box(1, 1, 7, 9), floor="upper", count=60)
    for floor, line in lines.items():
        scene.add_measure(floor, line, floor=floor)
    simulation = footfall.Simulation(scene, "out", trajectories=True)
    simulation.step_until(25)
    now = simulation.positions()
    simulation.run()

    for index, floor in enumerate(simulation.floors):
        trajectories, _ = load(Path("out", summary("out")["trajectories"][floor]))
        assert_flows_agree(trajectories, floor, lines[floor])
        frame = trajectories.data[trajectories.data.frame == 250]
        assert list(frame.id) == list(now.id[now.floor == index]) != []
