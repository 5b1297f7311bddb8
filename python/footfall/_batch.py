"""Batches of runs over seeds and swept values."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _core
from ._calls import call, leave_if_recalled
from ._run import TenabilityReport, tenability_report
from ._scene import Scene, scenario_name, scene_arguments
from ._values import Backend, FilePath, absolute, backend_name, real_or_none, setting_text, whole


@dataclass(frozen=True, kw_only=True)
class CaseReport:
    """One case's evacuation times. A failed run counts as endless, and what is endless is None."""

    values: dict[str, Any]
    """Of the swept keys, as they were given."""
    runs: int
    failed: int
    mean: float | None
    deviation: float | None
    minimum: float | None
    maximum: float | None
    p95: float | None
    p95_low: float | None
    """With `p95_high`, which needs 59 runs, it bounds the true `p95`, each with 95 % confidence."""
    p95_high: float | None
    converged: bool
    scenario: str = ""
    untenable: int = 0
    """The runs in which anyone passed a tenability limit or was overcome."""
    tenability: TenabilityReport | None
    """With a fire or a hazard: the worst of each figure over the runs."""
    hand_time: float | None
    """By the SFPE hand calculation, for the cases that the report shows in full."""


@dataclass(frozen=True, kw_only=True)
class BatchReport:
    """The statistics of a batch. Each run is a row of runs.csv in its folder."""

    name: str
    cases: tuple[CaseReport, ...]
    made: int
    """The runs of this call. The folder already held the others."""
    failed: int
    missing: int
    """The runs of other shards."""


def batch(
    scene: Scene | FilePath,
    out: FilePath,
    *,
    runs: int,
    scenarios: Iterable[str] = (),
    sweep: Mapping[str, Iterable[object]] | None = None,
    converge: float | None = None,
    shard: tuple[int, int] = (0, 1),
    merge: Iterable[FilePath] = (),
    seed: int | None = None,
    overrides: Mapping[str, object] | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> BatchReport:
    """Runs `runs` seeds of each combination of the swept values, as `footfall batch` does.

    It does so in each of the scene's scenarios, or in those named.
    Runs that `out` already holds are not made again, so the same call goes on after Ctrl-C.
    `on_progress` gets the runs done and the runs wanted, and may raise to stop the batch.
    """

    def tell(done: int, wanted: int) -> None:
        leave_if_recalled()
        if on_progress:
            on_progress(done, wanted)

    swept = {key: _listed(key, values) for key, values in (sweep or {}).items()}
    file, options = scene_arguments(scene, overrides, seed, threads)
    options.update(
        out=absolute(out),
        backend=backend_name(backend),
        runs=whole("runs", runs, 1),
        sweeps={key: [setting_text(key, it) for it in values] for key, values in swept.items()},
        scenarios=[scenario_name(name) for name in _listed("scenarios", scenarios)],
        converge=real_or_none("converge", converge),
        shard=whole("the shard", shard[0]),
        shards=whole("the number of shards", shard[1], 1),
        merge=[absolute(folder) for folder in _listed("merge", merge)],
    )
    report = call(_core.batch, file, options, tell)
    cases = []
    combinations = itertools.cycle(itertools.product(*swept.values()))
    for figures, values in zip(report["cases"], combinations, strict=False):
        figures["tenability"] = tenability_report(figures["tenability"])
        cases.append(CaseReport(values=dict(zip(swept, values, strict=True)), **figures))
    report["cases"] = tuple(cases)
    return BatchReport(**report)


def _listed(name: str, values: object) -> list[Any]:
    if isinstance(values, str | os.PathLike | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} is {values!r}. Give a list.")
    return list(values)
