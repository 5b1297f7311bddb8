import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import footfall
import numpy as np
import pytest
import shapely
from shapely import Point, box

from scenes import SURVEY, room

PILLAR = box(4, 2, 6, 8)
YARD = box(0, 0, 10, 10)
ROUND_PILLAR = 2 + 2 * math.hypot(3, 3)


def test_a_plan_may_be_a_geometry_text_or_a_file():
    plan = YARD - PILLAR
    Path("yard (1).wkt").write_text(plan.wkt)
    for ground in plan, plan.wkt, "yard (1).wkt", Path("yard (1).wkt"):
        route = footfall.Planner(ground, "visibility").find((1, 5), Point(9, 5))
        assert route.length == pytest.approx(ROUND_PILLAR)
        assert shapely.LineString(route.points).length == pytest.approx(route.length)


def test_a_scene_is_planned_as_it_is_set():
    scene = room(SURVEY)
    start, goal = np.add(SURVEY, (1, 1)), np.add(SURVEY, (19, 1))
    planner = footfall.Planner(scene)
    assert planner.find(start, goal, radius=0.5).length > 19
    too_wide = planner.find(start, goal, radius=0.7)
    assert (bool(too_wide), too_wide.length, too_wide.points.shape) == (False, math.inf, (0, 2))

    scene.set("floor.ground.obstacles", [])
    assert footfall.Planner(scene).find(start, goal, radius=0.7).length == pytest.approx(18)
    assert footfall.Planner("hall", "regions").estimate((1, 20), (49, 20)).found


def test_obstacles_come_and_go():
    planner = footfall.Planner(YARD, "visibility")
    for pillar in PILLAR, PILLAR.wkt, PILLAR.exterior.coords[:-1]:
        number = planner.add_obstacle(pillar)
        assert planner.find((1, 5), (9, 5)).length == pytest.approx(ROUND_PILLAR)
        planner.remove_obstacle(number)
        assert planner.find((1, 5), (9, 5)).length == pytest.approx(8)
    for wrong in YARD - PILLAR, "POLYGON ((", [(1, 2, 3)]:
        with pytest.raises(footfall.InputError, match="the obstacle"):
            planner.add_obstacle(wrong)


def test_a_map_is_its_rows():
    planner = footfall.Planner(["...", ".@.", "..."], "astar")
    assert planner.find((0.5, 1.5), (2.5, 1.5)).length == 4
    planner.change_cells([(1, 0), (1, 2)], "T")
    assert not planner.find((0.5, 1.5), (2.5, 1.5))
    assert planner.find((0.5, 1.5), (2.5, 1.5), terrains=["ground", "trees"]).length == 4
    with pytest.raises(footfall.InputError, match="<rows>"):
        footfall.Planner(["...", "."])


def test_many_queries_are_answered_in_order_from_any_thread():
    planner = footfall.Planner(YARD)
    starts = np.random.default_rng(1).uniform(1, 9, (1500, 2))
    with ThreadPoolExecutor(3) as pool:
        for routes in pool.map(lambda _: planner.find_all(starts, (5, 5)), range(3)):
            assert [it.length for it in routes] == pytest.approx(np.hypot(*(starts - 5).T))
    assert planner.find_all([], []) == []
    assert not planner.find((math.nan, 1), (5, 5))
    with pytest.raises(footfall.InputError, match="3 starts and 2 goals"):
        planner.find_all(starts[:3], starts[:2])
