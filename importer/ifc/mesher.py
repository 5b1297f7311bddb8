"""Meshes an IFC model with IfcOpenShell, for `footfall import`, which carries this file's text.

Takes the model's path, the most bytes that it may unpack to, the most bytes of memory, and the most
seconds that may pass between two lines of output. Each line is a JSON object, with lengths in
metres. What the elements mean for walking is decided by the importer.
"""

import json
import os
import re
import resource
import signal
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Entity = Any
Record = dict[str, Any]

# An element's kind is that of the first of its classes to be listed. None is never in the way.
KINDS: dict[str, str | None] = {
    "IfcSpace": "space",
    "IfcDoor": "door",
    "IfcOpeningElement": "opening",
    "IfcRailing": "railing",
    "IfcStair": "stair",
    "IfcStairFlight": "stair",
    "IfcRamp": "ramp",
    "IfcRampFlight": "ramp",
    "IfcSlab": "slab",
    "IfcPavement": "slab",
    "IfcRoof": "roof",
    "IfcWall": "wall",
    "IfcCurtainWall": "wall",
    "IfcWindow": "wall",
    "IfcColumn": "wall",
    "IfcPlate": "wall",
    "IfcMember": "wall",
    "IfcTransportElement": "transport",
    "IfcBuildingElementPart": "furniture",
    **dict.fromkeys(
        (
            "IfcFeatureElement",
            "IfcVirtualElement",
            "IfcElementComponent",
            "IfcReinforcingElement",
            "IfcFlowSegment",
            "IfcFlowFitting",
            "IfcFlowController",
            "IfcDistributionControlElement",
            "IfcLightFixture",
            "IfcAirTerminal",
            "IfcGeographicElement",
            "IfcFooting",
            "IfcPile",
        )
    ),
    "IfcElement": "furniture",
}
KINDS_OF_TYPES = {
    ("IfcSlab", "ROOF"): "roof",
    ("IfcSlab", "LANDING"): "stair",
    ("IfcCovering", "FLOORING"): "slab",
    ("IfcSpace", "GFA"): None,
    ("IfcDoor", "TRAPDOOR"): None,
    ("IfcTransportElement", "ELEVATOR"): "lift",
    ("IfcTransportElement", "ESCALATOR"): "escalator",
}
# For elements of no particular class, and for the spaces of shafts.
KINDS_OF_NAMES = {
    "escalator": r"escalator|rolltreppe|fahrtreppe|roltrap",
    "lift": r"\b(elev|elevators?|lifts?|aufzug|ascenseur|ascensore?|hiss|hissi)\b"
    r"|(lift|aufzugs?)schacht",
    "stair": r"\b(stairs?|staircase|treppe|escalier|escalera)\b",
}
GROUND_FLOORS = (
    r"\bground floor|^ground$|erdgescho|^eg$|rez.de.chauss|^rdc$|begane grond|planta baja"
)
VOIDS = r"open to below|\b(void|luftraum|vide)\b"
BESIDE_A_LIFT = r"lobby|hall|vorraum|mach|mech|motor|equip|room|\b(rm|pit|door)\b|landing|palier"


class ModelError(Exception):
    """A fault of the file, in words for its user."""


def send(record: Record) -> None:
    print(json.dumps(record, separators=(",", ":"), allow_nan=False), flush=True)
    signal.alarm(int(sys.argv[4]))


def text(value: object) -> str:
    return "" if value is None else str(value).encode(errors="replace").decode().strip()


def unpack(archive: Path, folder: Path, most_bytes: int) -> Path:
    with zipfile.ZipFile(archive) as packed:
        models = [item for item in packed.infolist() if item.filename.lower().endswith(".ifc")]
        if len(models) != 1:
            raise ModelError(f"it holds {len(models)} .ifc files. Unpack it, and name one")
        if models[0].file_size > most_bytes:
            raise ModelError(
                f"it unpacks to more than the limit of {most_bytes >> 20} MiB. "
                "Export only the architecture, or fewer storeys"
            )
        return Path(packed.extract(models[0], folder))


def open_model(path: Path) -> Any:
    import ifcopenshell

    with path.open("rb") as stream:
        head = stream.read(1 << 16)
        stream.seek(max(0, path.stat().st_size - 4096))
        tail = stream.read()
    if b"ISO-10303-21" not in head:
        raise ModelError("it does not begin as an IFC file does. Export it again as IFC2x3 or IFC4")
    if b"END-ISO-10303-21" not in tail:
        raise ModelError("it is cut short. Export or copy it again")
    schema = re.search(rb"FILE_SCHEMA\s*\(\s*\(\s*'([^']{0,40})'", head)
    if schema and not schema[1].upper().startswith((b"IFC2X3", b"IFC4")):
        name = schema[1].decode(errors="replace")
        raise ModelError(f"its schema is {name}. Export it as IFC2x3 or IFC4")
    model = ifcopenshell.open(str(path), format=".ifc")
    read_log: Any = ifcopenshell.get_log
    faults = [line for line in read_log().splitlines() if "[error]" in line.lower()]
    if faults:
        send({"faults": len(faults), "first": text(faults[0].rpartition("] ")[2])})
    return model


def own_kind(element: Entity) -> str | None:
    from ifcopenshell.util.element import get_predefined_type, get_type

    predefined = get_predefined_type(element) or getattr(element, "OperationType", None)
    for (name, wanted), kind in KINDS_OF_TYPES.items():
        if predefined == wanted and element.is_a(name):
            return kind
    kind = next(kind for name, kind in KINDS.items() if element.is_a(name))
    is_vague = element.is_a() in ("IfcBuildingElementProxy", "IfcFlowTerminal")
    if is_vague or kind in ("transport", "space"):
        names = (element.Name, element.ObjectType, getattr(element, "LongName", None))
        words = " ".join(map(text, (*names, getattr(get_type(element), "Name", None))))
        words = re.sub(r"[\W\d_]+", " ", words.lower())
        if kind == "space" and re.search(VOIDS, words):
            return None
        for named, pattern in KINDS_OF_NAMES.items():
            fits = not re.search(BESIDE_A_LIFT, words) if named == "lift" else kind != "space"
            if fits and re.search(pattern, words):
                return named
    return kind


def wholes_of(element: Entity) -> Iterator[Entity]:
    """What it is a part of, from the inside out."""
    seen = {element.id()}
    while element.Decomposes:
        element = element.Decomposes[0].RelatingObject
        if element is None or not element.is_a("IfcElement") or element.id() in seen:
            return
        seen.add(element.id())
        yield element


def occupancy_of(space: Entity, square_metres: float) -> Record:
    from ifcopenshell.util.element import get_pset

    stated = get_pset(space, "Pset_SpaceOccupancyRequirements") or {}
    numbers = {key: value for key, value in stated.items() if type(value) in (int, float)}
    counts = [numbers[key] for key in ("OccupancyNumber", "OccupancyNumberPeak") if key in numbers]
    load = numbers.get("AreaPerOccupant", 0) * square_metres
    if load > 0 and not any(counts):
        return {"load": load}
    return {"count": max(counts)} if counts else {}


def describe(element: Entity, metres: float, square_metres: float) -> Record | None:
    from ifcopenshell.util.element import get_pset, get_type

    kind, whole = own_kind(element), element
    if kind is None or (kind == "opening" and element.HasFillings and not holds_door(element)):
        return None
    for outer in wholes_of(element):
        outer_kind = own_kind(outer)
        if outer_kind in (None, "furniture"):
            continue
        whole = outer
        if outer_kind in ("lift", "escalator") or kind not in ("door", "railing"):
            kind = outer_kind
    if kind == "door":
        whole = whole if whole.is_a("IfcDoor") else element
    record = {"kind": kind, "id": element.id(), "whole": whole.id(), "name": text(whole.Name)}
    record["entity"] = f"{element.is_a()} {text(element.GlobalId)}"
    if element.is_a("IfcSpace"):
        record["name"] = " ".join(dict.fromkeys(map(text, (element.Name, element.LongName))))
        record["external"] = (
            get_pset(element, "Pset_SpaceCommon", "IsExternal") is True
            or getattr(element, "InteriorOrExteriorSpace", None) == "EXTERNAL"
            or getattr(element, "PredefinedType", None) == "EXTERNAL"
        )
        record |= occupancy_of(element, square_metres)
    elif kind == "door":
        record["width"] = (whole.OverallWidth or 0) * metres
        record["external"] = get_pset(whole, "Pset_DoorCommon", "IsExternal") is True
        for filling in whole.FillsVoids:
            record["host"] = filling.RelatingOpeningElement.id()
        style = get_type(whole)
        operations = (getattr(item, "OperationType", None) for item in (whole, style))
        record["revolves"] = any("REVOLVING" in text(operation) for operation in operations)
    elif kind == "opening":
        hosts = [void.RelatingBuildingElement for void in element.VoidsElements]
        if not hosts or own_kind(hosts[0]) != "wall":
            return None
        record["host"] = hosts[0].id()
    elif kind == "lift":
        stated = get_pset(whole, "Pset_TransportElementCommon", "CapacityPeople")
        capacity = stated or getattr(whole, "CapacityByNumber", None)
        if type(capacity) in (int, float):
            record["count"] = capacity
    return record


def holds_door(opening: Entity) -> bool:
    return any(filling.RelatedBuildingElement.is_a("IfcDoor") for filling in opening.HasFillings)


def has_body(element: Entity) -> bool:
    shapes = element.Representation.Representations if element.Representation else ()
    outlines = ("axis", "footprint", "annotation", "profile", "box", "plan", "clearance")
    return any(text(shape.RepresentationIdentifier).lower() not in outlines for shape in shapes)


def send_storeys(model: Any, metres: float) -> None:
    from ifcopenshell.util.element import get_pset
    from ifcopenshell.util.placement import get_local_placement

    for storey in model.by_type("IfcBuildingStorey"):
        height = get_local_placement(storey.ObjectPlacement)[2][3]
        stated = height if storey.Elevation is None else storey.Elevation
        send(
            {
                "storey": text(storey.Name),
                "height": float(height or stated) * metres,
                "elevation": float(stated) * metres,
                "entrance": get_pset(storey, "Pset_BuildingStoreyCommon", "EntranceLevel") is True
                or re.search(GROUND_FLOORS, text(storey.Name).lower()) is not None,
            }
        )


def shapes_of(model: Any, elements: list[Entity]) -> Iterator[Any]:
    import ifcopenshell.geom

    if not elements:
        return
    settings = ifcopenshell.geom.settings()
    settings.set("mesher-linear-deflection", 0.01)
    settings.set("no-normals", True)
    threads = min(len(os.sched_getaffinity(0)), 16)
    yield from ifcopenshell.geom.iterate(settings, model, threads, include=elements)


def send_model(model: Any) -> None:
    from ifcopenshell.util.unit import calculate_unit_scale

    if not model.by_type("IfcProject"):
        raise ModelError("it has no IfcProject, so it is damaged. Export it again")
    metres = calculate_unit_scale(model)
    square_metres = calculate_unit_scale(model, "AREAUNIT")
    send_storeys(model, metres)
    waiting: dict[int, Record] = {}
    for element in model.by_type("IfcElement") + model.by_type("IfcSpace"):
        record = describe(element, metres, square_metres)
        if record and has_body(element):
            waiting[element.id()] = record
        elif record and not element.IsDecomposedBy:
            send(record)
    meshes: set[str] = set()
    for shape in shapes_of(model, [model.by_id(number) for number in waiting]):
        mesh = shape.geometry
        if shape.id not in waiting or (mesh.id not in meshes and not mesh.faces):
            continue
        if mesh.id not in meshes:
            meshes.add(mesh.id)
            send({"mesh": mesh.id, "vertices": mesh.verts, "triangles": mesh.faces})
        send(waiting.pop(shape.id) | {"shape": mesh.id, "matrix": shape.transformation.matrix})
    for record in waiting.values():
        send(record)


def limit_this_process() -> None:
    most = int(sys.argv[3])
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY or soft > most:
        resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.alarm(int(sys.argv[4]))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler waits for a shape to end.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each thread of numpy's would reserve memory.


def main() -> None:
    limit_this_process()
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(sys.argv[1])
            if path.suffix.lower() == ".ifczip" or zipfile.is_zipfile(path):
                path = unpack(path, Path(folder), int(sys.argv[2]))
            model = open_model(path)
        send_model(model)
    except ModuleNotFoundError:
        send({"uninstalled": True})
    except ModelError as error:
        send({"error": text(error)})
    except (MemoryError, ImportError) as error:
        send({"error": f"IfcOpenShell ran out of memory or cannot be loaded ({text(error)})"})
    except Exception as error:  # A damaged model can hold anything in any attribute.
        send({"error": f"it is damaged ({text(error)[:300]}). Export it again"})


if __name__ == "__main__":
    main()
