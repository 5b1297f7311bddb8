#!/usr/bin/env python3
"""Runs the city district in full, and with a tenth of it in focus, and compares the two."""

import csv
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from runner import ROOT, argument_parser, run_footfall

SIDE = 2020
FOCUS_SIDE = SIDE * math.sqrt(0.1)
# People stream out of the first, and into the second.
CORNERS = {"middle": (SIDE - FOCUS_SIDE) / 2, "corner": 0.0}
# The first walk alone. Of the second, some are caught behind a slower walker.
SPARSE_CROWDS = (500, 10_000)


def write_scenes(folder: Path) -> dict[str, Path]:
    whole = folder / "whole.toml"
    subprocess.run([sys.executable, ROOT / "scenes/generate/district.py", whole], check=True)
    scenes = {"whole": whole}
    for name, low in CORNERS.items():
        high = low + FOCUS_SIDE
        ring = f"{low} {low}, {high} {low}, {high} {high}, {low} {high}, {low} {low}"
        focus = f'\n[[focus]]\nname = "{name}"\narea = "POLYGON (({ring}))"\n'
        scenes[name] = folder / f"{name}.toml"
        scenes[name].write_text(whole.read_text(encoding="utf-8") + focus, encoding="utf-8")
    return scenes


def compare_costs(program: Path, scenes: dict[str, Path], out: Path, seconds: float) -> None:
    costs = {}
    for name, scene in scenes.items():
        options = ["--backend", "cpu", "--threads", "1", "--set"]
        # A run of one step leaves what setting up and writing the results take.
        idle = run_footfall(program, scene, out, [*options, "simulation.max_time=0.1"])
        run = run_footfall(program, scene, out, [*options, f"simulation.max_time={seconds}"])
        costs[name] = (run.cpu_seconds - idle.cpu_seconds) / run.steps
        print(
            f"{name}: {1e3 * costs[name]:.1f} ms of CPU a step, "
            f"{costs['whole'] / costs[name]:.1f} times cheaper. {run.people - run.remaining:,} of "
            f"{run.people:,} arrived in {run.steps * run.dt:,.0f} s. "
            f"{idle.cpu_seconds:.1f} s for the rest, {run.peak_megabytes:.0f} MB",
            flush=True,
        )


def compare_arrivals(program: Path, scenes: dict[str, Path], out: Path, people: int) -> None:
    on_each_deck = max(people // 1250, 1)
    decks = [f"deck {column}-{row}" for column in range(1, 25, 5) for row in range(1, 25, 5)]
    options = ["--set", f"crowd.streets.count={people - on_each_deck * len(decks)}"]
    for deck in decks:
        options += ["--set", f"crowd.{deck}.count={on_each_deck}"]
    times = {}
    for name, scene in scenes.items():
        run_footfall(program, scene, out, options)
        with (out / "people.csv").open(encoding="utf-8") as table:
            times[name] = [float(row["exit_time"]) for row in csv.DictReader(table)]
        if name == "whole":
            continue
        pairs = zip(times[name], times["whole"], strict=True)
        errors = [rough / exact - 1 for rough, exact in pairs]
        sizes = sorted(map(abs, errors))
        print(
            f"{name}, {people:,} people: arrivals err by a mean of {statistics.mean(errors):+.1%}, "
            f"{sizes[len(sizes) * 99 // 100]:.1%} at the 99th percentile and {sizes[-1]:.1%} at "
            f"worst; {sum(size > 0.1 for size in sizes)} by over a tenth. "
            f"The last is at {max(times[name]):.0f} s, not {max(times['whole']):.0f} s",
            flush=True,
        )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=("arrivals", "costs"))
    parser.add_argument("--seconds", type=float, default=3600, help="to time only the first")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scenes = write_scenes(folder)
        if arguments.only != "costs":
            for people in SPARSE_CROWDS:
                compare_arrivals(arguments.program, scenes, folder / "out", people)
        if arguments.only != "arrivals":
            compare_costs(arguments.program, scenes, folder / "out", arguments.seconds)


if __name__ == "__main__":
    main()
