import os
import pickle
from pathlib import Path

import footfall
import numpy as np
import pandas as pd
import pytest
from shapely import MultiPoint, Point, box

from scenes import SURVEY, command, room


def test_examples_go_by_name_here_and_in_the_command():
    assert footfall.check("hall").people == 1000
    assert footfall.examples()["hall"].name == "hall.toml"
    Path("hall").mkdir()  # as after `--out hall`
    assert "1000 people" in command("check", "hall").stdout
    assert footfall.Scene.load("hall").text == footfall.examples()["hall"].read_text()

    with pytest.raises(footfall.InputError, match=r"no such file or example.*office") as raised:
        footfall.check("hal")
    assert command("check", "hal").stderr == f"error: {raised.value}\n"


def test_a_file_comes_before_an_example(scene):
    scene.save("hall")
    assert footfall.check("hall").name == "Room"
    assert command("check", "hall").stdout.startswith("Room")


def test_the_version_is_the_commands():
    assert command("--version").stdout == f"footfall {footfall.__version__}\n"


def test_a_scene_keeps_its_files_wherever_it_goes(monkeypatch):
    office = footfall.Scene.load("office")
    office.set("simulation.seed", 2**64 - 1)
    office.add_crowd("none", positions=[])
    expected = footfall.check(office)
    Path("elsewhere").mkdir()
    office.save(Path("elsewhere/office.toml"))
    loaded = footfall.Scene.load("elsewhere/office.toml")
    monkeypatch.chdir("/")
    assert footfall.check(pickle.loads(pickle.dumps(loaded))) == expected


def test_a_copy_is_its_own(scene):
    other = scene.copy()
    other.set("crowd.staff.count", np.int64(7))
    other.add_crowd("guests", box(1, 1, 4, 4), count=2, speed={"uniform": (1, np.float32(1.5))})
    assert (footfall.check(scene).people, footfall.check(other).people) == (60, 9)


@pytest.mark.parametrize("ending", ["]", ", # ] the last\n]", " # [\n]"])
def test_a_list_that_is_written_inline_can_grow(ending):
    loaded = footfall.Scene.from_text(
        'format = 1\nname = "exit = [ ]"\ncrowd = []\n'
        f'exit = [{{ name = "]", area = "{box(0, 0, 1, 1)}" }}{ending}\n'
        f'[[floor]]\nname = "ground"\nwalkable = "{box(0, 0, 9, 9)}"\n'
    )
    loaded.add_exit("north", box(8, 8, 9, 9))
    loaded.add_crowd("one", positions=[(4, 4)])
    loaded.add_crowd("two", count=2)
    report = footfall.check(loaded)
    assert (report.exits, report.people) == (2, 3)


def test_an_area_may_be_several_polygons_but_not_bare_points():
    built = footfall.Scene()
    built.add_floor("ground", pd.Series([box(0, 0, 5, 4), box(4, 0, 10, 4).wkt]))
    built.add_exit("west", box(0, 0, 1, 1))
    assert footfall.check(built).walkable_area == pytest.approx(40)
    with pytest.raises(TypeError, match=r"LineString\(points\)"):
        built.add_door("gate", [(5, 0), (5, 4)])


def test_text_and_names_pass_unchanged(scene):
    name = 'Caf\u00e9 "\\ \U0001f6b6'
    Path(os.fsdecode(b"\xe9.toml")).write_text(scene.text, encoding="utf-16")
    loaded = footfall.Scene.load(os.fsdecode(b"\xe9.toml"))
    loaded.add_crowd(name, "POLYGON ((1 1, 3 1, 3 3, 1 3, 1 1))", count=1)
    assert footfall.Simulation(loaded).people()["crowd"][-1] == name
    assert footfall.check(footfall.Scene.from_text(loaded.text)).people == 61
    with pytest.raises(footfall.InputError, match="no crowd is named"):
        footfall.check(loaded, overrides={"crowd.nobody.count": 1})


def test_listed_positions_are_those_of_a_file():
    table = pd.DataFrame({"x": [SURVEY[0] + 2, SURVEY[0] + 3.25], "y": SURVEY[1] + 1, "t": [0, 4]})
    table.to_csv("starts.csv", index=False)
    listed, filed = room(SURVEY, count=0), room(SURVEY, count=0)
    listed.add_crowd("guests", positions=table.reset_index())
    filed.add_crowd("guests", positions=Path("starts.csv"))
    listed.set("simulation.seed", 1)  # so that saving writes the list anew
    listed.save("listed.toml")

    simulation = footfall.Simulation("listed.toml")
    assert simulation.positions().xy == pytest.approx(table[["x", "y"]][:1].to_numpy(), abs=1e-4)
    assert simulation.run() == footfall.Simulation(filed).run()


def test_positions_may_be_points():
    for points in [Point(2, 1), Point(3, 1)], MultiPoint([(2, 1), (3, 1)]):
        scene = room(count=0)
        scene.add_crowd("guests", positions=points)
        assert footfall.Simulation(scene).positions().xy.tolist() == [[2, 1], [3, 1]]
    with pytest.raises(footfall.InputError, match="lacks a column"):
        scene.add_crowd("others", positions=pd.DataFrame({"id": [1], "east": [2], "north": [1]}))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"count": 1, "sped": 1}, 'did you mean "speed"'),
        ({"count": 1, "speed": float("nan")}, "not a finite number"),
        ({"positions": [1, 2]}, r"expected \[x, y\]"),
        ({"positions": [[1, 2, -3]]}, "out of range"),
        ({"positions": [[1e300, 2]]}, "lies off"),
    ],
)
def test_an_error_names_its_line_of_the_text(scene, keys, message):
    scene.add_crowd("guests", **keys)
    line = len(scene.text.splitlines())
    with pytest.raises(footfall.InputError, match=f"<scene>:{line}: .*{message}") as raised:
        footfall.check(scene)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_value_with_no_order_or_text_is_refused(scene):
    before = scene.text
    for value in {"west", "east"}, object():
        with pytest.raises(TypeError, match="exits is of type"):
            scene.add_crowd("guests", count=1, exits=value)
    assert scene.text == before


def test_doubts_are_warnings_from_the_callers_line(scene):
    scene.add_measure("astray", "LINESTRING (50 0, 50 5)")
    for work in footfall.check, footfall.Simulation, lambda it: footfall.run(it, "out"):
        with pytest.warns(footfall.InputWarning, match="astray") as warned:
            work(scene)
        assert [warning.filename for warning in warned] == [__file__]
    with pytest.raises(footfall.InputWarning):  # as the tests' filter makes it an error
        footfall.run(scene, "refused")
    assert not Path("refused").exists()


def test_rooms_are_set_by_dotted_names_and_report_their_clearance():
    scene = room(count=0)
    scene.add_room("1.01", box(10, 0, 15, 4), count=1)
    scene.add_room("1.02", box(10, 6, 15, 10), positions=[(12.5, 9)])
    scene.set('room."1.01".load', 5)
    overrides = {'room."*2".speed': 0.05, "simulation.max_time": 15}
    rooms = footfall.run(scene, "out", overrides=overrides).rooms
    assert (rooms["1.01"].people, rooms["1.01"].area) == (4, 20)
    assert 0 < rooms["1.01"].clearance_time < 10
    assert rooms["1.02"].clearance_time is None
    assert footfall.Simulation(scene, overrides=overrides).run().rooms == rooms
