"""A run that Python steps, reads and changes."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import Any, NoReturn, Self

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from . import _core
from ._calls import Turns
from ._errors import InputError
from ._run import RunReport, run_report
from ._scene import Scene, scene_arguments
from ._values import Backend, FilePath, Shape, absolute, backend_name, real, toml_lines, whole

_ALL_STEPS = 2**63 - 1
_Entries = Mapping[str, object] | Iterable[Mapping[str, object]]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Positions:
    """Those who are inside at one moment, by rising id. Later steps do not change the arrays."""

    time: float
    id: NDArray[np.int64]
    """From 1, as in people.csv."""
    xy: NDArray[np.float64]
    """A row of x and y for each person, in the scene's own coordinates."""
    heading: NDArray[np.float64]
    """A unit vector for each person."""
    floor: NDArray[np.int64]
    """Indices into `Simulation.floors`."""

    def __len__(self) -> int:
        return len(self.id)

    def __repr__(self) -> str:
        return f"<footfall.Positions of {len(self)} at {self.time} s>"


class Simulation:
    """A run that you step, read and change.

    However the steps are grouped, the results are those of `footfall.run`. With `out`, they are
    written when the run ends, by itself or through `stop`. Leaving a `with` block stops it, unless
    an exception other than KeyboardInterrupt does so. Threads that share one take turns.
    """

    def __init__(
        self,
        scene: Scene | FilePath,
        out: FilePath | None = None,
        *,
        scenario: str | None = None,
        seed: int | None = None,
        overrides: Mapping[str, object] | None = None,
        trajectories: bool = False,
        fps: float = 10,
        backend: Backend = "auto",
        threads: int | None = None,
    ) -> None:
        self._turns = Turns()
        file, options = scene_arguments(
            scene, overrides, seed, threads, self._turns.warnings.append, scenario=scenario
        )
        options.update(
            out="" if out is None else absolute(out),
            backend=backend_name(backend),
            trajectories=bool(trajectories),
            fps=real("fps", fps),
        )
        self._core = self._turns.take(_core.Simulation, file, options)
        self._names = self._core.names()

    def step(self, count: int = 1) -> int:
        """Takes steps of `dt`, and returns how many: fewer than `count` if the run ends.

        Ctrl-C takes effect between two steps, and the run can then go on.
        """
        return self._advance(whole("count", count, 0, _ALL_STEPS), math.inf)

    def step_until(self, time: float) -> int:
        """Steps until that simulated time or the run's end, and returns the steps taken."""
        return self._advance(_ALL_STEPS, real("time", time))

    def run(self) -> RunReport:
        """Steps to the end: `max_time`, or within a simulated second of the last arrival."""
        self.step(_ALL_STEPS)
        return self.report()

    def stop(self) -> RunReport:
        """Ends the run where it is, and writes any results. It can still be read."""
        self._turns.take(self._core.stop)
        return self.report()

    def change(
        self,
        *,
        set: Mapping[str, object] | None = None,
        close: str | Iterable[str] | None = None,
        open: str | Iterable[str] | None = None,
        block: Shape | None = None,
        unblock: Shape | None = None,
        floor: str | None = None,
        exit: _Entries | None = None,
        crowd: _Entries | None = None,
    ) -> None:
        """Does what an `[[event]]` with these keys would do now, as in `change(close="west")`.

        After an InputError nothing has changed.
        """
        keys = {
            "set": set,
            "floor": floor,
            "unblock": unblock,
            "block": block,
            "exit": exit,
            "close": close,
            "open": open,
            "crowd": crowd,
        }
        self._turns.take(self._core.change, "\n".join(toml_lines(keys)))

    def save_scene(self, file: FilePath) -> None:
        """Writes a scene file that repeats this run, with an `[[event]]` for each change."""
        self._turns.take(self._core.save_scene, absolute(file))

    @property
    def finished(self) -> bool:
        """Whether the run has ended."""
        return self._turns.take(self._core.finished)

    @property
    def steps(self) -> int:
        """The steps taken so far."""
        return self._turns.take(self._core.steps)

    @property
    def time(self) -> float:
        """The simulated seconds so far."""
        return self._turns.take(self._core.time)

    @property
    def dt(self) -> float:
        """The seconds of one step."""
        return self._turns.take(self._core.dt)

    @property
    def floors(self) -> tuple[str, ...]:
        """The names of the floors, and then of the stairs, ramps and escalators."""
        return tuple(self._names["floor"])

    def positions(self) -> Positions:
        """Where people are now. Anyone in a lift or out of focus is left out."""
        return Positions(**self._turns.take(self._core.positions))

    def people(self) -> dict[str, NDArray[Any]]:
        """A row for everyone, as columns that `pandas.DataFrame` takes.

        `id`, `crowd`, `start_time`, `exit`, `exit_time` and `distance` are as in people.csv, with
        NaN or "" for a blank. `status` is "arrived" or a reason for remaining. `radius` is the
        body's, and `floor`, `x` and `y` say where each is or last was.
        """
        columns, names = self._turns.take(self._core.people)
        names["exit"] += ["goal", ""]  # for the indices -2 and -1
        for key in "crowd", "exit", "status", "floor":
            columns[key] = _named(columns[key], names[key])
        return columns

    def crossings(self) -> dict[str, NDArray[Any]]:
        """The columns of crossings.csv so far: `measure`, `id`, `time` and `direction`."""
        columns = self._turns.take(self._core.crossings)
        columns["measure"] = _named(columns["measure"], self._names["measure"])
        return columns

    def report(self) -> RunReport:
        """The totals so far."""
        return run_report(self._turns.take(self._core.report))

    def parameters(self) -> dict[str, float]:
        """The keys of `[model]` that the model in force reads, with their present values."""
        return self._turns.take(self._core.parameters)

    def walkable_area(self, floor: str | None = None) -> BaseGeometry:
        """The ground of a floor, by default the first, as events and changes have left it."""
        if floor is not None and floor not in self.floors:
            raise InputError(f"there is no floor {floor!r}. Give one of {', '.join(self.floors)}.")
        index = 0 if floor is None else self.floors.index(floor)
        return shapely.from_wkt(self._turns.take(self._core.walkable_area, index))

    def __copy__(self) -> NoReturn:
        self._turns.__reduce__()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if isinstance(error, KeyboardInterrupt | None) and not self.finished:
            self._turns.take(self._core.stop)

    def __repr__(self) -> str:
        try:
            report = self.report()
        except (AttributeError, RuntimeError):
            return "<footfall.Simulation that failed>"
        return (
            f"<footfall.Simulation {report.name!r} {'ended ' if self.finished else ''}"
            f"at {self.time} s: {report.arrived} of {report.people} arrived>"
        )

    def _advance(self, count: int, until: float) -> int:
        taken = 0
        while taken < count and (
            more := self._turns.take(self._core.advance, count - taken, until)
        ):
            taken += more
        return taken


def _named(indices: NDArray[Any], names: list[str]) -> NDArray[Any]:
    named: NDArray[Any] = np.array(names, dtype=object)[indices]
    return named
