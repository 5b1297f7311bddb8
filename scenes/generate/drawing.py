"""Rings and their WKT, for the plan generators.

A plan is a collection of overlapping pieces, which Footfall merges when it reads them.
"""

from collections.abc import Iterable
from pathlib import Path

Point = tuple[float, float]
Ring = list[Point]

SCENES = Path(__file__).resolve().parent.parent


def box(west: float, south: float, east: float, north: float) -> Ring:
    return [(west, south), (east, south), (east, north), (west, north)]


def polygon(outline: Ring, holes: Iterable[Ring] = (), decimals: int = 2) -> str:
    def text(ring: Ring) -> str:
        # Adding zero turns -0 into 0.
        rounded = [(round(x, decimals) + 0.0, round(y, decimals) + 0.0) for x, y in ring]
        return "(" + ", ".join(f"{x:g} {y:g}" for x, y in [*rounded, rounded[0]]) + ")"

    return "POLYGON (" + ", ".join(text(ring) for ring in [outline, *holes]) + ")"


def collection(polygons: Iterable[str]) -> str:
    return "GEOMETRYCOLLECTION (\n" + ",\n".join(polygons) + "\n)\n"


def write(name: str, text: str) -> None:
    (SCENES / name).write_text(text, encoding="utf-8")
