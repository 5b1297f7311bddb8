#!/usr/bin/env python3
"""How often a warp goes round each loop of the CUDA steering kernel, in the open square's crowd.

A warp repeats a loop for as long as any of its 32 threads does, so this is the mean of the maxima.
The positions come from a run on the CPU, which moves people just as a GPU does.
"""

import sqlite3
import statistics
import tempfile
from bisect import bisect_left, bisect_right
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from runner import argument_parser, outside_file, run_footfall

# The sorting grid and the ranges of the default profile, in metres.
SIGHT = 1.6 * 1.01
CLOSE = 0.7 + 0.016
COLUMNS_PER_SIGHT = 8
WARP = 32

Entry = tuple[int, float, float]  # column, x, y


def last_positions(trajectories: Path) -> list[tuple[float, float]]:
    with closing(sqlite3.connect(trajectories)) as database:
        query = (
            "SELECT pos_x, pos_y FROM trajectory_data "
            "WHERE frame = (SELECT max(frame) FROM trajectory_data)"
        )
        return database.execute(query).fetchall()


def rounds_by_slot(positions: list[tuple[float, float]]) -> list[tuple[int, ...]]:
    """For each person: the length of each of three strips, those in sight, and those close."""
    rows: dict[int, list[Entry]] = defaultdict(list)
    for x, y in positions:
        rows[int(y / SIGHT)].append((int(x / SIGHT * COLUMNS_PER_SIGHT), x, y))
    for entries in rows.values():
        entries.sort()

    def strip(row: int, column: int) -> list[Entry]:
        entries = rows.get(row, [])
        first = bisect_left(entries, column - COLUMNS_PER_SIGHT, key=lambda entry: entry[0])
        end = bisect_right(entries, column + COLUMNS_PER_SIGHT, key=lambda entry: entry[0])
        return entries[first:end]

    rounds = []
    for row in sorted(rows):
        for column, x, y in rows[row]:
            strips = [strip(row + rise, column) for rise in (-1, 0, 1)]
            squares = [(ox - x) ** 2 + (oy - y) ** 2 for each in strips for _, ox, oy in each]
            within = [sum(0 < square < reach**2 for square in squares) for reach in (SIGHT, CLOSE)]
            rounds.append((*map(len, strips), *within))
    return rounds


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    scene = outside_file("scenes/open-square.toml")
    if scene is None:
        return
    with tempfile.TemporaryDirectory() as folder:
        run_footfall(arguments.program, scene, Path(folder), ["--trajectories", "--fps", "0.1"])
        rounds = rounds_by_slot(last_positions(Path(folder) / "trajectories.sqlite"))

    print("| Loop | Rounds per person | Rounds per warp |\n| --- | ---: | ---: |")
    names = ["row below", "own row", "row above", "in sight", "close"]
    for name, counts in zip(names, zip(*rounds, strict=True), strict=True):
        by_warp = [max(counts[first : first + WARP]) for first in range(0, len(counts), WARP)]
        print(f"| {name} | {statistics.fmean(counts):.1f} | {statistics.fmean(by_warp):.1f} |")


if __name__ == "__main__":
    main()
