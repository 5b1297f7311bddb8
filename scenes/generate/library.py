"""Writes library.dxf, the tutorial's drawing: a branch library as an architect might send it.

It is in millimetres, and has walls as loose lines that do not quite meet, a bay of arcs, blocks
for doors and furniture, and a counter with a bulge on a layer whose name says nothing.
"""

import math

from drawing import Point, Ring, box, write

OUTER, INNER = 300, 150  # wall thicknesses
SLACK = 8  # by which the draughtsman's lines fall short


def groups(*pairs: tuple[int, object]) -> str:
    return "".join(f"{code}\n{value}\n" for code, value in pairs)


def at(point: Point, code: int = 10) -> str:
    return groups((code, round(point[0])), (code + 10, round(point[1])))


def entity(kind: str, layer: str, rest: str) -> str:
    return groups((0, kind), (8, layer)) + rest


def line(layer: str, start: Point, end: Point) -> str:
    return entity("LINE", layer, at(start) + at(end, 11))


def arc(layer: str, centre: Point, radius: float, start: float, end: float) -> str:
    return entity("ARC", layer, at(centre) + groups((40, radius), (50, start), (51, end)))


def circle(layer: str, centre: Point, radius: float) -> str:
    return entity("CIRCLE", layer, at(centre) + groups((40, radius)))


def outline(layer: str, ring: Ring, first_bulge: float = 0) -> str:
    corners = [
        entity("VERTEX", layer, at(corner) + groups((42, first_bulge if index == 0 else 0)))
        for index, corner in enumerate(ring)
    ]
    head = entity("POLYLINE", layer, groups((66, 1)) + at((0, 0)) + groups((70, 1)))
    return head + "".join(corners) + entity("SEQEND", layer, "")


def insert(layer: str, name: str, place: Point, turn: float = 0) -> str:
    return entity("INSERT", layer, groups((2, name)) + at(place) + groups((50, turn)))


def block(name: str, contents: str) -> str:
    head = groups((2, name), (70, 0)) + at((0, 0))
    return entity("BLOCK", "0", head) + contents + entity("ENDBLK", "0", "")


def section(name: str, contents: str) -> str:
    return groups((0, "SECTION"), (2, name)) + contents + groups((0, "ENDSEC"))


def wall(west: float, south: float, east: float, north: float) -> str:
    ring = box(west, south, east, north)
    sides = []
    for start, end in zip(ring, ring[1:] + ring[:1], strict=True):
        share = 1 - SLACK / math.dist(start, end)
        short = (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
        sides.append(line("A-WALL", start, short))
    return "".join(sides)


def shell() -> list[str]:
    return [
        wall(-OUTER, -OUTER, 2000, 0),
        wall(3800, -OUTER, 24000 + OUTER, 0),
        wall(-OUTER, 0, 0, 14000),
        wall(-OUTER, 14000, 21000, 14000 + OUTER),
        wall(22000, 14000, 24000 + OUTER, 14000 + OUTER),
        wall(24000, 0, 24000 + OUTER, 4000),
        wall(24000, 10000, 24000 + OUTER, 14000),
        *(arc("A-GLAZ", (24000, 7000), radius, 270, 90) for radius in (3000, 3100)),
        insert("A-DOOR", "DOOR", (2000, -OUTER), 270),
        insert("A-DOOR", "DOOR", (21000, 14000 + OUTER)),
    ]


def rooms() -> list[str]:
    labels = {"FOYER": (2000, 2500), "LECTURES": (2000, 10000), "READING ROOM": (17000, 7000)}
    return [
        wall(0, 6000, 5000, 6000 + INNER),
        wall(6000, 6000, 8000, 6000 + INNER),
        wall(8000, 0, 8000 + INNER, 2000),
        wall(8000, 3600, 8000 + INNER, 14000),
        insert("A-DOOR", "DOOR", (5000, 6000 + INNER)),
        *(circle("A-COLS", (x, 7000), 250) for x in (12000, 16000, 20000)),
        *(insert("A-FURN", "SHELF", (x, 9000)) for x in range(10000, 20000, 2000)),
        *(insert("A-FURN", "TABLE", (x, 3000)) for x in (12500, 17000, 21500)),
        outline("RECEPTION", [(4800, 1200), (7200, 1200), (7200, 0), (4800, 0)], -0.4),
        *(
            entity("TEXT", "A-ANNO-TEXT", at(place) + groups((40, 300), (1, words)))
            for words, place in labels.items()
        ),
    ]


def main() -> None:
    blocks = [
        block("DOOR", line("0", (0, 0), (0, 1000)) + arc("0", (0, 0), 1000, 0, 90)),
        block("SHELF", outline("0", box(0, 0, 600, 3600))),
        block("TABLE", circle("0", (0, 0), 750)),
    ]
    write(
        "library.dxf",
        section("HEADER", groups((9, "$ACADVER"), (1, "AC1009"), (9, "$INSUNITS"), (70, 4)))
        + section("BLOCKS", "".join(blocks))
        + section("ENTITIES", "".join(shell() + rooms()))
        + groups((0, "EOF")),
    )


if __name__ == "__main__":
    main()
