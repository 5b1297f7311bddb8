"""Writes office.wkt: offices along a ring corridor, round an open-plan room and a meeting room."""

from collections.abc import Iterator

from drawing import box, collection, polygon, write

PARTITION = 0.05
DOOR = 0.9
OFFICES = 12  # on each of the long sides
OFFICE_WIDTH = 4.0


def doorway(x: float, y: float, width: float = DOOR) -> str:
    """An opening that starts at x, in the partition that runs along y."""
    return polygon(box(x, y - 0.2, x + width, y + 0.2))


def offices() -> Iterator[str]:
    for number in range(OFFICES):
        west = number * OFFICE_WIDTH
        east = west + OFFICE_WIDTH - PARTITION
        for south, north, desk, corridor in ((0, 4.95, 1.2, 5), (19.05, 24, 22, 19)):
            desks = [box(west + 1.15, desk, west + 2.8, desk + 0.8)]
            yield polygon(box(west, south, east, north), desks)
            yield doorway(west + 0.4, corridor)


def core() -> Iterator[str]:
    desks = [box(x, y, x + 3.2, y + 1.6) for x in range(4, 30, 5) for y in (9, 13.4)]
    yield polygon(box(2.05, 7.05, 33.95, 16.95), desks)
    for x, y in ((7.3, 7), (27.3, 7), (7.3, 17), (27.3, 17)):
        yield doorway(x, y, 1.2)
    yield polygon(box(34, 7.05, 45.95, 16.95), [box(37, 11, 43, 13)])
    yield doorway(35, 7)
    yield doorway(44, 17)


def corridors() -> Iterator[str]:
    yield polygon(box(0, 5, 48, 19), [box(2, 7, 46, 17)])
    # A 1.2 m door at each end, and the landing beyond it.
    yield polygon(box(-0.5, 11.4, 0.2, 12.6))
    yield polygon(box(-3.3, 10.5, -0.3, 13.5))
    yield polygon(box(47.8, 11.4, 48.5, 12.6))
    yield polygon(box(48.3, 10.5, 51.3, 13.5))


if __name__ == "__main__":
    write("office.wkt", collection([*offices(), *core(), *corridors()]))
