"""Path finding on maps and plans."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import Turns
from ._errors import InputError
from ._scene import Scene, find_scene
from ._values import (
    Backend,
    FilePath,
    Shape,
    backend_name,
    real_or_none,
    setting_text,
    whole,
    whole_or_none,
)

# Ctrl-C is noticed between two lots.
_QUERIES_PER_LOT = 1024


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Route:
    """The answer to a path query. It is true if there is a path."""

    found: bool
    length: float
    """Infinite if there is no path."""
    points: NDArray[np.float64]
    """A row of x and y for each end and turn."""
    expanded: int
    """The nodes that the search went through."""

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        if not self.found:
            return "<footfall.Route not found>"
        return f"<footfall.Route of length {self.length:.6g} through {len(self.points)} points>"


@dataclass(frozen=True, kw_only=True)
class RouteEstimate:
    """What the statistics of the regions on the way say of a path that is not worked out."""

    found: bool
    length: float
    """Infinite if there is no path."""
    deviation: float


class Planner:
    """Finds paths on one floor. The options are those of `footfall path`.

    The ground is a Scene, a Shapely geometry, WKT, an example's name, a .toml, .wkt or .map file,
    or a list of the rows of a .map. Threads that share a planner take turns.
    """

    def __init__(
        self,
        ground: Scene | Shape | FilePath | Sequence[str],
        planner: str = "auto",
        *,
        floor: str | None = None,
        smooth: bool = False,
        grid: str = "square",
        cell: float | None = None,
        cluster: int | None = None,
        levels: int | None = None,
        quality: str | None = None,
        waypoints: FilePath | None = None,
        backend: Backend = "auto",
        threads: int | None = None,
    ) -> None:
        self._turns = Turns()
        self._planner = planner
        file, text = _file_and_text(ground)
        options = {
            "text": text,
            "overrides": ground._overrides if isinstance(ground, Scene) else [],
            "planner": str(planner),
            "floor": None if floor is None else str(floor),
            "smooth": bool(smooth),
            "grid": str(grid),
            "cell": real_or_none("cell", cell),
            "cluster": whole_or_none("cluster", cluster),
            "levels": whole_or_none("levels", levels),
            "quality": None if quality is None else str(quality),
            "waypoints": None if waypoints is None else os.fspath(waypoints),
            "backend": backend_name(backend),
            "threads": whole_or_none("threads", threads, 1),
            "on_warning": self._turns.warnings.append,
        }
        self._core = self._turns.take(_core.Planner, file, options)

    def find(
        self,
        start: ArrayLike | shapely.Point,
        goal: ArrayLike | shapely.Point,
        *,
        radius: float | None = None,
        size: int | None = None,
        terrains: Iterable[str] = (),
    ) -> Route:
        """The path of a point, a disc of `radius`, or a square of `size` cells.

        `terrains` are the kinds that it may enter. A blocked end gives a route that is not found.
        """
        return self.find_all([start], [goal], radius=radius, size=size, terrains=terrains)[0]

    def find_all(
        self,
        starts: ArrayLike | Sequence[ArrayLike | shapely.Point],
        goals: ArrayLike | Sequence[ArrayLike | shapely.Point],
        *,
        radius: float | None = None,
        size: int | None = None,
        terrains: Iterable[str] = (),
    ) -> list[Route]:
        """As `find` for each pair of rows, in parallel. One start or goal may serve them all."""
        ends = _ends(starts, goals)
        agent = _agent(radius, size, terrains)
        return [
            Route(found=found, length=length if found else np.inf, points=points, expanded=expanded)
            for first in range(0, len(ends), _QUERIES_PER_LOT)
            for found, length, points, expanded in self._turns.take(
                self._core.find_all, ends[first : first + _QUERIES_PER_LOT].tolist(), agent
            )
        ]

    def estimate(
        self,
        start: ArrayLike | shapely.Point,
        goal: ArrayLike | shapely.Point,
        *,
        radius: float | None = None,
        terrains: Iterable[str] = (),
    ) -> RouteEstimate:
        """Foretells a path's length without finding it. For the planner "regions" only."""
        found, length, deviation = self._turns.take(
            self._core.estimate, _ends([start], [goal])[0].tolist(), _agent(radius, None, terrains)
        )
        return RouteEstimate(found=found, length=length if found else np.inf, deviation=deviation)

    def add_obstacle(self, polygon: Shape | ArrayLike) -> int:
        """Blocks a polygon with no holes, on a plan or a scene. Returns its number."""
        shape = _read_wkt(polygon) if isinstance(polygon, str) else polygon
        if isinstance(shape, shapely.Polygon) and not shape.interiors:
            corners = shapely.get_coordinates(shape)[:-1]
        elif isinstance(shape, shapely.Geometry):
            raise InputError("the obstacle is not one polygon without holes. Add it part by part.")
        else:
            corners = _points("the obstacle", shape)
        return self._turns.take(self._core.add_obstacle, corners.tolist())

    def remove_obstacle(self, number: int) -> None:
        """Takes back `add_obstacle`."""
        self._turns.take(self._core.remove_obstacle, whole("the obstacle's number", number))

    def change_cells(self, cells: Iterable[tuple[int, int]], letter: str = "@") -> None:
        """Gives each cell (x, y) of a map a .map file's letter: "@" blocks, and "." is ground."""
        if len(letter) != 1 or not letter.isascii():
            raise InputError(f"the letter is {letter!r}. Give one of . G S T W @ O.")
        checked = [(whole("a cell's x", x), whole("a cell's y", y)) for x, y in cells]
        self._turns.take(self._core.change_cells, checked, letter)

    def __copy__(self) -> NoReturn:
        self._turns.__reduce__()

    def __repr__(self) -> str:
        return f"<footfall.Planner {self._planner!r}>"


def _file_and_text(ground: Scene | Shape | FilePath | Sequence[str]) -> tuple[Path, str | None]:
    """The extension tells the engine what the text is."""
    if isinstance(ground, Scene):
        return ground._file.with_suffix(".toml"), ground.text
    if isinstance(ground, shapely.Geometry) or (isinstance(ground, str) and _is_wkt(ground)):
        return Path("<geometry>.wkt"), setting_text("the ground", ground)
    if isinstance(ground, str | os.PathLike):
        return find_scene(ground), None
    rows = list(ground)
    header = f"type octile\nheight {len(rows)}\nwidth {len(rows[0]) if rows else 0}\nmap\n"
    return Path("<rows>.map"), header + "\n".join(rows)


def _is_wkt(text: str) -> bool:
    return "(" in text and not text.lower().endswith((".toml", ".wkt", ".txt", ".map"))


def _read_wkt(text: str) -> shapely.Geometry:
    try:
        return shapely.from_wkt(text)
    except shapely.errors.ShapelyError as error:
        raise InputError(f"the obstacle is not WKT: {error}. Give a POLYGON.") from None


def _points(name: str, given: object) -> NDArray[np.float64]:
    points = np.asarray(given)
    if points.dtype == object and all(isinstance(it, shapely.Point) for it in points.flat):
        points = np.array([(it.x, it.y) for it in points.flat])
    if points.shape == (0,):
        return np.empty((0, 2))
    if points.ndim not in (1, 2) or points.shape[-1] != 2:
        raise InputError(f"{name} has the shape {points.shape}. Give points as rows of x and y.")
    return np.atleast_2d(points).astype(np.float64)


def _ends(starts: object, goals: object) -> NDArray[np.float64]:
    first, last = _points("the start", starts), _points("the goal", goals)
    if len(first) != len(last) and 1 not in (len(first), len(last)):
        raise InputError(
            f"there are {len(first)} starts and {len(last)} goals. Give as many of each, or one."
        )
    return np.hstack(np.broadcast_arrays(first, last))


def _agent(radius: float | None, size: int | None, terrains: Iterable[str]) -> dict[str, Any]:
    return {
        "radius": real_or_none("radius", radius),
        "size": whole_or_none("size", size),
        "terrains": [terrains] if isinstance(terrains, str) else [str(it) for it in terrains],
    }
