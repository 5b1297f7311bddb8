"""A lower bound on a building's evacuation time that uses nothing of the engine.

It is the quickest flow: the least time by which a maximum flow through the time-expanded network of
doors, stairs, lifts and exits takes everyone. Walks are straight, at the mean free speed.
"""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np
from buildings import RUN, STOREY, Building, Link, Point, Room, edge
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow

SPEED = 1.34
SPEED_DOWN = 0.69  # on the plan
STAIR_CONSTANT = 1.13  # SFPE's k at the pitch of these stairs
LIFT_RIDERS, LIFT_SPEED, LIFT_DOORS, LIFT_BOARDING = 8, 1.5, 3, 1
UNITS = 1000  # of flow in a person, as the solver takes whole numbers
SPOTS = 4  # people start from so many places each way across a room


@dataclass(frozen=True)
class Passage:
    """One direction of a link."""

    start: Room
    end: Room | None  # outside
    entry: tuple[Point, Point]
    outlet: tuple[Point, Point]
    seconds: float
    capacity: float


def passages_of(link: Link) -> list[Passage]:
    line, rooms = edge(link, 0), link.rooms
    level = max(1.3 * (link.width - 0.3), 0.8 * link.width)
    if link.kind == "exit":
        return [Passage(rooms[0], None, line, line, 0, level)]
    if link.kind == "door":
        return [Passage(a, b, line, line, 0, level) for a, b in (rooms, rooms[::-1])]
    if link.kind == "stair":
        capacity = STAIR_CONSTANT / 1.064 * (link.width - 0.3)
        foot = edge(link, RUN)
        return [
            Passage(rooms[0], rooms[1], line, foot, RUN / SPEED_DOWN, capacity),
            Passage(rooms[1], rooms[0], foot, line, RUN / SPEED_DOWN, capacity),
        ]
    # As though each floor had the car to itself, which can only lower the bound.
    rides = []
    for start, end in product(rooms, rooms):
        travel = (start[0] - end[0]) * STOREY / LIFT_SPEED + 2 * LIFT_DOORS
        round_trip = 2 * (travel + LIFT_RIDERS * LIFT_BOARDING)
        if start[0] > end[0]:
            rides.append(Passage(start, end, line, line, travel, LIFT_RIDERS / round_trip))
    return rides


def gap(first: tuple[Point, Point], second: tuple[Point, Point]) -> float:
    """Between two segments that lie along the axes."""
    apart = []
    for axis in (0, 1):
        ours, theirs = [it[axis] for it in first], [it[axis] for it in second]
        apart.append(max(min(ours) - max(theirs), min(theirs) - max(ours), 0))
    return math.hypot(*apart)


def people_out_by(building: Building, seconds: int) -> float:
    passages = [passage for link in building.links for passage in passages_of(link)]
    times = range(seconds)
    plenty = UNITS * sum(building.crowds.values())
    source, sink = 0, 1
    arcs: Counter[tuple[int, int]] = Counter()

    def node(passage: int, is_past: bool) -> int:
        return 2 + (2 * passage + is_past) * seconds

    def join(start: int, end: int, delay: int, capacity: int) -> None:
        for time in times[: max(seconds - delay, 0)]:
            arcs[start + time, end + time + delay] += capacity

    for index, passage in enumerate(passages):
        join(node(index, False), node(index, False), 1, plenty)
        join(node(index, False), node(index, True), 0, round(UNITS * passage.capacity))
        if passage.end is None:
            arcs.update({(node(index, True) + time, sink): plenty for time in times})
        for later, other in enumerate(passages):
            if other.start == passage.end and other.entry != passage.outlet:
                walk = passage.seconds + gap(passage.outlet, other.entry) / SPEED
                join(node(index, True), node(later, False), int(walk), plenty)

    spot = node(len(passages), False)
    for (room, count), column, row in product(building.crowds.items(), range(SPOTS), range(SPOTS)):
        west, south, east, north = building.box(room)
        x = west + (east - west) * (column + 0.5) / SPOTS
        y = south + (north - south) * (row + 0.5) / SPOTS
        arcs[source, spot] = math.ceil(UNITS * count / SPOTS**2)
        for index, passage in enumerate(passages):
            walk_seconds = int(gap(((x, y), (x, y)), passage.entry) / SPEED)
            if passage.start == room and walk_seconds < seconds:
                arcs[spot, node(index, False) + walk_seconds] = plenty
        spot += 1

    ends = np.array(list(arcs), dtype=np.int32)
    capacities = np.array(list(arcs.values()), dtype=np.int32)
    graph = csr_array((capacities, (ends[:, 0], ends[:, 1])), shape=(spot, spot))
    return float(maximum_flow(graph, source, sink).flow_value) / UNITS


def quickest_time(building: Building, enough: int) -> int:
    """In whole seconds. `enough` is a time by which everyone can surely be out."""
    too_short = 0
    while enough - too_short > 1:
        seconds = (enough + too_short) // 2
        if people_out_by(building, seconds) >= sum(building.crowds.values()):
            enough = seconds
        else:
            too_short = seconds
    return enough
