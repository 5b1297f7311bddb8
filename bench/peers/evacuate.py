#!/usr/bin/env python3
"""Steps a scene's first seconds in JuPedSim. Usage: evacuate.py SCENE RESULTS

It takes the ground and the people from the trajectories in RESULTS, and sends each to the nearest
exit. It prints the wall time of stepping for each person and simulated second, and fails on a scene
that JuPedSim cannot take.
"""

import importlib
import sqlite3
import sys
import time
import tomllib
from contextlib import closing
from pathlib import Path

STEP = 0.01
DURATION = 3
# It refuses bodies that touch each other or a wall.
RADIUS = 0.15


def main() -> None:
    jupedsim = importlib.import_module("jupedsim")
    shapely = importlib.import_module("shapely")
    scene = tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    if len(scene["floor"]) > 1 or any("goals" in crowd for crowd in scene["crowd"]):
        sys.exit("JuPedSim has one floor, and no goals of people's own.")
    with closing(sqlite3.connect(Path(sys.argv[2]) / "trajectories.sqlite")) as database:
        ground = shapely.from_wkt(database.execute("SELECT wkt FROM geometry").fetchone()[0])
        query = "SELECT pos_x, pos_y FROM trajectory_data WHERE frame = 0"
        starts = database.execute(query).fetchall()

    model = jupedsim.CollisionFreeSpeedModel()
    simulation = jupedsim.Simulation(model=model, geometry=ground, dt=STEP)
    exits = []
    for entry in scene["exit"]:
        area = shapely.from_wkt(entry["area"]).intersection(ground).convex_hull
        stage = simulation.add_exit_stage(area)
        exits.append((area, stage, simulation.add_journey(jupedsim.JourneyDescription([stage]))))
    for start in starts:
        distances = [area.distance(shapely.Point(start)) for area, _, _ in exits]
        _, stage, journey = exits[distances.index(min(distances))]
        simulation.add_agent(
            jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=start, radius=RADIUS, journey_id=journey, stage_id=stage
            )
        )
    person_steps = 0
    started = time.perf_counter()
    for _ in range(round(DURATION / STEP)):
        person_steps += simulation.agent_count()
        simulation.iterate()
    print((time.perf_counter() - started) / (person_steps * STEP))


if __name__ == "__main__":
    main()
