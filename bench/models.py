#!/usr/bin/env python3
"""Runs the four models on the same scenes, and prints the table of docs/models.md.

The status is 1 if a model leaves anyone inside or takes anyone through a wall.
"""

import csv
import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from runner import ROOT, Run, argument_parser, run_footfall
from tracks import Surface, closest_approach, count_wall_crossings, read_surfaces

MODELS = ("headway", "orca", "social-force", "continuum")
SCENES = ROOT / "scenes" / "verification"
FRAMES_PER_SECOND = 10  # one for each step, so that the crossings miss none

ROOMS = {
    "small-room": "100 people, one door of 1 m",
    "four-doors": "1,000 people, four such doors",
    "left-turn": "20 people round a corner",
    "cabins": "23 people from twelve cabins",
    "stair-crowd": "100 people up a stair 2 m wide",
    "two-rooms-counterflow": "100 against 100 in a corridor 2 m wide",
    "crossing": "four crowds of 56 over a crossing",
}

DENSITIES = (1, 2, 4)
MEASURED_STRETCH = (0, 20)  # m
MEASURED_SECONDS = range(10, 30)


@dataclass
class Trial:
    """Runs scenes under one model, and keeps count of what must never happen."""

    program: Path
    out: Path
    model: str
    seed: int
    wall_crossings: int = 0
    left_inside: int = 0

    def run(self, scene: str, options: Sequence[str] = ()) -> Run:
        settings = ["--set", f"simulation.model={self.model}", "--seed", str(self.seed)]
        settings += ["--backend", "cpu", "--threads", "1", *options]
        return run_footfall(self.program, SCENES / f"{scene}.toml", self.out, settings)

    def record(self, scene: str, fps: int, *options: str) -> tuple[Run, list[Surface]]:
        run = self.run(scene, ["--trajectories", "--fps", str(fps), *options])
        return run, read_surfaces(self.out)

    def empty(self, scene: str) -> tuple[Run, list[Surface]]:
        run, surfaces = self.record(scene, FRAMES_PER_SECOND)
        self.wall_crossings += count_wall_crossings(surfaces)
        self.left_inside += run.remaining
        return run, surfaces

    def steady_flow(self) -> float:
        """At the last run's one measuring line, without the first and the last tenth."""
        firsts: dict[str, float] = {}
        with (self.out / "crossings.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                firsts.setdefault(row["id"], float(row["time"]))
        times = sorted(firsts.values())
        first, last = math.ceil(0.1 * len(times)) - 1, math.ceil(0.9 * len(times)) - 1
        return (last - first) / (times[last] - times[first]) if last > first else 0.0

    def corridor_speed(self, density: float) -> float:
        _, (floor,) = self.record("corridor", 1, "--set", f"crowd.people.density={density}")
        low, high = MEASURED_STRETCH
        return fmean(
            floor.frames[second + 1][who][0] - x
            for second in MEASURED_SECONDS
            for who, (x, _) in floor.frames[second].items()
            if low <= x <= high
        )


def weidmann_speed(density: float) -> float:
    return 1.34 * (1 - math.exp(-1.913 * (1 / density - 1 / 5.4)))


def measure(trial: Trial) -> dict[str, str]:
    """One column of the table, by the label of its row."""
    times: dict[str, str] = {}
    others: dict[str, str] = {}
    for scene, holds in ROOMS.items():
        run, surfaces = trial.empty(scene)
        times[f"`{scene}`: {holds}, s"] = (
            f"{run.remaining} remain" if run.remaining else f"{run.evacuation_time:.0f}"
        )
        if scene == "small-room":
            others["Flow through the door of `small-room`, 1/s"] = f"{trial.steady_flow():.2f}"
            others["Closest two centres there, m"] = f"{closest_approach(surfaces[0]):.2f}"
    times["People left inside, in all seven"] = str(trial.left_inside)
    times["Steps through a wall, in all seven"] = str(trial.wall_crossings)
    for density in DENSITIES:
        label = f"Speed in `corridor` at {density} per m2, m/s"
        label += f" (Weidmann: {weidmann_speed(density):.2f})"
        others[label] = f"{trial.corridor_speed(density):.2f}"
    rate = trial.run("four-doors").person_steps_per_second
    others["Million person-steps a second in `four-doors`, one thread"] = f"{rate / 1e6:.1f}"
    return times | others


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--model", choices=MODELS, action="append", help="default: all four")
    arguments = parser.parse_args()
    models = arguments.model or MODELS
    with tempfile.TemporaryDirectory() as folder:
        trials = [Trial(arguments.program, Path(folder), name, arguments.seed) for name in models]
        columns = [measure(trial) for trial in trials]

    print("| Case | " + " | ".join(f"`{name}`" for name in models) + " |")
    print("| --- |" + " ---: |" * len(models))
    for label in columns[0]:
        print(f"| {label} | " + " | ".join(column[label] for column in columns) + " |")
    if failed := [trial.model for trial in trials if trial.left_inside or trial.wall_crossings]:
        raise SystemExit(f"People stayed inside or crossed a wall with: {', '.join(failed)}")


if __name__ == "__main__":
    main()
