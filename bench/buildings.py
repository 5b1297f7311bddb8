"""Seeded random buildings with several floors and unequal ways, as scenes and as plain data."""

import random
from dataclasses import dataclass, field, replace
from itertools import accumulate, product

Point = tuple[float, float]
Room = tuple[int, int, int]  # floor, column, row

WALL = 0.2
STOREY = 3.3
RUN = 5.8  # of a stair, on the plan
LANDING = 2.5  # the side of a lift's


@dataclass(frozen=True)
class Link:
    """A door, an exit, a stair or a lift. An exit has one room, and a lift one on each floor."""

    kind: str
    rooms: tuple[Room, ...]
    middle: Point  # on the plan; a stair's is that of its top edge
    width: float
    normal: Point  # out of its first room


@dataclass(frozen=True)
class Building:
    xs: list[float]
    ys: list[float]
    floors: int
    links: list[Link] = field(default_factory=list)
    crowds: dict[Room, int] = field(default_factory=dict)

    def box(self, room: Room) -> tuple[float, float, float, float]:
        _, column, row = room
        return self.xs[column], self.ys[row], self.xs[column + 1] - WALL, self.ys[row + 1] - WALL

    def rooms(self, floor: int) -> list[Room]:
        return list(product([floor], range(len(self.xs) - 1), range(len(self.ys) - 1)))

    def with_link(self, link: Link) -> "Building":
        return replace(self, links=[*self.links, link])


def on_wall(building: Building, room: Room, normal: Point, rng: random.Random) -> Point:
    west, south, east, north = building.box(room)
    x = {-1: west, 1: east}.get(int(normal[0]), round(rng.uniform(west + 2, east - 2), 2))
    y = {-1: south, 1: north}.get(int(normal[1]), round(rng.uniform(south + 2, north - 2), 2))
    return x, y


def add_doors(building: Building, floor: int, rng: random.Random) -> None:
    """A spanning tree of the rooms, and some more."""
    rooms = building.rooms(floor)
    parts = {room: room for room in rooms}
    walls = [(room, step) for room in rooms for step in ((1, 0), (0, 1))]
    rng.shuffle(walls)
    for room, (dx, dy) in walls:
        other = (floor, room[1] + dx, room[2] + dy)
        if other not in parts or (parts[room] == parts[other] and rng.random() < 0.4):
            continue
        joined = parts[other]
        parts = {it: parts[room] if part == joined else part for it, part in parts.items()}
        width = rng.choice((0.8, 0.9, 1.0, 1.2, 1.6, 2.0, 2.4))
        middle = on_wall(building, room, (dx, dy), rng)
        building.links.append(Link("door", (room, other), middle, width, (dx, dy)))


def random_link(building: Building, kind: str, floor: int, rng: random.Random) -> Link:
    """An exit or a stair down from the floor, in an outer wall; or a lift through all floors."""
    while True:
        room = rng.choice(building.rooms(floor))
        dx, dy = rng.choice(((1, 0), (-1, 0), (0, 1), (0, -1)))
        if (floor, room[1] + dx, room[2] + dy) in building.rooms(floor):
            continue
        x, y = on_wall(building, room, (dx, dy), rng)
        if any(abs(it.middle[0] - x) + abs(it.middle[1] - y) < 4.5 for it in building.links):
            continue
        if kind == "exit":
            return Link(kind, (room,), (x, y), rng.choice((0.8, 1.0, 1.2, 1.8, 2.4)), (dx, dy))
        if kind == "stair":
            rooms = (room, (floor - 1, *room[1:]))
            width = rng.choice((1.0, 1.1, 1.2, 1.5, 2.0))
            return Link(kind, rooms, (x - dx * (RUN + 2.2), y - dy * (RUN + 2.2)), width, (dx, dy))
        stops = tuple((level, *room[1:]) for level in range(building.floors))
        return Link(kind, stops, (x - dx * LANDING / 2, y - dy * LANDING / 2), LANDING, (dx, dy))


def free_link(building: Building, kind: str, floor: int, rng: random.Random) -> Link:
    """One whose stair does not come near another."""
    while True:
        link = random_link(building, kind, floor, rng)
        stairs = [it for it in building.links if it.kind == "stair"]
        if kind != "stair" or all(it.rooms[0][1:] != link.rooms[0][1:] for it in stairs):
            return link


def random_building(seed: int) -> tuple[Building, Link]:
    """A building that everyone can leave, and a further exit, stair or lift for it."""
    rng = random.Random(seed)

    def lines(count: int) -> list[float]:
        return [0, *accumulate(round(rng.uniform(11, 22), 1) for _ in range(count))]

    building = Building(lines(rng.randint(3, 4)), lines(2), rng.randint(2, 3))
    for floor in range(building.floors):
        add_doors(building, floor, rng)
    for floor in range(building.floors):
        for _ in range(rng.randint(1, 2)):
            building.links.append(free_link(building, "stair" if floor else "exit", floor, rng))
        for room in rng.sample(building.rooms(floor), rng.randint(1, 3)):
            building.crowds[room] = rng.randint(30, 130)
    kind = rng.choice(("exit", "stair", "lift"))
    floor = rng.randrange(1, building.floors) if kind == "stair" else 0
    return building, free_link(building, kind, floor, rng)


def edge(link: Link, beyond: float) -> tuple[Point, Point]:
    """The line across it, so far along its normal."""
    (x, y), (dx, dy), half = link.middle, link.normal, link.width / 2
    x, y = x + dx * beyond, y + dy * beyond
    return (x + dy * half, y - dx * half), (x - dy * half, y + dx * half)


def wkt(*points: Point) -> str:
    return ", ".join(f"{x:.3f} {y:.3f}" for x, y in points)


def polygon(*points: Point) -> str:
    return f"POLYGON (({wkt(*points, points[0])}))"


def strip(link: Link, start: float, end: float) -> str:
    return polygon(*edge(link, start), *reversed(edge(link, end)))


def room_polygon(building: Building, room: Room) -> str:
    west, south, east, north = building.box(room)
    return polygon((west, south), (east, south), (east, north), (west, north))


def link_text(link: Link, name: str) -> str:
    floors = [f'"f{room[0]}"' for room in link.rooms]
    if link.kind == "exit":
        return f'[[exit]]\nname = "{name}"\nfloor = "f0"\narea = "{strip(link, 0.3, 1)}"\n'
    if link.kind == "lift":
        area = strip(link, -LANDING / 2, LANDING / 2)
        return f'[[lift]]\nname = "{name}"\nfloors = [{", ".join(floors)}]\narea = "{area}"\n'
    ends = (
        f'{end} = {{ floor = {floor}, edge = "LINESTRING ({wkt(*edge(link, beyond))})" }}\n'
        for end, floor, beyond in (("upper", floors[0], 0), ("lower", floors[1], RUN))
    )
    return f'[[stair]]\nname = "{name}"\n' + "".join(ends)


def scene_text(building: Building) -> str:
    parts = ["format = 1\n"]
    for floor in range(building.floors):
        own = [link for link in building.links if link.rooms[0][0] == floor]
        ground = [room_polygon(building, room) for room in building.rooms(floor)]
        ground += [strip(link, -0.1, WALL + 0.1) for link in own if link.kind == "door"]
        ground += [strip(link, -0.1, 1) for link in own if link.kind == "exit"]
        # A stair takes up its ground on both floors.
        stairs = [it for it in building.links if it.kind == "stair"]
        holes = [f'"{strip(it, 0, RUN)}"' for it in stairs if it.rooms[0][0] in (floor, floor + 1)]
        parts.append(
            f'[[floor]]\nname = "f{floor}"\nelevation = {STOREY * floor:.1f}\n'
            f'walkable = "GEOMETRYCOLLECTION ({", ".join(ground)})"\n'
            + (f"obstacles = [{', '.join(holes)}]\n" if holes else "")
        )
    for index, link in enumerate(building.links):
        if link.kind != "door":
            parts.append(link_text(link, f"{link.kind}-{index}"))
    for index, (room, count) in enumerate(building.crowds.items()):
        parts.append(
            f'[[crowd]]\nname = "c{index}"\nfloor = "f{room[0]}"\ncount = {count}\nlifts = true\n'
            f'area = "{room_polygon(building, room)}"\n'
        )
    return "\n".join(parts)
