#!/usr/bin/env python3
"""Runs scenes at one size and at ten times that, on one thread, and prints how the cost grows."""

import math
import tempfile
from collections.abc import Callable
from pathlib import Path

from runner import Run, argument_parser, run_footfall

ROOM = 5  # the side of one, m
ROOMS_PER_CORRIDOR = 10
WALL = 0.2


def box(west: float, south: float, east: float, north: float) -> str:
    ring = [(west, south), (east, south), (east, north), (west, north), (west, south)]
    return "POLYGON ((" + ", ".join(f"{x:.2f} {y:.2f}" for x, y in ring) + "))"


def entry(table: str, **keys: object) -> str:
    def value(it: object) -> object:
        return f'"{it}"' if isinstance(it, str) and not it.startswith("{") else it

    return f"[[{table}]]\n" + "".join(f"{key} = {value(it)}\n" for key, it in keys.items())


def long_source(seconds: int) -> str:
    return (
        f"simulation.max_time = {seconds + 100}\n"
        + entry("floor", name="g", walkable=box(0, 0, 20, 10))
        + entry("exit", name="e", area=box(19, 0, 20, 10))
        + entry("source", name="s", area=box(0, 0, 3, 10), rate=2, end=seconds)
    )


def rooms_with_events(rooms: int) -> str:
    """Rows of rooms along corridors that join a street. Each door opens at a time of its own."""
    rows = math.ceil(rooms / ROOMS_PER_CORRIDOR)
    pitch = ROOM + 2 + 2 * WALL
    length = ROOMS_PER_CORRIDOR * ROOM
    ground = [box(-4, 0, -WALL, rows * pitch)]
    ground += [box(-1, row * pitch, length, row * pitch + 2) for row in range(rows)]
    text = entry("exit", name="street", area=box(-4, 0, -3, rows * pitch))
    for room in range(rooms):
        x, y = room % ROOMS_PER_CORRIDOR * ROOM, room // ROOMS_PER_CORRIDOR * pitch + 2
        inside = box(x, y + WALL, x + ROOM - WALL, y + WALL + ROOM)
        ground += [inside, box(x + 1, y - 0.1, x + 2, y + WALL + 0.1)]
        line = f"LINESTRING ({x + 1} {y + 0.1:.2f}, {x + 2} {y + 0.1:.2f})"
        text += entry("door", name=f"d{room}", line=line) + "open = false\n"
        text += entry("crowd", name=f"c{room}", area=inside, count=8)
        text += entry("event", at=round(1 + 60 * (room * 0.618 % 1), 1), open=f"d{room}")
    return entry("floor", name="g", walkable=f"GEOMETRYCOLLECTION ({', '.join(ground)})") + text


def exits_by_shares(exits: int) -> str:
    side = 200
    text = entry("floor", name="g", walkable=box(0, 0, side, side))
    for number in range(exits):
        x, y = (number // 2 + 0.5) * side / (exits // 2), number % 2 * (side - 1)
        text += entry("exit", name=f"e{number}", area=box(x - 1, y, x + 1, y + 1))
    shares = "{" + ", ".join(f"e{number} = 1" for number in range(exits)) + "}"
    return text + entry("crowd", name="all", area=box(5, 5, 195, 195), count=4000, exits=shares)


def many_crowds(crowds: int, arrive_later: bool = False) -> str:
    rows = math.ceil(crowds / 10)
    text = entry("floor", name="g", walkable=box(0, 0, 62, 5 * rows))
    text += entry("exit", name="e", area=box(61, 0, 62, 5 * rows))
    for crowd in range(crowds):
        x, y = crowd % 10 * 5, crowd // 10 * 5
        radius = 0.2 if arrive_later else round(0.18 + 0.06 * crowd / crowds, 5)
        if arrive_later and crowd > 0:
            text += entry("event", at=round(30 * crowd / crowds, 2))
        table = "event.crowd" if arrive_later and crowd > 0 else "crowd"
        text += entry(
            table, name=f"c{crowd}", area=box(x, y, x + 5, y + 5), count=20, radius=radius
        )
    return text


CASES: dict[str, tuple[Callable[[int], str], int]] = {
    "Seconds of a source": (long_source, 3000),
    "Rooms with an event each": (rooms_with_events, 30),
    "Exits, by shares": (exits_by_shares, 8),
    "Crowds, each of its own radius": (many_crowds, 60),
    "Crowds, each brought by an event": (lambda count: many_crowds(count, True), 60),
}


def measure(program: Path, folder: Path, text: str) -> Run:
    scene = folder / "scene.toml"
    scene.write_text("format = 1\n" + text, encoding="utf-8")
    return run_footfall(program, scene, folder / "out", ["--backend=cpu", "--threads=1"])


def main() -> None:
    program = argument_parser(__doc__).parse_args().program
    print("| What grows | From | Time, s | Ten times, s | Ratio | Peak, MB | Ten times, MB |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        for name, (scene_of, size) in CASES.items():
            small, large = (
                measure(program, Path(folder), scene_of(it)) for it in (size, 10 * size)
            )
            print(
                f"| {name} | {size:,} | {small.cpu_seconds:.2f} | {large.cpu_seconds:.2f} "
                f"| {large.cpu_seconds / small.cpu_seconds:.1f} | {small.peak_megabytes:.0f} "
                f"| {large.peak_megabytes:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
