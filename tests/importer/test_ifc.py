"""IFC models that the tests write, imported and run. FOOTFALL_SEEDS=1-200 takes more spirals."""

import csv
import json
import math
import os
import random
import re
import resource
import subprocess
import tomllib
import zipfile
from pathlib import Path

import ifc_stairs
import pytest
import school
import shapely
from drawing import box
from ifc_stairs import HALL, hall
from ifc_writer import Building

PROGRAM = os.environ.get("FOOTFALL_PROGRAM", "build/footfall")
FIRST, _, LAST = os.environ.get("FOOTFALL_SEEDS", "1-4").partition("-")
ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / os.environ.get("FOOTFALL_DATA", "../shared") / "data/ifc"


def footfall(*arguments, **options):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options
    )


class Import:
    def __init__(self, model, folder):
        if isinstance(model, Building):
            model.save(folder / "model.ifc")
            model = folder / "model.ifc"
        self.file = folder / "scene.toml"
        done = footfall("import", model, "--out", self.file)
        assert done.returncode == 0, done.stderr
        assert "It is ready to run" in done.stdout, done.stderr
        self.notes, self.warnings = done.stdout, done.stderr
        self.scene = tomllib.loads(self.file.read_text())

    def __getitem__(self, kind):
        return {entry["name"]: entry for entry in self.scene.get(kind, [])}

    def ground(self, floor):
        return shapely.from_wkt((self.file.parent / self["floor"][floor]["file"]).read_text())

    def empty(self, *options):
        """Runs it until everyone is out, and returns the summary."""
        out = self.file.parent / "run"
        done = footfall("run", self.file, "--out", out, "--threads", 1, *options)
        assert done.returncode == 0, done.stdout + done.stderr
        summary = json.loads((out / "summary.json").read_text())
        assert summary["remaining"] == 0 < summary["people"]
        return summary


def length(wkt):
    return shapely.from_wkt(wkt).length


def turned(seed, **options):
    draw = random.Random(seed).uniform
    return Building(turn=draw(0, 360), origin=(draw(-50, 50), draw(-50, 50), 0), **options)


@pytest.mark.parametrize(
    "building",
    [
        lambda: Building("IFC2X3", millimetres=True),
        lambda: Building("IFC4", turn=33, origin=(412_345, 5_612_345, 71.5)),
    ],
    ids=["IFC2x3 in millimetres", "IFC4 turned and on a survey grid"],
)
def test_the_school_comes_in_as_it_was_drawn(building, tmp_path):
    scene = Import(school.build(building(), storeys=2), tmp_path)
    assert scene.warnings == ""
    floors = scene["floor"]
    assert floors["Level 1"]["elevation"] - floors["Level 0"]["elevation"] == pytest.approx(3.5)
    assert scene["room"]["1.01 Classroom"]["count"] == 30
    assert scene["room"]["1.05 Office"]["load"] == 10
    assert length(scene["door"]["Door 1.01"]["line"]) == pytest.approx(0.9, abs=0.002)
    assert set(scene["exit"]) == {"exit Main entrance", "exit East door", "exit West door"}
    assert scene["lift"]["Lift"]["floors"] == ["Level 0", "Level 1"]
    assert not [name for name in scene["door"] if name.startswith("Lift")]
    assert len(scene["stair"]) == 4
    for stair in scene["stair"].values():
        assert length(stair["lower"]["edge"]) == pytest.approx(1.3, abs=0.02)

    rooms = 7 * 7.8 * 6.6 + 2 * 3.8 * 6.6 + 35.8 * 2.2 + 2 * 2.8 * 1.5
    desks, doorways = 7 * 3 * 0.6 * 4, 0.2 * (9 * 0.9 + 2 * 1.2)
    assert scene.ground("Level 1").area == pytest.approx(rooms - desks + doorways, rel=0.002)
    assert scene.empty()["people"] >= 11 * 30 + 3 * 20


def test_wheelchairs_leave_by_the_lift(tmp_path):
    scene = Import(school.build(Building(), storeys=2), tmp_path)
    scene.empty("--set", "room.*.count=0", "--set", 'room."1.05 Office".count=2',
                "--set", 'room."1.05 Office".stairs=false')  # fmt: skip


@pytest.mark.parametrize(
    ("draw", "kind", "widths"),
    [
        (ifc_stairs.straight, "stair", [1.5]),
        (ifc_stairs.smooth, "stair", [1.5]),
        (ifc_stairs.winders, "stair", [1, 1]),
        (ifc_stairs.loose, "stair", [1.2, 1.2]),
        (ifc_stairs.divided, "stair", [1.2, 1.2, 2]),
        (ifc_stairs.over_a_passage, "stair", [1.5, 1.5]),
        (ifc_stairs.ramp, "ramp", [1.8, 1.8]),
        (ifc_stairs.escalators, "escalator", [1, 1]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_people_come_down(draw, kind, widths, tmp_path):
    building = turned(draw.__name__)
    draw(building)
    scene = Import(building, tmp_path)
    flights = scene[kind].values()
    found = sorted(max(length(it[end]["edge"]) for end in ("lower", "upper")) for it in flights)
    assert found == pytest.approx(widths, abs=0.07)
    assert scene.empty()["people"] >= 40
    if kind == "escalator":
        assert sorted(it["direction"] for it in flights) == ["down", "up"]
        assert "as the model does not say" in scene.warnings
    else:
        assert scene.warnings == ""


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_a_spiral_passes_somewhat_less_than_a_straight_stair(seed, tmp_path):
    draw = random.Random(seed)
    inner, width = draw.choice([0.06, 0.1, 0.15, 0.3, 0.5, 1.2]), draw.uniform(0.8, 1.5)
    sweep = min(420, math.degrees(18 * draw.uniform(0.22, 0.32) / (inner + 0.6 * width)))
    building = turned(seed)
    ifc_stairs.spiral(building, inner, inner + width, sweep, draw.choice([1, -1]))
    scene = Import(building, tmp_path)
    assert scene.warnings == ""
    summary = scene.empty()
    # The hydraulic method's flow for a stair of ordinary pitch.
    straight = summary["people"] / (0.94 * (width - 0.3))
    assert 0.9 * straight < summary["evacuation_time"] < 2 * straight + 30


def test_an_outside_stair_is_a_way_out(tmp_path):
    building = turned(1)
    ifc_stairs.outside(building)
    scene = Import(building, tmp_path)
    scene.empty()
    with (tmp_path / "run/people.csv").open() as table:
        assert {row["exit"] for row in csv.DictReader(table)} == {"exit Stair"}


def test_doors_to_a_courtyard_a_balcony_or_thin_air_are_no_exits(tmp_path):
    building = Building()
    ifc_stairs.straight(building)
    walls = building.file.by_type("IfcWall")
    building.door(walls[5], "French door", 3, 1)
    building.door(walls[1], "Patio door", 3, 1)
    building.slab(box(30.1, 2, 33, 6), 0)
    for rail in (box(30.1, 2, 33, 2.05), box(30.1, 5.95, 33, 6), box(32.95, 2, 33, 6)):
        building.add("IfcRailing", "Rail", [building.prism(rail, 0, 1)])
    yard = building.door(building.walls_round(box(20, 12, 26, 18), 0, 3.3)[0], "Yard door", 1, 1)
    building.describe(yard, "Pset_DoorCommon", IsExternal=("IfcBoolean", True))
    scene = Import(building, tmp_path)
    assert list(scene["exit"]) == ["exit Way out"]
    assert {"Patio door", "Yard door"} < set(scene["door"])
    assert 'Made no exit of the outer door "French door"' in scene.warnings


def test_the_entrance_is_found_over_a_cellar_and_high_above_the_sea(tmp_path):
    building = Building()
    for level, width in enumerate((1, 1.8, 1.2)):
        z = 409 + 3 * level
        building.storey(f"Storey {level}", z)
        building.slab(box(-0.1, -0.1, 10.1, 8.1), z)
        walls = building.walls_round(box(0, 0, 10, 8), z, z + 2.8)
        building.door(walls[level], f"Door {level}", 1, width).OverallWidth = None
    scene = Import(building, tmp_path)
    assert set(scene["exit"]) == {"exit Door 0", "exit Door 1"}
    assert 'Took the entrance to be on "Storey 1"' in scene.notes
    assert 'Made no exit of the outer door "Door 2"' in scene.warnings


def test_people_climb_out_of_a_cellars_well(tmp_path):
    building = hall(Building(), [], people=0)
    building.storey("Cellar", -3)
    building.slab(box(0, -2, 30, 20), -3)
    building.door(building.walls_round(HALL, -3, -0.2)[0], "Cellar door", 10.2, 1)
    building.space("C", "Store", box(0.1, 0.1, 29.9, 19.9), -3, people=5)
    for start, end in (((10, 0), (10, -1.4)), ((10, -1.4), (17, -1.4))):
        building.wall(start, end, -3, 0)
    building.add("IfcStair", "Steps", [building.flight((12, -0.7), (16.5, -0.7), 1.2, -3, 0)])
    scene = Import(building, tmp_path)
    assert set(scene["exit"]) == {"exit Way out", "exit Steps"}
    scene.empty()


def test_a_lift_stops_only_at_its_doors(tmp_path):
    model = school.build(Building(), storeys=3)
    (door,) = (it for it in model.file.by_type("IfcDoor") if it.Name == "Lift door 1")
    door.Representation = door.FillsVoids[0].RelatingOpeningElement.Representation = None
    assert Import(model, tmp_path)["lift"]["Lift"]["floors"] == ["Level 0", "Level 2"]


def test_a_model_of_spaces_alone_has_floors_and_one_of_slabs_alone_has_rooms(tmp_path):
    for has_spaces in (True, False):
        building = turned(2)
        building.storey("Only", 0)
        building.door(building.walls_round(box(0, 0, 12, 6), 0, 3)[0], "Out", 1, 1)
        middle = building.wall((6, 0), (6, 6), 0, 3)
        building.opening(middle, 1, 1.4)
        if has_spaces:
            building.space("1", "West", box(0.1, 0.1, 5.9, 5.9), 0)
            building.space("2", "East", box(6.1, 0.1, 11.9, 5.9), 0)
        else:
            building.slab(box(-3, -3, 15, 9), 0)
        scene = Import(building, tmp_path)
        rooms, archway, porch = 2 * 5.8**2, 0.2 * 1.4, 0.8
        assert scene.ground("Only").area == pytest.approx(rooms + archway + porch, abs=0.05)
        assert len(scene["room"]) == 2
        assert scene.empty()["people"] == 8


def test_occupancy_is_the_models_and_nobody_counts_twice(tmp_path):
    building = hall(Building(), [])
    building.storey("More", 0)
    shop = building.space("2.01", "Shop", box(0.1, 0.1, 10, 10), 0)
    building.describe(
        shop, "Pset_SpaceOccupancyRequirements", AreaPerOccupant=("IfcAreaMeasure", 2.0)
    )
    building.space("A", "Left", box(20, 0.1, 25, 10), 0)
    building.space("B", "Right", box(25, 0.1, 29.9, 10), 0)
    building.space("AB", "Flat", box(20, 0.1, 29.9, 10), 0)
    building.space("X", "Cupboard", box(12, 1, 13, 2), 0, people=5000)
    scene = Import(building, tmp_path)
    assert scene["room"]["2.01 Shop"]["load"] == 2
    assert "AB Flat" not in scene["room"]
    assert "its 5000 people do not fit" in scene.warnings
    # There is no stair.
    assert "U Gallery" in scene.warnings
    assert "count" not in scene["room"]["U Gallery"]


def test_single_steps_are_walked_and_a_stage_is_not_jumped_from(tmp_path):
    building = Building()
    building.storey("Hall", 0)
    building.slab(HALL, 0)
    building.door(building.walls_round(HALL, 0, 5)[0], "Out", 2, 1.8)
    for step in range(1, 6):
        building.add("IfcSlab", "Tier", [building.prism(box(10 + step, 10, 20, 19.9), 0, step / 5)])
    building.space("1", "Stage", box(15, 10, 20, 19.9), 1, people=5)
    scene = Import(building, tmp_path)
    assert len(scene["floor"]) == 1
    ground = shapely.union_all(scene.ground("Hall"))
    assert ground.contains(shapely.LineString([(5, 15), (18, 15)]))
    assert not ground.contains(shapely.LineString([(18, 5), (18, 15)]))
    scene.empty()


def test_a_shape_that_cannot_be_meshed_is_named(tmp_path):
    building = Building()
    ifc_stairs.straight(building)
    building.add("IfcWall", "Flat wall", [building.prism([(1, 1), (2, 2), (3, 3)], 0, 0)])
    building.add("IfcColumn", "Bare column", []).Representation = None
    warnings = Import(building, tmp_path).warnings
    assert 'Could not mesh "Flat wall" (IfcWall ' in warnings
    assert 'Could not mesh "Bare column" (IfcColumn ' in warnings


@pytest.fixture(scope="module")
def model_text(tmp_path_factory):
    building = Building()
    ifc_stairs.straight(building)
    building.save(path := tmp_path_factory.mktemp("model") / "model.ifc")
    return path.read_text()


def test_a_zipped_model_and_modules_beside_it_change_nothing(model_text, tmp_path):
    (tmp_path / "model.ifc").write_text(model_text)
    plain = Import(tmp_path / "model.ifc", tmp_path).scene
    with zipfile.ZipFile(tmp_path / "model.ifczip", "w") as archive:
        archive.writestr("folder/Model.IFC", model_text.replace("\n", "\r\n"))
    (tmp_path / "json.py").write_text("raise SystemExit(1)")
    command = [Path(PROGRAM).resolve(), "import", "model.ifczip", "--out", "scene.toml"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert tomllib.loads((tmp_path / "scene.toml").read_text()) == plain


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "it is cut short"),
        (lambda text: "solid cube\n" * 100, "does not begin as an IFC file does"),
        (lambda text: text.replace("'IFC4'", "'IFC2X2_FINAL'"), "its schema is IFC2X2_FINAL"),
        (lambda text: text.replace("=IFCPROJECT(", "=IFCNONSENSE("), "damaged"),
        (lambda text: text.replace("=IFCSLAB(", "=IFCBEAM(").replace("=IFCSPACE(", "=IFCZONE(")
         .replace("=IFCSTAIR(", "=IFCBEAM("), "no slab or space to walk on"),
        (lambda text: text.replace("$,.METRE.", ".KILO.,.METRE."), "give --scale"),
    ],
)  # fmt: skip
def test_a_bad_model_is_refused_with_its_cause(damage, cause, model_text, tmp_path):
    (tmp_path / "bad.ifc").write_text(damage(model_text))
    out = tmp_path / "scene.toml"
    done = footfall(
        "import", tmp_path / "bad.ifc", "--out", out, preexec_fn=limit_memory, timeout=60
    )
    assert done.returncode == 2
    assert "bad.ifc: " in done.stderr
    assert cause in done.stderr
    assert not out.exists()


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with (
        zipfile.ZipFile(
            tmp_path / "large.ifczip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as it,
        it.open("large.ifc", "w") as model,
    ):
        for _ in range(257):
            model.write(bytes(1 << 20))
    done = footfall("import", tmp_path / "large.ifczip", "--out", tmp_path / "scene.toml")
    assert done.returncode == 2
    assert "the limit of 256 MiB" in done.stderr


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "-m pip install ifcopenshell"),
        ('exec python3 -S "$@"', "-m pip install ifcopenshell"),
        ("kill -SEGV $$", "IfcOpenShell crashed on it"),
        ("kill -ALRM $$", "made no headway"),
    ],
)
def test_a_mesher_that_is_missing_or_dies_is_reported(script, cause, model_text, tmp_path):
    python = tmp_path / "python"
    if script:
        python.write_text(f"#!/bin/sh\nulimit -c 0\n{script}\n")
        python.chmod(0o755)
    (tmp_path / "model.ifc").write_text(model_text)
    done = footfall(
        *("import", tmp_path / "model.ifc", "--out", tmp_path / "scene.toml"),
        env=os.environ | {"FOOTFALL_PYTHON": str(python)},
    )
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("name", "floors", "flights", "exits"), [("duplex", 2, 2, 4), ("TestModel_IFC4Add2", 2, 1, 2)]
)
def test_a_real_model_empties(name, floors, flights, exits, tmp_path):
    if not SAMPLES.is_dir():
        pytest.skip(f"{SAMPLES} is absent; FOOTFALL_DATA names the folder that holds data/")
    scene = Import(SAMPLES / f"{name}.ifc", tmp_path)
    assert [len(scene[kind]) for kind in ("floor", "stair", "exit")] == [floors, flights, exits]
    assert "no way out" not in scene.warnings
    scene.empty()


def test_the_tutorial_leads_from_the_model_to_a_report(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text()
    commands, shown = (
        "".join(re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL))
        for language in ("sh", "text")
    )
    (tmp_path / "scenes").symlink_to(ROOT / "scenes")
    script = 'footfall() { "$0" "$@"; }\n' + commands
    done = subprocess.run(
        ["bash", "-euc", script, Path(PROGRAM).resolve()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert set(shown.splitlines()) <= set(done.stdout.splitlines())
    for results in ("run", "study"):
        assert (tmp_path / "results/school" / results / "report.html").is_file()
