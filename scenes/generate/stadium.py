"""Writes stadium.wkt and stadium.toml: an oval bowl of stands, flattened onto one level.

Each block has a lower and an upper tier with a gangway between them. Its vomitory leads from the
gangway, under the upper tier, to a concourse that rings the bowl and has the gates.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from drawing import Point, Ring, box, collection, polygon, write

BLOCKS = 40
HALF_AXES = (72.0, 52.0)  # of the front row

# Distances back from the front row.
LOWER_BARRIERS = (4.5, 9.0, 13.5)
GANGWAY = (17.5, 21.0)
UPPER_BARRIERS = (25.5, 30.5, 35.5)
BACK_ROW = 40.0
CONCOURSE = (41.0, 53.0)
OUTSIDE = 61.0

# Widths. 50,000 people need 8 minutes to pass 96 m of vomitories at 1.1 per metre and second.
VOMITORY = 2.4
GATE = 5.0
AISLE = 1.5
WALL = 0.2


@dataclass(frozen=True)
class Block:
    """A wedge of the bowl. Its points go across from its middle and back from its front."""

    middle: Point
    heading: float  # outwards
    front_half_width: float
    flare: tuple[float, float]  # metres gained on each side for each metre back

    def place(self, ring: Ring) -> Ring:
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        x, y = self.middle
        return [
            (x + back * cos - across * sin, y + back * sin + across * cos) for across, back in ring
        ]

    def edge(self, side: int, back: float, inset: float = 0) -> Point:
        """A point on the border with the previous block (side -1) or the next (side 1)."""
        return (side * (self.front_half_width + back * self.flare[side > 0] - inset), back)

    def band(self, front: float, back: float, inset: float) -> Ring:
        corners = ((-1, front), (1, front), (1, back), (-1, back))
        return self.place([self.edge(side, depth, inset) for side, depth in corners])


def front_row() -> Ring:
    """Corners at even distances round the ellipse, starting with the east stand."""
    steps = 7200
    angles = (math.tau * step / steps for step in range(steps + 1))
    fine = [(HALF_AXES[0] * math.cos(angle), HALF_AXES[1] * math.sin(angle)) for angle in angles]
    along = list(accumulate((math.dist(a, b) for a, b in pairwise(fine)), initial=0.0))
    targets = (along[-1] * ((corner / BLOCKS - 1 / 8) % 1) for corner in range(BLOCKS))
    return [fine[min(range(steps), key=lambda step: abs(along[step] - to))] for to in targets]


def lay_out_blocks() -> list[Block]:
    corners = front_row()
    fronts = list(pairwise([*corners, corners[0]]))
    headings = [math.atan2(a[0] - b[0], b[1] - a[1]) for a, b in fronts]
    flares = [math.tan((headings[i] - headings[i - 1]) % math.tau / 2) for i in range(BLOCKS)]
    return [
        Block(
            middle=((a[0] + b[0]) / 2, (a[1] + b[1]) / 2),
            heading=headings[i],
            front_half_width=math.dist(a, b) / 2,
            flare=(flares[i], flares[(i + 1) % BLOCKS]),
        )
        for i, (a, b) in enumerate(fronts)
    ]


def upper_tier_side(block: Block, side: int) -> Ring:
    """From the back corner, down the vomitory's wall and round the barriers fixed to it."""
    wall = side * (VOMITORY / 2 + WALL)
    ring = [block.edge(side, BACK_ROW, WALL / 2), (wall, BACK_ROW)]
    for back in reversed(UPPER_BARRIERS):
        end = block.edge(side, back, AISLE)[0]
        ring += [(wall, back + WALL), (end, back + WALL), (end, back), (wall, back)]
    return [*ring, (wall, GANGWAY[1])]


def stand(block: Block) -> Iterator[str]:
    front = [block.edge(-1, 0, WALL / 2), block.edge(1, 0, WALL / 2)]
    outline = [*front, *upper_tier_side(block, 1), *reversed(upper_tier_side(block, -1))]
    barriers = [block.band(back, back + WALL, AISLE) for back in LOWER_BARRIERS]
    yield polygon(block.place(outline), barriers)
    yield polygon(block.place(box(-VOMITORY / 2, GANGWAY[0], VOMITORY / 2, CONCOURSE[0] + 1)))


def oval(blocks: list[Block], back: float) -> Ring:
    """The blocks' corners at that distance back, from the first block's start to the last's end."""
    corners = [block.place([block.edge(-1, back)])[0] for block in blocks]
    return corners + blocks[-1].place([blocks[-1].edge(1, back)])


def gate(block: Block, start: float) -> str:
    return polygon(block.place(box(-GATE / 2, start, GATE / 2, OUTSIDE)))


def plan(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        yield from stand(block)
    for inner, outer in (GANGWAY, CONCOURSE):
        yield polygon(oval(blocks, outer)[:-1], [oval(blocks, inner)[:-1]])
    for block in blocks[::2]:
        yield gate(block, CONCOURSE[1] - 1)


HEADER = """\
# 50,000 people leave an oval stadium. The 40 blocks of stands each have a vomitory 2.4 m wide,
# which leads to a concourse with 20 gates of 5 m. Written by generate/stadium.py.
format = 1
name = "Stadium"

[simulation]
max_time = 1800

[[floor]]
name = "bowl"
file = "stadium.wkt"
"""


def scene(blocks: list[Block]) -> Iterator[str]:
    yield HEADER
    for number, block in enumerate(blocks[::2], start=1):
        yield f'[[exit]]\nname = "gate-{number}"\narea = "{gate(block, OUTSIDE - 1)}"\n'
    quarter = BLOCKS // 4
    for number, name in enumerate(("east", "north", "west", "south")):
        own = blocks[number * quarter : (number + 1) * quarter]
        area = polygon(oval(own, BACK_ROW) + oval(own, 0)[::-1], decimals=1)
        count = 13_500 if number % 2 == 0 else 11_500  # the ends curve more, so hold more
        yield (
            f'[[crowd]]\nname = "{name}-stand"\narea = "{area}"\ncount = {count}\n'
            "premovement = { uniform = [0, 30] }\n"
        )


if __name__ == "__main__":
    bowl = lay_out_blocks()
    write("stadium.wkt", collection(plan(bowl)))
    write("stadium.toml", "\n".join(scene(bowl)))
