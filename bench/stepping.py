#!/usr/bin/env python3
"""Steps the open square in Footfall and in RVO2, each on one thread, and compares their rates.

Both start from the same positions and take the same number of steps. Only stepping is timed. The
advance towards the goal is printed too, since a crowd that stands still is cheap to step.
"""

import csv
import importlib
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from types import ModuleType

from runner import Run, argument_parser, outside_file, run_footfall

ONE_THREAD = ("--backend", "cpu", "--threads", "1")
DIRECTIONS = {"westbound": -1, "eastbound": 1}
SPEED = 1.34
RADIUS = 0.2
FRAMES_PER_SECOND = 0.1  # the scene lasts 10 s, so this records just its start and its end

RVO2_RANGE = 3.0
RVO2_NEIGHBOURS = 10
RVO2_HORIZON = 2.0


@dataclass(frozen=True)
class Walker:
    x: float
    y: float
    direction: int


@dataclass(frozen=True)
class Result:
    person_steps_per_second: float
    advance: float  # m/s towards the goal


def load_rvo2() -> ModuleType:
    os.environ["OMP_NUM_THREADS"] = "1"  # read when the library loads
    try:
        return importlib.import_module("pyrvo")
    except ImportError:
        raise SystemExit("RVO2 is missing. Run: pip install -r bench/requirements.txt") from None


def read_walk(out: Path) -> tuple[list[Walker], float]:
    """Where everyone started, and their mean advance in m/s."""
    with (out / "people.csv").open(newline="", encoding="utf-8") as file:
        directions = {int(row["id"]): DIRECTIONS[row["crowd"]] for row in csv.DictReader(file)}
    query = "SELECT id, pos_x, pos_y FROM trajectory_data WHERE frame = ? ORDER BY id"
    with closing(sqlite3.connect(out / "trajectories.sqlite")) as database:
        starts = {who: Walker(x, y, directions[who]) for who, x, y in database.execute(query, [0])}
        ends = {who: x for who, x, _ in database.execute(query, [1])}
    if ends.keys() != starts.keys():
        raise SystemExit(
            f"The frames hold {len(starts)} and {len(ends)} people; expected the same."
        )
    metres = fmean((ends[who] - start.x) * start.direction for who, start in starts.items())
    return list(starts.values()), metres * FRAMES_PER_SECOND


def run_rvo2(rvo2: ModuleType, walkers: list[Walker], like: Run) -> Result:
    simulator = rvo2.RVOSimulator(
        like.dt, RVO2_RANGE, RVO2_NEIGHBOURS, RVO2_HORIZON, RVO2_HORIZON, RADIUS, SPEED
    )
    for walker in walkers:
        agent = simulator.add_agent((walker.x, walker.y))
        simulator.set_agent_pref_velocity(agent, (walker.direction * SPEED, 0.0))
    started = time.perf_counter()
    for _ in range(like.steps):
        simulator.do_step()
    seconds = time.perf_counter() - started
    metres = fmean(
        (simulator.get_agent_position(agent).x - walker.x) * walker.direction
        for agent, walker in enumerate(walkers)
    )
    return Result(len(walkers) * like.steps / seconds, metres / (like.steps * like.dt))


def report(name: str, results: list[Result]) -> float:
    """Prints one engine's line, and returns its median rate."""
    rates = [result.person_steps_per_second / 1e6 for result in results]
    print(
        f"{name:<9}{median(rates):6.2f} M person-steps/s ({min(rates):.2f} to {max(rates):.2f}), "
        f"advancing {results[0].advance:.2f} m/s"
    )
    return median(rates)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each; default: 3")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    scene = outside_file("scenes/open-square.toml")
    if scene is None:
        return
    rvo2 = load_rvo2()

    ours: list[Result] = []
    theirs: list[Result] = []
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        recording = [*ONE_THREAD, "--trajectories", "--fps", str(FRAMES_PER_SECOND)]
        recorded = run_footfall(arguments.program, scene, out, recording)
        walkers, advance = read_walk(out)
        # In turns, so that a busy spell on the machine slows both.
        for _ in range(arguments.runs):
            run = run_footfall(arguments.program, scene, out, ONE_THREAD)
            if run.state_hash != recorded.state_hash:
                raise SystemExit(f"State hashes differ: {recorded.state_hash}, {run.state_hash}")
            ours.append(Result(run.person_steps_per_second, advance))
            theirs.append(run_rvo2(rvo2, walkers, run))

    print(f"{recorded.people:,} people, {recorded.steps} steps, median of {arguments.runs} runs")
    ratio = report("Footfall", ours) / report("RVO2", theirs)
    print(f"Ratio {ratio:.1f}, state hash {recorded.state_hash}")


if __name__ == "__main__":
    main()
