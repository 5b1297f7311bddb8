import copy
import gc
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import footfall
import numpy as np
import pandas as pd
import pytest
import shapely
from shapely import box

from scenes import SURVEY, command, results, room, summary

LATE = {"name": "late", "area": box(16, 1, 19, 4), "count": 5, "radius": 0.25}
CHANGES = {
    "door": {"close": "middle"},
    "exits": {"close": ["west"], "open": "east"},
    "parameter": {"set": {"model.time_gap": 0.6, "simulation.routing": "shortest"}},
    "model": {"set": {"simulation.model": "orca"}},
    "block": {"block": box(3, 2, 4, 8)},
    "unblock": {"unblock": box(5, 1, 7, 3), "floor": "ground"},
    "exit": {"exit": {"name": "window", "area": box(10, 9.5, 12, 10)}},
    "crowd": {"crowd": {"name": "guests", "positions": np.array([[2.0, 9.0], [3.0, 9.0]])}},
}


@pytest.mark.parametrize("chunk", [1, 7, 10**12])
def test_any_chunks_give_the_results_of_the_command(scene, chunk):
    scene.add_event(4, close="east", crowd=LATE)
    scene.save("room.toml")
    ran = command("run", "room.toml", "--out", "whole", "--seed", 5, "--trajectories", "--fps", 4)
    assert ran.returncode == 0, ran.stderr

    simulation = footfall.Simulation(scene, Path("stepped"), seed=5, trajectories=True, fps=4)
    while simulation.step(chunk):
        simulation.positions()
        simulation.people()

    assert simulation.finished
    assert results("stepped") == results("whole")
    assert simulation.report().state_hash == summary("whole")["state_hash"]


@pytest.mark.parametrize("keys", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("at", [0, 3.3])
def test_a_change_equals_its_event(scene, keys, at):
    scene.add_event(6, crowd=LATE)
    simulation = footfall.Simulation(scene, "changed", trajectories=True, fps=1)
    simulation.step_until(at)
    simulation.change(**keys)
    report = simulation.run()

    scene.add_event(at, **keys)
    assert report == footfall.run(scene, "planned", trajectories=True, fps=1)
    assert results("changed") == results("planned")


def test_a_saved_scene_repeats_the_run(scene):
    simulation = footfall.Simulation(scene, "out", seed=9, overrides={"crowd.staff.count": 30})
    for keys in CHANGES.values():
        simulation.step(7)
        simulation.change(**keys)
    report = simulation.run()
    simulation.save_scene("again.toml")

    assert footfall.Simulation("again.toml").run() == report
    assert "0.7 s: close middle" in Path("out/report.html").read_text()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "does nothing"),
        ({"close": "wset"}, 'did you mean "west"'),
        ({"set": {"model.time_gap": -1}}, "out of range"),
        ({"set": {"simulation.dt": 0.05}}, "can set only"),
        ({"close": "west", "block": box(-1, -1, 30, 30)}, "whole floor"),
        ({"close": "west", "crowd": {**LATE, "count": 5000}}, "late"),
        ({"crowd": {**LATE, "name": "staff"}}, "duplicate"),
    ],
)
def test_a_refused_change_changes_nothing(scene, simulation, keys, message):
    simulation.step(12)
    with pytest.raises(footfall.InputError, match=message):
        simulation.change(**keys)
    assert simulation.run() == footfall.Simulation(scene).run()


def test_a_change_shows_in_what_is_read(simulation):
    before = simulation.walkable_area().area
    simulation.change(set={"model.time_gap": 0.8}, block=box(1, 1, 2, 2))
    assert simulation.parameters()["time_gap"] == 0.8
    assert simulation.walkable_area("ground").area == pytest.approx(before - 1)
    with pytest.warns(footfall.InputWarning, match="has no effect") as warned:
        simulation.change(block=box(50, 50, 51, 51))
    assert warned[0].filename == __file__
    with pytest.raises(footfall.InputError, match="Give one of ground"):
        simulation.walkable_area("attic")


def test_positions_are_the_trajectories_and_outlive_the_run():
    simulation = footfall.Simulation(room(SURVEY), "out", trajectories=True)
    assert simulation.step_until(8) == 80
    now = simulation.positions()
    assert shapely.contains_xy(simulation.walkable_area(), now.xy).all()
    simulation.run()
    assert simulation.positions().xy.shape == (0, 2)
    del simulation
    gc.collect()

    with closing(sqlite3.connect("out/trajectories.sqlite")) as database:
        rows = database.execute("SELECT * FROM trajectory_data WHERE frame = 80").fetchall()
    assert now.time == 8
    assert 0 < len(now) < 60
    assert np.array_equal(np.column_stack([now.id, now.xy, now.heading]), np.array(rows)[:, 1:])


def test_people_and_crossings_are_the_tables(scene):
    with footfall.Simulation(scene, "out") as simulation:
        simulation.step_until(12)
    people = pd.DataFrame(simulation.people())

    assert summary("out")["interrupted"]
    assert simulation.report().cancelled
    assert (people.status == "arrived").sum() == summary("out")["arrived"] > 0
    written = pd.read_csv("out/people.csv").fillna({"exit": ""})
    pd.testing.assert_frame_equal(people[written.columns], written, check_dtype=False)
    crossings = pd.DataFrame(simulation.crossings())
    pd.testing.assert_frame_equal(crossings, pd.read_csv("out/crossings.csv"))


def test_an_ended_run_can_only_be_read(simulation):
    simulation.step(3)
    assert repr(simulation) == "<footfall.Simulation 'Room' at 0.3 s: 0 of 60 arrived>"
    report = simulation.stop()
    assert (simulation.step(), simulation.time, report.remaining) == (0, 0.3, 60)
    assert simulation.run() == report
    with pytest.raises(footfall.InputError, match="has ended"):
        simulation.change(close="west")


def test_a_copy_is_refused_as_it_would_share_the_run(simulation):
    for duplicate in copy.copy, copy.deepcopy, pickle.dumps:
        with pytest.raises(TypeError, match="cannot be copied"):
            duplicate(simulation)


def test_an_empty_scene_can_be_filled_and_has_results():
    scene = room(count=0)
    assert footfall.Simulation(scene, "empty").run().people == summary("empty")["people"] == 0
    simulation = footfall.Simulation(scene)
    simulation.change(crowd=LATE)
    assert simulation.run().arrived == 5


def test_an_exception_leaves_earlier_results(scene):
    footfall.run(scene, "out")
    before = results("out")
    with pytest.raises(KeyError), footfall.Simulation(scene, "out", seed=2) as simulation:
        simulation.parameters()["no such key"]
    del simulation
    gc.collect()
    assert results("out") == before


def test_results_that_cannot_be_written_are_an_error(scene):
    simulation = footfall.Simulation(scene, "out")
    Path("out").rename("moved")
    with pytest.raises(OSError, match=r"people\.csv"):
        simulation.run()
    with pytest.raises(RuntimeError, match="ended in an error"):
        simulation.step()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"seed": -1}, footfall.InputError, "seed is -1"),
        ({"seed": 1.5}, TypeError, "seed is 1.5"),
        ({"threads": 10**6}, footfall.InputError, "threads is"),
        ({"backend": "gpu"}, footfall.InputError, "backend is 'gpu'"),
        ({"trajectories": True}, footfall.InputError, "need a folder"),
        ({"out": ""}, footfall.InputError, "path is empty"),
        ({"overrides": ["simulation.dt=1"]}, TypeError, "Give a dict"),
    ],
)
def test_bad_options_are_named(scene, options, error, message):
    with pytest.raises(error, match=message):
        footfall.Simulation(scene, **options)
