"""Writes IFC models from prisms, for the tutorial's building and the importer's tests."""

import math
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

import ifcopenshell
import ifcopenshell.guid
from drawing import Point, Ring

Entity = Any
Vector = tuple[float, float, float]

DOOR_HEIGHT = 2.1


def along(start: Point, end: Point, distance: float, left: float = 0) -> Point:
    span = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / span, (end[1] - start[1]) / span
    return start[0] + dx * distance - dy * left, start[1] + dy * distance + dx * left


def band(start: Point, end: Point, near: float, far: float, width: float) -> Ring:
    """The rectangle between two distances along a line."""
    corners = ((near, -width / 2), (far, -width / 2), (far, width / 2), (near, width / 2))
    return [along(start, end, *corner) for corner in corners]


class Building:
    """All lengths are given in metres. The whole can be turned (in degrees) and moved."""

    def __init__(
        self,
        schema: Literal["IFC2X3", "IFC4"] = "IFC4",
        millimetres: bool = False,
        turn: float = 0,
        origin: Vector = (0, 0, 0),
    ) -> None:
        self.file: Any = ifcopenshell.file(schema=schema)
        self.file.header.file_name.time_stamp = ""
        self.unit = 1000 if millimetres else 1
        self.entities = 0
        self.walls: dict[int, tuple[Point, Point, float, float]] = {}
        self.contents: dict[Entity, list[Entity]] = {}
        self.context = self.file.createIfcGeometricRepresentationContext(
            None, "Model", 3, 1e-5, self.axes((0, 0, 0))
        )
        units = [
            self.file.createIfcSIUnit(
                None, "LENGTHUNIT", "MILLI" if millimetres else None, "METRE"
            ),
            self.file.createIfcSIUnit(None, "AREAUNIT", None, "SQUARE_METRE"),
        ]
        project = self.rooted(
            "IfcProject",
            Name="Project",
            RepresentationContexts=[self.context],
            UnitsInContext=self.file.createIfcUnitAssignment(units),
        )
        across = (math.cos(math.radians(turn)), math.sin(math.radians(turn)), 0.0)
        self.placement = self.file.createIfcLocalPlacement(None, self.axes(origin, x=across))
        self.building = self.rooted("IfcBuilding", Name="Building", ObjectPlacement=self.placement)
        self.join(project, [self.building])

    def rooted(self, kind: str, **attributes: object) -> Entity:
        self.entities += 1
        guid = ifcopenshell.guid.compress(uuid.uuid5(uuid.NAMESPACE_OID, str(self.entities)).hex)
        return self.file.create_entity(kind, GlobalId=guid, **attributes)

    def point(self, place: Iterable[float]) -> Entity:
        return self.file.createIfcCartesianPoint([round(float(x * self.unit), 5) for x in place])

    def axes(self, origin: Vector, z: Vector | None = None, x: Vector | None = None) -> Entity:
        if x is None:
            return self.file.createIfcAxis2Placement3D(self.point(origin))
        ways = [self.file.createIfcDirection([float(n) for n in v]) for v in (z or (0, 0, 1), x)]
        return self.file.createIfcAxis2Placement3D(self.point(origin), *ways)

    def extrusion(self, rings: Sequence[Ring], axes: Entity, depth: float) -> Entity:
        curves = []
        for ring in rings:
            points = [self.point(corner) for corner in ring]
            curves.append(self.file.createIfcPolyline([*points, points[0]]))
        profile = (
            self.file.createIfcArbitraryProfileDefWithVoids("AREA", None, curves[0], curves[1:])
            if curves[1:]
            else self.file.createIfcArbitraryClosedProfileDef("AREA", None, curves[0])
        )
        up = self.file.createIfcDirection((0.0, 0.0, 1.0))
        return self.file.createIfcExtrudedAreaSolid(profile, axes, up, round(depth * self.unit, 5))

    def prism(self, outline: Ring, bottom: float, top: float, holes: Sequence[Ring] = ()) -> Entity:
        return self.extrusion([outline, *holes], self.axes((0, 0, bottom)), top - bottom)

    def sweep(self, side: Ring, start: Point, end: Point, width: float) -> Entity:
        """A solid whose side view is given as distances along a line, and heights."""
        ahead = along((0, 0), (end[0] - start[0], end[1] - start[1]), 1)
        origin = (*along(start, end, 0, width / 2), 0)
        return self.extrusion(
            [side], self.axes(origin, (ahead[1], -ahead[0], 0), (*ahead, 0)), width
        )

    def join(self, whole: Entity, parts: Sequence[Entity]) -> None:
        self.rooted("IfcRelAggregates", RelatingObject=whole, RelatedObjects=parts)

    def storey(self, name: str, z: float) -> None:
        """Begins the storey that holds what is added next."""
        place = self.file.createIfcLocalPlacement(self.placement, self.axes((0, 0, z)))
        storey = self.rooted(
            "IfcBuildingStorey", Name=name, ObjectPlacement=place, Elevation=float(z * self.unit)
        )
        self.contents[storey] = []

    def add(self, kind: str, name: str, solids: Sequence[Entity], **attributes: object) -> Entity:
        body = self.file.createIfcShapeRepresentation(self.context, "Body", "SweptSolid", solids)
        element = self.rooted(
            kind,
            Name=name,
            ObjectPlacement=self.placement,
            Representation=self.file.createIfcProductDefinitionShape(None, None, [body]),
            **attributes,
        )
        if kind != "IfcOpeningElement":
            next(reversed(self.contents.values())).append(element)
        return element

    def describe(self, element: Entity, name: str, **values: tuple[str, object]) -> None:
        """Gives it a property set. Each value comes after its IFC type."""
        properties = [
            self.file.createIfcPropertySingleValue(key, None, self.file.create_entity(*value))
            for key, value in values.items()
        ]
        described = self.rooted("IfcPropertySet", Name=name, HasProperties=properties)
        self.rooted(
            "IfcRelDefinesByProperties",
            RelatedObjects=[element],
            RelatingPropertyDefinition=described,
        )

    def slab(
        self, outline: Ring, z: float, holes: Sequence[Ring] = (), kind: str = "FLOOR"
    ) -> None:
        self.add("IfcSlab", "Slab", [self.prism(outline, z - 0.2, z, holes)], PredefinedType=kind)

    def wall(
        self, start: Point, end: Point, z: float, top: float, thickness: float = 0.2
    ) -> Entity:
        outline = band(start, end, -thickness / 2, math.dist(start, end) + thickness / 2, thickness)
        wall = self.add("IfcWall", "Wall", [self.prism(outline, z, top)])
        self.walls[wall.id()] = (start, end, z, thickness)
        return wall

    def walls_round(self, ring: Ring, z: float, top: float, thickness: float = 0.2) -> list[Entity]:
        sides = zip(ring, [*ring[1:], ring[0]], strict=True)
        return [self.wall(start, end, z, top, thickness) for start, end in sides]

    def opening(self, wall: Entity, at: float, width: float, sill: float = 0) -> Entity:
        """`at` is the distance from the wall's start to the nearer jamb."""
        start, end, z, thickness = self.walls[wall.id()]
        outline = band(start, end, at, at + width, thickness + 0.2)
        void = self.add("IfcOpeningElement", "", [self.prism(outline, z + sill, z + DOOR_HEIGHT)])
        self.rooted("IfcRelVoidsElement", RelatingBuildingElement=wall, RelatedOpeningElement=void)
        return void

    def door(self, wall: Entity, name: str, at: float, width: float, sill: float = 0) -> Entity:
        """With a sill, it is a window."""
        start, end, z, _ = self.walls[wall.id()]
        leaf = self.prism(band(start, end, at, at + width, 0.05), z + sill, z + DOOR_HEIGHT)
        kind = "IfcWindow" if sill else "IfcDoor"
        door = self.add(kind, name, [leaf], OverallWidth=float(width * self.unit))
        self.rooted(
            "IfcRelFillsElement",
            RelatingOpeningElement=self.opening(wall, at, width, sill),
            RelatedBuildingElement=door,
        )
        return door

    def space(
        self, number: str, name: str, outline: Ring, z: float, people: int | None = None
    ) -> Entity:
        space = self.add("IfcSpace", number, [self.prism(outline, z, z + 2.6)], LongName=name)
        if people is not None:
            self.describe(
                space,
                "Pset_SpaceOccupancyRequirements",
                OccupancyNumber=("IfcCountMeasure", people),
            )
        return space

    def flight(self, foot: Point, head: Point, width: float, z: float, top: float) -> Entity:
        """A solid of steps, whose last riser is at `head`."""
        risers = round((top - z) / 0.175)
        going, riser = math.dist(foot, head) / (risers - 1), (top - z) / risers
        side = [(n * going, z + k * riser) for n in range(risers) for k in (n, n + 1)][:-1]
        side += [((risers - 1) * going, top - riser - 0.15), (going, z)]
        return self.sweep(side, foot, head, width)

    def save(self, path: Path) -> None:
        self.join(self.building, list(self.contents))
        for storey, contents in self.contents.items():
            if spaces := [item for item in contents if item.is_a("IfcSpace")]:
                self.join(storey, spaces)
            if elements := [item for item in contents if not item.is_a("IfcSpace")]:
                self.rooted(
                    "IfcRelContainedInSpatialStructure",
                    RelatingStructure=storey,
                    RelatedElements=elements,
                )
        self.file.write(str(path))
