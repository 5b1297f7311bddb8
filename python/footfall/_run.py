"""Checking and running a scene, and their reports."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._calls import call, leave_if_recalled
from ._scene import Scene, scene_arguments
from ._values import Backend, FilePath, absolute, backend_name, real, real_or_none


@dataclass(frozen=True)
class OpeningReport:
    """A place that can limit the flow."""

    kind: str
    """One of "gap", "door", "stair", "ramp", "escalator" and "exit"."""
    name: str
    """Empty for a gap, which is found in the plan."""
    floor: str
    x: float
    y: float
    width: float
    capacity: float
    """People a second."""
    people: int
    """Those whose shortest way leads through it."""


@dataclass(frozen=True, kw_only=True)
class CheckReport:
    """What a sound scene holds. `walkable_area` is in square metres."""

    name: str
    people: int
    floors: int
    exits: int
    walkable_area: float
    openings: tuple[OpeningReport, ...] = field(default=(), compare=False, repr=False)
    """Those on anyone's shortest way, and all exits. The one that needs longest is first."""
    unlimited_exits: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """Those that stand free of walls, and so pass any number."""
    cut_off: int = 0
    """People who never have a way out, for what is shut from the start and never opens."""
    is_ready: bool = True
    """False if any are, if some are due after `max_time`, or if a line can count nobody."""
    scenario: str = field(default="", repr=False)
    """The one that the figures above are of, if any."""
    scenarios: dict[str, "CheckReport"] = field(default_factory=dict, hash=False, repr=False)
    """By name, if none was chosen. `cut_off` and `is_ready` above are then those of the worst."""


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a run is. `arrived` may lag by a simulated second."""

    simulated_time: float
    max_time: float
    people: int
    arrived: int


@dataclass(frozen=True)
class RoomReport:
    """A room, and when it cleared. `area` is its walkable part, in square metres."""

    name: str
    floor: str
    area: float
    people: int
    """Those who started in it."""
    clearance_time: float | None
    """When the last person had left it, up to a second late, or None while anyone is in it."""


@dataclass(frozen=True)
class LimitReport:
    """How many people passed one limit of `[tenability]`, and the worst value that anyone met."""

    people: int
    worst: float


@dataclass(frozen=True)
class TenabilityReport:
    """What smoke and fire did to people. A quantity that the scene does not have is None."""

    people: int
    """Those who passed any limit."""
    overcome: int
    visibility: LimitReport | None
    temperature: LimitReport | None
    fed: LimitReport | None

    @property
    def is_tenable(self) -> bool:
        """Whether nobody passed a limit or was overcome."""
        return self.people == 0 and self.overcome == 0


def tenability_report(found: tuple[Any, ...] | None) -> TenabilityReport | None:
    """From what the engine gives."""
    if found is None:
        return None
    people, overcome, *limits = found
    return TenabilityReport(people, overcome, *(it and LimitReport(*it) for it in limits))


@dataclass(frozen=True, kw_only=True)
class RunReport:
    """The totals of a run. Reports compare equal whatever the back end, threads and wall time."""

    name: str
    people: int
    arrived: int
    evacuation_time: float | None
    """The last arrival, or None while anyone remains."""
    simulated_time: float
    state_hash: str
    """A digest of everyone's state, comparable within one release only."""
    cancelled: bool
    """Whether the run was stopped early."""
    standstill: bool = False
    """Whether it ended before `max_time`, as those inside were overcome or cut off for good."""
    not_appeared: int = 0
    """Among those who have not arrived."""
    rooms: dict[str, RoomReport] = field(default_factory=dict, hash=False, repr=False)
    """By name."""
    scenario: str = ""
    """Empty for the scene as written."""
    sheltered: int = 0
    """Among those who have arrived: in a refuge."""
    tenability: TenabilityReport | None
    """Only with a fire or a hazard. Everyone may be out although it is not tenable."""
    hand_time: float | None = field(compare=False, repr=False)
    """The evacuation time by the SFPE hand calculation, if that applies and results are written."""
    backend: str = field(compare=False)
    backend_reason: str = field(compare=False, repr=False)
    """Why "auto" took the CPU; otherwise empty."""
    threads: int = field(compare=False, repr=False)
    setup_seconds: float = field(compare=False, repr=False)
    step_seconds: float = field(compare=False, repr=False)

    @property
    def remaining(self) -> int:
        """Those who have not arrived."""
        return self.people - self.arrived


def run_report(found: dict[str, Any]) -> RunReport:
    """From what the engine gives."""
    fields = found.copy()
    fields["rooms"] = {row[0]: RoomReport(*row) for row in found["rooms"]}
    fields["tenability"] = tenability_report(found["tenability"])
    return RunReport(**fields)


def _check_report(found: dict[str, Any]) -> CheckReport:
    found["openings"] = tuple(OpeningReport(*row) for row in found["openings"])
    found["unlimited_exits"] = tuple(found["unlimited_exits"])
    found["scenarios"] = {it["scenario"]: _check_report(it) for it in found["scenarios"]}
    return CheckReport(**found)


def check(
    scene: Scene | FilePath,
    *,
    scenario: str | None = None,
    seed: int | None = None,
    overrides: Mapping[str, object] | None = None,
    threads: int | None = None,
) -> CheckReport:
    """Reads a scene, places its people and makes sure that they can leave, or raises InputError."""
    file, options = scene_arguments(scene, overrides, seed, threads, scenario=scenario)
    return _check_report(call(_core.check, file, options))


def run(
    scene: Scene | FilePath,
    out: FilePath,
    *,
    scenario: str | None = None,
    seed: int | None = None,
    overrides: Mapping[str, object] | None = None,
    trajectories: bool = False,
    fps: float = 10,
    backend: Backend = "auto",
    threads: int | None = None,
    checkpoint_every: float | None = None,
    resume: bool = False,
    on_progress: Callable[[Progress], object] | None = None,
) -> RunReport:
    """Runs a scene to its end and writes its results into `out`, as `footfall run` does.

    People still inside at `max_time` are no error: see the report's `remaining`. `on_progress` is
    called up to 20 times a second. If it raises, or on Ctrl-C, the results so far are written and
    the exception is passed on.
    """

    def tell(time: float, max_time: float, people: int, arrived: int) -> None:
        leave_if_recalled()
        if on_progress:
            on_progress(
                Progress(simulated_time=time, max_time=max_time, people=people, arrived=arrived)
            )

    file, options = scene_arguments(scene, overrides, seed, threads, scenario=scenario)
    options.update(
        out=absolute(out),
        backend=backend_name(backend),
        trajectories=bool(trajectories),
        fps=real("fps", fps),
        checkpoint_every=real_or_none("checkpoint_every", checkpoint_every),
        resume=bool(resume),
    )
    return run_report(call(_core.run, file, options, tell))
