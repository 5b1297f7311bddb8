"""Reads a run's trajectories, and measures them without the engine's own geometry."""

import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, pairwise, product
from pathlib import Path

Point = tuple[float, float]
Segment = tuple[Point, Point]
Square = tuple[int, int]


def read_rings(wkt: str) -> list[list[Point]]:
    return [
        [(float(pair.split()[0]), float(pair.split()[1])) for pair in ring.split(",")]
        for ring in re.findall(r"\(([^()]+)\)", wkt)
    ]


def side_of(segment: Segment, point: Point) -> float:
    (ax, ay), (bx, by) = segment
    return (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)


def crosses(step: Segment, edge: Segment, slack: float) -> bool:
    """Whether the step passes the edge, or falls short of that by under `slack` metres."""
    before, after = sorted(side_of(edge, end) / math.dist(*edge) for end in step)
    return (
        before < slack and after > -slack and side_of(step, edge[0]) * side_of(step, edge[1]) <= 0
    )


def squares_under(segment: Segment) -> Iterable[Square]:
    """The squares of a metre that the segment's box touches."""
    (ax, ay), (bx, by) = segment
    return product(
        range(math.floor(min(ax, bx)), math.floor(max(ax, bx)) + 1),
        range(math.floor(min(ay, by)), math.floor(max(ay, by)) + 1),
    )


def edges_of(wkts: Iterable[tuple[str]]) -> list[Segment]:
    edges = (edge for (wkt,) in wkts for ring in read_rings(wkt) for edge in pairwise(ring))
    return [edge for edge in edges if edge[0] != edge[1]]


@dataclass(frozen=True)
class Surface:
    """A floor or a flight whose shape stays the same throughout the run."""

    outline: dict[Square, list[Segment]]
    ends: list[Segment]  # of a flight
    frames: dict[int, dict[int, Point]]  # positions by frame and id


def read_surface(file: Path) -> Surface:
    with closing(sqlite3.connect(file)) as database:
        outline: dict[Square, list[Segment]] = defaultdict(list)
        for edge in edges_of(database.execute("SELECT wkt FROM geometry")):
            for square in squares_under(edge):
                outline[square].append(edge)
        ends = database.execute("SELECT wkt FROM footfall_features WHERE kind LIKE '% end'")
        rows = database.execute(
            "SELECT frame, id, pos_x, pos_y FROM trajectory_data ORDER BY frame"
        )
        frames = {
            frame: {who: (x, y) for _, who, x, y in group}
            for frame, group in groupby(rows, key=lambda row: int(row[0]))
        }
        return Surface(dict(outline), edges_of(ends), frames)


def read_surfaces(out: Path) -> list[Surface]:
    return [read_surface(file) for file in sorted(out.glob("trajectories*.sqlite"))]


def count_wall_crossings(surfaces: list[Surface]) -> int:
    """Steps that cross an outline, or that change surface anywhere but at the end of a flight."""
    rounding = 1e-4
    count = 0
    for old, new in product(surfaces, repeat=2):
        for frame, starts in old.frames.items():
            stops = new.frames.get(frame + 1, {})
            for who in starts.keys() & stops.keys():
                step = starts[who], stops[who]
                if old is not new:
                    count += not any(crosses(step, end, rounding) for end in old.ends + new.ends)
                    continue
                for square in squares_under(step):
                    if any(crosses(step, edge, -rounding) for edge in old.outline.get(square, ())):
                        count += 1
                        break
    return count


def closest_approach(surface: Surface) -> float:
    """The least distance between two centres in any frame."""
    least = math.inf
    for frame in surface.frames.values():
        points = sorted(frame.values())
        for index, point in enumerate(points):
            for other in points[index + 1 :]:
                if other[0] - point[0] >= least:
                    break
                least = min(least, math.dist(point, other))
    return least
