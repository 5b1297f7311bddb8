"""Two-storey halls, each with another kind of way down from the upper floor."""

import math

from drawing import box
from ifc_writer import Building, band

HALL = box(0, 0, 30, 20)
TOP = 3.5


def hall(building, wells, people=40):
    """The upper floor has the people, and the lower one the only door."""
    building.storey("Ground", 0)
    building.slab(HALL, 0)
    building.door(building.walls_round(HALL, 0, TOP - 0.2)[0], "Way out", 2, 1.8)
    building.space("G", "Hall", box(0.1, 0.1, 29.9, 19.9), 0, 0)
    building.storey("Upper", TOP)
    building.slab(HALL, TOP, wells)
    building.walls_round(HALL, TOP, 2 * TOP)
    building.space("U", "Gallery", box(0.1, 0.1, 6, 19.9), TOP, people)
    return building


def sector(inner, outer, start, end, centre=(15, 10)):
    turns = [math.radians(start + (end - start) * n / 4) for n in range(5)]
    arcs = [(outer, turn) for turn in turns] + [(inner, turn) for turn in reversed(turns)]
    return [(centre[0] + r * math.cos(turn), centre[1] + r * math.sin(turn)) for r, turn in arcs]


def treads(building, outlines):
    """Open treads, the last of them a riser under the upper floor."""
    riser = TOP / (len(outlines) + 1)
    tops = [riser * (n + 1) for n in range(len(outlines))]
    return [building.prism(o, z - 0.05, z) for o, z in zip(outlines, tops, strict=True)]


def straight(building: Building):
    hall(building, [box(10, 9, 15.3, 11)])
    building.add("IfcStair", "Stair", [building.flight((10, 10), (15.3, 10), 1.5, 0, TOP)])


def spiral(building: Building, inner=0.1, outer=1.2, sweep=270, hand=1):
    step = hand * sweep / 18
    turned = min(sweep, 270) * hand
    # The upper floor reaches in to the last riser.
    well = [
        (15 + (outer + 0.05) * math.cos(turn), 10 + (outer + 0.05) * math.sin(turn))
        for turn in (math.radians(hand * sweep - turned * n / 24) for n in range(25))
    ]
    hall(building, [[(15, 10), *well]])
    outlines = [
        sector(inner, outer, step * n, step * (n + 1.1 if n < 17 else 18)) for n in range(18)
    ]
    building.add("IfcStair", "Stair", treads(building, outlines))
    newel = [(15 + inner * math.cos(n / 2), 10 + inner * math.sin(n / 2)) for n in range(12)]
    building.add("IfcColumn", "Newel", [building.prism(newel, 0, TOP + 1)])


def winders(building: Building):
    """A quarter turn of three kite-shaped treads between two straight runs, 1 m wide."""
    rise = math.tan(math.radians(30))
    outlines = [box(10 + 0.27 * n, 9, 10.27 + 0.27 * n, 10) for n in range(8)]
    x = 10 + 0.27 * 8
    outlines += [
        [(x, 10), (x, 9), (x + rise, 9)],
        [(x, 10), (x + rise, 9), (x + 1, 9), (x + 1, 10 - rise)],
        [(x, 10), (x + 1, 10 - rise), (x + 1, 10)],
    ]
    outlines += [box(x, 10 + 0.27 * n, x + 1, 10.27 + 0.27 * n) for n in range(7)]
    hall(building, [[(10, 9), (x + 1, 9), (x + 1, 11.89), (x, 11.89), (x, 10), (10, 10)]])
    building.add("IfcStair", "Stair", treads(building, outlines))


def divided(building: Building):
    """One flight to a landing, from which two go on."""
    half = TOP / 2
    hall(building, [box(10, 7.2, 14.5, 12.8)])
    solids = [building.flight((10, 10), (12.5, 10), 2, 0, half)]
    solids += [building.prism(box(12.5, 7.4, 14.5, 12.6), half - 0.2, half)]
    solids += [building.flight((12.5, y), (10, y), 1.2, half, TOP) for y in (8, 12)]
    building.add("IfcStair", "Stair", solids)


def smooth(building: Building):
    """A stair that is drawn as a slope."""
    hall(building, [box(10, 9, 16, 11)])
    side = [(0, 0), (6, TOP), (6, TOP - 0.25), (0.4, 0)]
    building.add("IfcStair", "Stair", [building.sweep(side, (10, 10), (16, 10), 1.5)])


def ramp(building: Building):
    """Two legs, with a landing between them."""
    half = TOP / 2
    hall(building, [box(8, 8, 28, 12)])
    legs = [((8, 9), (26, 9), 0), ((26, 11), (8, 11), half)]
    solids = [
        building.sweep([(0, z), (18, z + half), (18, z + half - 0.2), (0, z - 0.2)], a, b, 1.8)
        for a, b, z in legs
    ]
    solids.append(building.prism(box(26, 8.1, 28, 11.9), half - 0.2, half))
    building.add("IfcRamp", "Ramp", solids)


def escalators(building: Building):
    """A pair, with trusses, pits and balustrades."""
    hall(building, [box(10, 8, 21, 11.4)])
    deck = [(0, 0), (2.5, 0), (8.5, TOP), (11, TOP)]
    kind = "OperationType" if building.file.schema == "IFC2X3" else "PredefinedType"
    for name, y in (("A", 8.85), ("B", 10.55)):
        truss = deck + [(x, z - 1) for x, z in reversed(deck)]
        glass = deck + [(x, z + 1) for x, z in reversed(deck)]
        solids = [building.sweep(truss, (10, y), (21, y), 1.6)]
        solids += [building.sweep(glass, (10, y + s), (21, y + s), 0.1) for s in (-0.6, 0.6)]
        building.add("IfcTransportElement", name, solids, **{kind: "ESCALATOR"})


def over_a_passage(building: Building):
    """The only way from its foot to the door leads under its head."""
    hall(building, [box(10, 9.2, 15.3, 10.8)])
    building.add("IfcStair", "Stair", [building.flight((10, 10), (15.3, 10), 1.5, 0, TOP)])
    for start, end in (((15.5, 10), (30, 10)), ((7, 9.1), (12, 9.1)), ((7, 9.1), (7, 20))):
        building.wall(start, end, 0, 2.5)
    building.wall((15.4, 9.1), (15.4, 10.9), 0, 2.5)


def outside(building: Building):
    """An escape stair from a door of the upper floor, down the outer wall."""
    hall(building, [])
    east = building.file.by_type("IfcWall")[5]
    building.door(east, "Escape door", 9.4, 1.2)
    platform = building.prism(box(30.1, 9.2, 31.5, 10.8), TOP - 0.1, TOP)
    flight = building.flight((30.8, 3.9), (30.8, 9.2), 1.2, 0, TOP)
    building.add("IfcStair", "Stair", [platform, flight])
    rail = building.prism(band((31.5, 9.2), (31.5, 10.8), 0, 1.6, 0.05), TOP, TOP + 1)
    building.add("IfcRailing", "Railing", [rail])


def loose(building: Building):
    """Each tread is an element of its own, and the last lies askew to the floor."""
    hall(building, [[(15, 10), (17, 10), (17, 12), (13, 12), (13, 8), (15, 8)]])
    for solid in treads(
        building, [sector(0.3, 1.5, -34 - 18 * n, -52 - 18 * n) for n in range(17)]
    ):
        building.add("IfcStairFlight", "Tread", [solid])
