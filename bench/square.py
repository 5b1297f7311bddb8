"""The open square at any size: a mixed counterflow at 2 people per m2, for 10 s."""

import csv
import math
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from runner import run_footfall

DENSITY = 2
MARGIN = 20
DURATION = 10
SPEED = 1.34
RADIUS = 0.2
DIRECTIONS = {"westbound": -1, "eastbound": 1}


@dataclass(frozen=True)
class Walk:
    starts: list[tuple[float, float, int]]  # x, y and the direction along x
    advance: float  # m/s towards the goal
    state_hash: str


def side_for(people: int) -> float:
    return round(math.sqrt(people / DENSITY) + 2 * MARGIN, 1)


def write_square(folder: Path, people: int, room_for: int | None = None) -> Path:
    """With 100,000 people it is the outside data's open-square.toml."""
    side = side_for(room_for or people)

    def box(west: float, south: float, east: float, north: float) -> str:
        ring = [(west, south), (east, south), (east, north), (west, north), (west, south)]
        return '"POLYGON ((' + ", ".join(f"{x:.1f} {y:.1f}" for x, y in ring) + '))"'

    text = f"""format = 1
simulation = {{ max_time = {DURATION}, routing = "shortest" }}
floor = [{{ name = "ground", walkable = {box(0, 0, side, side)} }}]
exit = [
  {{ name = "west", area = {box(0, 0, 1, side)} }},
  {{ name = "east", area = {box(side - 1, 0, side, side)} }},
]
"""
    for name in DIRECTIONS:
        text += f"""[[crowd]]
name = "{name}"
area = {box(MARGIN, MARGIN, side - MARGIN, side - MARGIN)}
count = {people // 2}
speed = {SPEED}
exits = ["{name.removesuffix("bound")}"]
"""
    scene = folder / f"square-{people}-in-{side}.toml"
    scene.write_text(text, encoding="utf-8")
    return scene


def record_walk(program: Path, scene: Path, out: Path, overrides: Sequence[str]) -> Walk:
    options = ["--backend", "cpu", "--trajectories", "--fps", str(1 / DURATION)]
    run = run_footfall(program, scene, out, [*options, *(f"--set={it}" for it in overrides)])
    with (out / "people.csv").open(newline="", encoding="utf-8") as file:
        directions = {int(row["id"]): DIRECTIONS[row["crowd"]] for row in csv.DictReader(file)}
    query = "SELECT id, pos_x, pos_y FROM trajectory_data WHERE frame = ? ORDER BY id"
    with closing(sqlite3.connect(out / "trajectories.sqlite")) as database:
        starts = {who: (x, y, directions[who]) for who, x, y in database.execute(query, [0])}
        ends = {who: x for who, x, _ in database.execute(query, [1])}
    metres = fmean((ends[who] - x) * direction for who, (x, _, direction) in starts.items())
    return Walk(list(starts.values()), metres / DURATION, run.state_hash)
