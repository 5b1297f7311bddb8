#!/usr/bin/env python3
"""Runs the event site with a measuring line across each gate, and prints how they were used."""

import csv
import math
import re
import tempfile
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

from runner import argument_parser, outside_file, run_footfall
from tracks import Point, read_rings

NARROWEST_GATE = 0.41
WIDEST_GATE = 0.7
SHARE_FOR_REAL_USE = 0.25  # of what each gate would pass if all passed the same


def nearest_on(a: Point, b: Point, point: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    part = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / max(dx * dx + dy * dy, 1e-12)
    part = min(max(part, 0.0), 1.0)
    return a[0] + part * dx, a[1] + part * dy


def narrowest(first: list[Point], second: list[Point]) -> tuple[Point, Point]:
    spans = (
        (point, nearest_on(a, b, point))
        for points, ring in ((first, second), (second, first))
        for point in points
        for a, b in pairwise(ring)
    )
    return min(spans, key=lambda span: math.dist(*span))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    scene = outside_file("scenes/event-site.toml")
    if scene is None:
        return
    text = scene.read_text(encoding="utf-8").replace('"../', f'"{scene.parent.parent}/')
    plan = Path(re.findall(r'"(.*\.wkt)"', text)[0])
    spans = (narrowest(*pair) for pair in combinations(read_rings(plan.read_text("utf-8")), 2))
    gates = [span for span in spans if NARROWEST_GATE < math.dist(*span) < WIDEST_GATE]
    for index, (a, b) in enumerate(gates):
        text += f'\n[[measure]]\nname = "gate-{index}"\n'
        text += f'line = "LINESTRING ({a[0]} {a[1]}, {b[0]} {b[1]})"\n'

    net: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scene.toml").write_text(text, encoding="utf-8")
        options = ["--seed", arguments.seed]
        run = run_footfall(arguments.program, folder / "scene.toml", folder, options)
        with (folder / "crossings.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                net[row["measure"]] += int(row["direction"])

    passed = sorted(abs(net[f"gate-{index}"]) for index in range(len(gates)))
    least = math.ceil(SHARE_FOR_REAL_USE * run.people / len(gates))
    print(f"{run.remaining} of {run.people} remain; evacuation time {run.evacuation_time} s")
    print(f"{run.wall_seconds:.0f} s of wall time, {run.peak_megabytes:.0f} MB, {run.state_hash}")
    print(f"{sum(count >= least for count in passed)} of {len(gates)} gates passed {least} or more")
    print(f"From {passed[0]} to {passed[-1]} people a gate, {sum(passed)} in all")


if __name__ == "__main__":
    main()
