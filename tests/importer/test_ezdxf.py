"""The DXF reader against ezdxf's. FOOTFALL_SEEDS=1-200 takes more drawings."""

import functools
import os
import subprocess

import ezdxf
import pytest
import shapely
from ezdxf import path, xclip
from ezdxf.math import Matrix44
from random_drawing import UNITS, random_drawing

FIRST, _, LAST = os.environ.get("FOOTFALL_SEEDS", "1-20").partition("-")
TOLERANCE = 0.005


def polygon(points, matrix):
    corners = [point.vec2 for point in matrix.transform_vertices(points)]
    return shapely.make_valid(shapely.Polygon(corners), method="structure")


def area_of(entity, matrix):
    """What the entity surrounds, by ezdxf's curves, matrices and clips."""
    if entity.dxftype() == "INSERT":
        copies = entity.multi_insert() if entity.mcount > 1 else [entity]
        return shapely.union_all([area_of_insert(copy, matrix) for copy in copies])
    if entity.dxftype() == "SPLINE":
        return polygon(entity.construction_tool().approximate(2000), matrix)
    loops = path.from_hatch(entity) if entity.dxftype() == "HATCH" else [path.make_path(entity)]
    areas = [polygon(loop.approximate(100), matrix) for loop in loops]
    return functools.reduce(shapely.symmetric_difference, areas)


def area_of_insert(insert, matrix):
    inner = insert.matrix44() @ matrix
    area = shapely.union_all([area_of(entity, inner) for entity in insert.block()])
    clip = xclip.XClip(insert)
    if not clip.is_clipping_enabled:
        return area
    boundary = polygon(clip.get_block_clipping_path().inner_polygon(), inner)
    return area - boundary if clip.is_inverted_clip else area & boundary


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_the_ground_is_as_ezdxf_reads_it(seed, tmp_path, record_property):
    plan = tmp_path / "plan.dxf"
    random_drawing(seed).saveas(plan)
    command = [os.environ.get("FOOTFALL_PROGRAM", "build/footfall"), "import", plan]
    subprocess.run([*command, "--quiet", "--out", tmp_path / "plan.toml"], check=True)
    ground = shapely.union_all(shapely.from_wkt((tmp_path / "plan.ground.wkt").read_text()))

    doc = ezdxf.readfile(plan)
    metres = Matrix44.scale(UNITS[doc.units])
    hall, obstacles = (
        shapely.union_all([area_of(e, metres) for e in doc.modelspace() if e.dxf.layer == layer])
        for layer in ("walkable", "obstacles")
    )
    expected = hall - obstacles
    # Ground that only one of them has, so that two errors cannot cancel out.
    misplaced = (ground ^ expected).area / expected.area
    record_property("area_error", abs(ground.area / expected.area - 1))
    record_property("misplaced", misplaced)
    assert misplaced < TOLERANCE
