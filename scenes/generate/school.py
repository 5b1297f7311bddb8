"""Writes school.ifc, the tutorial's model: classrooms on both sides of a corridor, with a dog-leg
stair at each end and a lift. The staff's rooms state no occupancy."""

from drawing import SCENES, Point, box
from ifc_writer import Building

LENGTH, DEPTH, STOREY = 36.0, 16.0, 3.5
SOUTH, NORTH = 6.8, 9.2  # the middles of the corridor's walls
BAY = 8.0
STAIRS = {"West stair": 0.0, "East stair": LENGTH - 3}
LIFT = box(3.1, NORTH + 0.1, 4.9, NORTH + 2.1)


def add_stair(school: Building, name: str, west: float, z: float) -> None:
    foot, head = NORTH + 1.6, NORTH + 4.12
    half = z + STOREY / 2
    solids = [
        school.flight((west + 0.75, foot), (west + 0.75, head), 1.3, z, half),
        school.prism(box(west + 0.1, head, west + 2.9, head + 1.5), half - 0.2, half),
        school.flight((west + 2.25, head), (west + 2.25, foot), 1.3, half, z + STOREY),
    ]
    school.add("IfcStair", name, solids)


def add_room(school: Building, number: str, name: str, corners: list[Point], z: float) -> None:
    (west, south), (east, north) = corners
    people = {"Classroom": 30, "Library": 20}.get(name)
    school.space(number, name, box(west + 0.1, south + 0.1, east - 0.1, north - 0.1), z, people)
    if name == "Classroom":
        for row in range(3):
            desks = box(west + 1.8 + 1.9 * row, south + 1.4, west + 2.4 + 1.9 * row, north - 1.4)
            school.add("IfcFurnishingElement", "Desks", [school.prism(desks, z, z + 0.75)])


def add_storey(school: Building, level: int, is_top: bool) -> None:
    z = level * STOREY
    top = z + STOREY - 0.2
    school.storey(f"Level {level}", z)
    wells = [box(west + 0.1, NORTH + 1.6, west + 2.9, DEPTH - 0.1) for west in STAIRS.values()]
    school.slab(box(-0.1, -0.1, LENGTH + 0.1, DEPTH + 0.1), z, [*wells, LIFT] if level else [])
    front, east, _, west = school.walls_round(box(0, 0, LENGTH, DEPTH), z, top)
    south = school.wall((0, SOUTH), (LENGTH, SOUTH), z, top)
    north = school.wall((0, NORTH), (LENGTH, NORTH), z, top)
    school.space(f"{level}.00", "Corridor", box(0.1, SOUTH + 0.1, LENGTH - 0.1, NORTH - 0.1), z, 0)

    rooms = [("Classroom", x, x + BAY, south) for x in (0, 8, 20, 28)]
    rooms += [("Office" if level else "Lobby", 16, 20, south), ("Staff", 5, 9, north)]
    rooms += [("Classroom" if level else "Library", x, x + BAY, north) for x in (9, 17, 25)]
    for index, (name, left, right, wall) in enumerate(rooms, start=1):
        low, high = (0, SOUTH) if wall == south else (NORTH, DEPTH)
        number = f"{level}.{index:02}"
        add_room(school, number, name, [(left, low), (right, high)], z)
        school.door(wall, f"Door {number}", left + 0.4, 1.8 if name == "Lobby" else 0.9)
        if left > 0:
            school.wall((left, low), (left, high), z, top)
        if wall == south and name != "Lobby":
            school.door(front, "Window", left + 1, right - left - 2, sill=0.9)

    for name, side in STAIRS.items():
        school.wall((side or 3, NORTH), (side or 3, DEPTH), z, top)
        school.door(north, f"{name} door {level}", side + 0.9, 1.2)
        if not is_top:
            add_stair(school, name, side, z)
    school.wall((3, NORTH + 2.2), (5, NORTH + 2.2), z, top)
    school.door(north, f"Lift door {level}", 3.55, 0.9)
    if level == 0:
        school.door(front, "Main entrance", 17.1, 1.8)
        school.door(east, "East door", NORTH + 0.25, 1.2)
        school.door(west, "West door", DEPTH - NORTH - 1.45, 1.2)


def build(school: Building, storeys: int = 3) -> Building:
    for level in range(storeys):
        add_storey(school, level, level + 1 == storeys)
    school.slab(box(-0.1, -0.1, LENGTH + 0.1, DEPTH + 0.1), storeys * STOREY, kind="ROOF")
    shaft = school.prism(LIFT, 0, storeys * STOREY - 0.2)
    kind = "OperationType" if school.file.schema == "IFC2X3" else "PredefinedType"
    school.add("IfcTransportElement", "Lift", [shaft], **{kind: "ELEVATOR"})
    return school


if __name__ == "__main__":
    build(Building(millimetres=True)).save(SCENES / "school.ifc")
