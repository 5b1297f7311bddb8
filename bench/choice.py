#!/usr/bin/env python3
"""Opens a further way in random buildings, and holds their times against the quickest flow."""

import statistics
import tempfile
from pathlib import Path

from buildings import Building, random_building, scene_text
from quickest_flow import quickest_time
from runner import argument_parser, run_footfall

SLOWER = 1.05


def evacuation_time(program: Path, building: Building, folder: Path) -> float:
    scene = folder / "scene.toml"
    scene.write_text(scene_text(building), encoding="utf-8")
    time = run_footfall(program, scene, folder / "out", ["--threads", "1"]).evacuation_time
    return float("inf") if time is None else time


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 300), metavar=("FIRST", "LAST"))
    parser.add_argument("--no-bound", action="store_true", help="which takes most of the time")
    arguments = parser.parse_args()
    slower, excesses = [], []
    seeds = range(arguments.seeds[0], arguments.seeds[1] + 1)
    print("| Seed | Without, s | Added | With, s | Bound, s |\n| ---: | ---: | --- | ---: | ---: |")
    for seed in seeds:
        building, added = random_building(seed)
        opened = building.with_link(added)
        with tempfile.TemporaryDirectory() as folder:
            before = evacuation_time(arguments.program, building, Path(folder))
            after = evacuation_time(arguments.program, opened, Path(folder))
        if after > SLOWER * before or after == float("inf"):
            slower.append(seed)
        bound = None if arguments.no_bound else quickest_time(opened, int(min(after, 2000)) + 30)
        if bound:
            excesses.append(after / bound - 1)
        print(f"| {seed} | {before:.0f} | {added.kind} | {after:.0f} | {bound or ''} |", flush=True)
    print(f"\nMore than 5 % slower with the further way: {len(slower)} of {len(seeds)} {slower}")
    if excesses:
        mean, worst = statistics.fmean(excesses), max(excesses)
        print(f"Over the bound: {mean:.1%} on average, and {worst:.1%} at worst")


if __name__ == "__main__":
    main()
