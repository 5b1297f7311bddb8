#!/usr/bin/env python3
"""Imports and runs the sample IFC models, compares each floor's area with a sum that shares no code
with the importer, and times ten times the storeys. Needs build/venv, and FOOTFALL_DATA."""

import re
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any

import ifcopenshell
import ifcopenshell.geom
import numpy as np
import shapely
from numpy.typing import NDArray
from runner import ROOT, argument_parser, outside_file, run_footfall

Triangles = NDArray[np.float64]
IN_THE_WAY = (
    *("IfcWall", "IfcColumn", "IfcPlate", "IfcMember", "IfcRailing", "IfcStair", "IfcStairFlight"),
    *("IfcFurnishingElement", "IfcFlowTerminal", "IfcSlab"),
)


def meshes_of(path: Path) -> list[tuple[Any, Triangles]]:
    model: Any = ifcopenshell.open(str(path))
    settings = ifcopenshell.geom.settings()
    settings.set("use-world-coords", True)
    found = []
    shapes: Any = ifcopenshell.geom.iterate(settings, model, 2)
    for shape in shapes:
        corners = np.reshape(shape.geometry.faces, (-1, 3))
        found.append((model.by_id(shape.id), np.reshape(shape.geometry.verts, (-1, 3))[corners]))
    return found


def shadow(triangles: list[Triangles]) -> shapely.Geometry:
    if not triangles:
        return shapely.Polygon()
    flat = np.asarray(shapely.polygons(np.concatenate(triangles)[:, :, :2]))
    return shapely.union_all(flat[shapely.area(flat) > 1e-8], grid_size=1e-4)


def under(triangles: Triangles, z: float) -> Triangles:
    """With each corner above the height slid down its edge to it."""
    kept = triangles[triangles[:, :, 2].min(axis=1) < z]
    order = np.argsort(kept[:, :, 2], axis=1)
    low, middle, high = np.take_along_axis(kept, order[:, :, None], axis=1).transpose(1, 0, 2)

    def slid(start: Triangles, end: Triangles) -> Triangles:
        share = (z - start[:, 2]) / np.maximum(end[:, 2] - start[:, 2], 1e-9)
        return np.asarray(start + (end - start) * np.clip(share, 0, 1)[:, None])

    first, second = slid(low, middle), slid(low, high)
    third = np.where(middle[:, 2:] < z, slid(middle, high), first)
    return np.concatenate([np.stack([low, first, third], 1), np.stack([low, third, second], 1)])


def floor_area(meshes: list[tuple[Any, Triangles]], z: float) -> float:
    """The spaces that stand on slabs, or whichever there are, less all under head height."""

    def level_with(kind: str) -> list[Triangles]:
        own = [mesh for element, mesh in meshes if element.is_a(kind)]
        return [mesh[(abs(mesh[:, :, 2] - z) < 0.1).all(axis=1)] for mesh in own]

    spaces, slabs = shadow(level_with("IfcSpace")), shadow(level_with("IfcSlab"))
    has_both = not shapely.is_empty(spaces) and not shapely.is_empty(slabs)
    ground = shapely.intersection(spaces, slabs) if has_both else shapely.union(spaces, slabs)
    obstacles = [
        under(mesh, z + 1.8)
        for element, mesh in meshes
        if any(map(element.is_a, IN_THE_WAY)) and mesh[:, :, 2].max() > z + 0.1
        if not element.is_a("IfcStair") or mesh[:, :, 2].min() > z - 0.5
    ]
    free = shapely.get_parts(shapely.difference(ground, shadow(obstacles)))
    return float(sum(part.area for part in free if not part.buffer(-0.2).is_empty))


def import_model(program: Path, model: Path, scene: Path) -> tuple[float, str]:
    start = time.perf_counter()
    command: list[str | Path] = [program, "import", model, "--out", scene, "--force"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout


def report_sample(program: Path, model: Path, scene: Path) -> None:
    seconds, said = import_model(program, model, scene)
    rooms = re.findall(r"(\d+ of \d+) rooms? ha", said)
    run = run_footfall(program, scene, scene.parent / "run", [])
    meshes = meshes_of(model)
    areas = []
    for floor in tomllib.loads(scene.read_text())["floor"]:
        if "file" in floor:
            ours = shapely.from_wkt((scene.parent / floor["file"]).read_text()).area
            areas.append(f"{ours:.0f} ({ours / floor_area(meshes, floor['elevation']) - 1:+.1%})")
    print(
        f"| `{model.stem}` | {model.stat().st_size / 1e6:.1f} | {seconds:.1f} | {rooms[0]} "
        f"| {run.people - run.remaining} of {run.people} in {run.evacuation_time:.0f} s "
        f"| {', '.join(areas)} |"
    )


def main() -> None:
    program = argument_parser(__doc__).parse_args().program
    sys.path.append(str(ROOT / "scenes/generate"))
    import school
    from ifc_writer import Building

    sources = outside_file("data/ifc/SOURCES.md")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| Model | MB | Import, s | Rooms with a way out | People out | Floors, m2 |")
        print("| --- | ---: | ---: | ---: | --- | --- |")
        for model in sorted(sources.parent.glob("*.ifc")) if sources else ():
            report_sample(program, model, folder / "scene.toml")
        for storeys in (5, 50):
            school.build(Building(), storeys).save(folder / "school.ifc")
            seconds, _ = import_model(program, folder / "school.ifc", folder / "scene.toml")
            print(f"\nThe school with {storeys} storeys: {seconds:.1f} s")


if __name__ == "__main__":
    main()
