"""Footfall simulates crowds walking to their exits. Units are metres and seconds.

>>> import footfall
>>> footfall.run("hall", "results/hall").arrived
1000

Build a `Scene`, step it with a `Simulation`, repeat it with `batch`, or ask a `Planner` for paths.
"""

from . import _core
from ._batch import BatchReport, CaseReport, batch
from ._errors import InputError, InputWarning
from ._planner import Planner, Route, RouteEstimate
from ._run import (
    CheckReport,
    LimitReport,
    OpeningReport,
    Progress,
    RoomReport,
    RunReport,
    TenabilityReport,
    check,
    run,
)
from ._scene import Scene, examples
from ._simulation import Positions, Simulation

__version__: str = _core.version()

__all__ = [
    "BatchReport",
    "CaseReport",
    "CheckReport",
    "InputError",
    "InputWarning",
    "LimitReport",
    "OpeningReport",
    "Planner",
    "Positions",
    "Progress",
    "RoomReport",
    "Route",
    "RouteEstimate",
    "RunReport",
    "Scene",
    "Simulation",
    "TenabilityReport",
    "__version__",
    "batch",
    "check",
    "examples",
    "run",
]

# So that tracebacks and pickles name the public place.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
