"""Writes streets.wkt and streets.toml: an irregular street network 2 km across."""

import math
import random
from collections.abc import Iterator
from itertools import combinations

from drawing import Point, Ring, collection, polygon, write

TOWN_RADIUS = 1000.0
GATES = 6
JUNCTIONS = 100
SQUARE_RADIUS = 35.0
JUNCTION_RADIUS = 7.0
STREET_WIDTHS = (3.0, 4.0, 6.0, 6.0, 8.0, 12.0)


def polar(centre: Point, radius: float, angle: float) -> Point:
    return (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))


def hexagon(centre: Point, radius: float) -> Ring:
    return [polar(centre, radius, math.tau * corner / 6) for corner in range(6)]


def lay_out_junctions(dice: random.Random) -> list[Point]:
    """The market square, then the gates, then the rest: closer together towards the middle."""
    market = (0.0, 0.0)
    points = [market, *(polar(market, TOWN_RADIUS, math.tau * i / GATES) for i in range(GATES))]
    while len(points) < JUNCTIONS:
        radius = 0.95 * TOWN_RADIUS * dice.random() ** 0.6
        point = polar(market, radius, math.tau * dice.random())
        if all(math.dist(point, other) > 80 + radius / 12 for other in points):
            points.append(point)
    return points


def are_neighbours(a: Point, b: Point, junctions: list[Point]) -> bool:
    """The rule of the Gabriel graph, which is connected and has no crossings."""
    middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
    radius = math.dist(a, b) / 2
    return all(math.dist(middle, other) > radius for other in junctions if other not in (a, b))


def street(a: Point, b: Point, dice: random.Random) -> Ring:
    """It has one bend, so that few routes are straight."""
    half_width = STREET_WIDTHS[int(dice.random() * len(STREET_WIDTHS))] / 2
    sideways = math.atan2(b[1] - a[1], b[0] - a[0]) + math.pi / 2
    share = 0.3 + 0.4 * dice.random()
    straight = (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]))
    bend = polar(straight, (dice.random() - 0.5) * math.dist(a, b) / 4, sideways)
    right = [polar(point, -half_width, sideways) for point in (a, bend, b)]
    return right + [polar(point, half_width, sideways) for point in (b, bend, a)]


def plan(junctions: list[Point], dice: random.Random) -> Iterator[str]:
    for number, junction in enumerate(junctions):
        yield polygon(hexagon(junction, JUNCTION_RADIUS if number else SQUARE_RADIUS), decimals=1)
    for a, b in combinations(junctions, 2):
        if are_neighbours(a, b, junctions):
            yield polygon(street(a, b, dice), decimals=1)


def scene(junctions: list[Point]) -> Iterator[str]:
    yield f"""\
# 4,000 people leave a town 2 km across. Its streets cover a small part of that, and only they
# cost time and memory. Written by generate/streets.py.
format = 1
name = "Streets"

[[floor]]
name = "town"
file = "streets.wkt"

[[crowd]]
name = "market"
area = "{polygon(hexagon(junctions[0], SQUARE_RADIUS), decimals=1)}"
count = 1500

[[crowd]]
name = "residents"
count = 2500
premovement = {{ uniform = [0, 120] }}
"""
    for number in range(1, GATES + 1):
        area = polygon(hexagon(junctions[number], JUNCTION_RADIUS - 1), decimals=1)
        yield f'[[exit]]\nname = "gate-{number}"\narea = "{area}"\n'


if __name__ == "__main__":
    seeded = random.Random(1)
    town = lay_out_junctions(seeded)
    write("streets.wkt", collection(plan(town, seeded)))
    write("streets.toml", "\n".join(scene(town)))
