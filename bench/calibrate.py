#!/usr/bin/env python3
"""Calibrates one profile of the headway model against `footfall verify`.

Each round runs the quick cases with scattered parameters and seeds, fits every figure as a linear
function of the parameters, and moves to where the figures lie best within their limits. The fit
averages out the luck of single seeds, which a search for the best single run would chase.
"""

import json
import math
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from runner import ROOT, argument_parser

Array = NDArray[np.float64]
Limits = tuple[float | None, float | None]

TABLE = ROOT / "engine/scene/headway_parameters.cpp"
MANUAL = ROOT / "docs/model.md"
PROFILES = ("design", "measured")
CASES = {
    "design": "corridor-2m corridor-4m queue capacity-stairs capacity-bends escalator-pair "
    "stop-and-go counterflow crossing spacing imo-04 imo-11 rimea-13 rimea-16",
    # Not those that experiment-summary holds out. That case would run them all.
    "measured": "experiment-entrance experiment-bottleneck experiment-corridor-050 "
    "experiment-corridor-070 experiment-corridor-145 experiment-corridor-180-180-070 "
    "experiment-corridor-240 "
    "experiment-counterflow experiment-junction experiment-corner-240 experiment-single-file "
    "openings measured-stairs stop-and-go counterflow crossing spacing",
}

# The parameters that are fitted, each with a change that is just noticeable.
STEPS = {
    "time_gap": 0.04,
    "standstill_distance": 0.008,
    "start_distance": 0.012,
    "lane_width": 0.015,
    "creep_speed": 0.02,
    "queue_distance": 0.02,
    "gap_closing": 0.06,
    "density_sensitivity": 0.12,
    "jam_density": 0.15,
    "density_ahead_weight": 0.1,
    "wall_crowding": 0.07,
    "oncoming_discount": 0.05,
    "opening_haste": 0.15,
    "spreading": 0.3,
    "sidestep_strength": 0.25,
    "sidestep_width": 0.05,
    "sidestep_limit": 0.1,
    "shuffle_speed": 0.04,
    "keep_right_offset": 0.03,
    "push_rate": 0.3,
    "push_distance": 0.012,
    "push_from_behind": 0.06,
    "turning_time": 0.02,
    "stair_room": 0.02,
}

# Figures that no criterion bounds, and that should be plausible all the same.
AIMS: dict[str, Limits] = {
    "counterflow-design head-on-time-2": (None, 150),
    "counterflow-measured head-on-time-2": (None, 120),
    "crossing-design time": (None, 120),
    "crossing-measured time": (None, 100),
    "openings flow-5m": (2.1, 2.9),
}


@dataclass(frozen=True)
class Parameter:
    least: float
    most: float
    value: float


@dataclass(frozen=True)
class Sample:
    point: Array  # in STEPS
    figures: dict[str, float]  # as strains


def row_pattern(name: str) -> re.Pattern[str]:
    number = r"\s*(-?[\d.]+)F?,"
    return re.compile(rf'\{{"{name}",\s*&Parameters::{name},\s*"[^"]*",' + 4 * number)


def read_parameter(name: str, profile: str) -> Parameter:
    row = row_pattern(name).search(TABLE.read_text(encoding="utf-8"))
    if row is None:
        raise SystemExit(f"{TABLE} has no row for {name}.")
    return Parameter(float(row[1]), float(row[2]), float(row[3 + PROFILES.index(profile)]))


def write_parameters(values: dict[str, float], profile: str) -> None:
    column = PROFILES.index(profile)
    table = TABLE.read_text(encoding="utf-8")
    manual = MANUAL.read_text(encoding="utf-8")
    for name, value in values.items():
        text = f"{value:g}"
        if row := row_pattern(name).search(table):
            start, end = row.start(3 + column), table.index(",", row.end(3 + column))
            table = table[:start] + text + ("F" if "." in text else "") + table[end:]
        if row := re.search(rf"^\| `{name}` \| (\S+) \| (\S+) \|", manual, re.MULTILINE):
            manual = manual[: row.start(1 + column)] + text + manual[row.end(1 + column) :]
    TABLE.write_text(table, encoding="utf-8")
    MANUAL.write_text(manual, encoding="utf-8")


def strain(value: float | None, limits: Limits, target: float | None) -> float:
    """Puts a figure on one scale: its size is 1 on a limit, and 0 on its target or midway."""
    low, high = limits
    if value is None:
        return 4
    if low is not None and high is not None:
        aim = target if target is not None and low < target < high else (low + high) / 2
        return float(np.clip((value - aim) / (high - aim if value > aim else aim - low), -4, 4))
    # A single limit gets a margin of a quarter of itself.
    bound = high if high is not None else low
    excess = 0 if not bound else (value / bound - 1) * (4 if high is not None else -4)
    return float(np.clip(1 + excess, 0, 4))


def measure(program: Path, profile: str, values: dict[str, float], seed: int) -> dict[str, float]:
    command = [str(program), "verify", "--quick", "--quiet", "--threads=1", f"--profile={profile}"]
    command += [f"--only={case}" for case in CASES[profile].split()]
    command += [f"--set=model.{name}={value}" for name, value in values.items()]
    with tempfile.TemporaryDirectory() as out:
        status = subprocess.run([*command, f"--set=simulation.seed={seed}", "--out", out])
        if status.returncode not in (0, 3):
            raise SystemExit(f"Status {status.returncode} from {program} verify.")
        cases = json.loads((Path(out) / "verification.json").read_text(encoding="utf-8"))["cases"]
    figures: dict[str, float] = {}
    for case in cases:
        for figure in case["criteria"] + case["observations"]:
            name = f"{case['id']} {figure['id']}"
            limits = AIMS.get(name, (figure.get("low"), figure.get("high")))
            if limits[0] != limits[1] and limits not in ((0, None), (None, 0)):
                figures[name] = strain(figure["value"], limits, figure.get("target"))
    return figures


def fit(samples: list[Sample], centre: Array, names: list[str]) -> tuple[Array, Array]:
    """Each figure at the centre, and its slopes. Nearer samples count for more."""
    offsets = np.array([sample.point for sample in samples]) - centre
    figures = np.array([[sample.figures.get(name, 4) for name in names] for sample in samples])
    weights = 1 / (1 + (offsets**2).mean(axis=1)) ** 2
    terms = np.column_stack([np.ones(len(samples)), offsets])
    ridge = np.diag([0.0] + [0.5] * len(centre))
    weighted = terms.T * weights
    solution = np.linalg.solve(weighted @ terms + ridge, weighted @ figures)
    return solution[0], solution[1:]


def best_move(figures: Array, slopes: Array, least: Array, most: Array) -> Array:
    """Lessens the squares of the strains beyond a half, plus a cost for the move itself."""
    stiffness = 0.04
    move = np.zeros(len(slopes))
    rate = 1 / (np.linalg.norm(slopes, 2) ** 2 + stiffness)
    for _ in range(3000):
        expected = figures + move @ slopes
        gradient = slopes @ (expected - np.clip(expected, -0.5, 0.5)) + stiffness * move
        move = np.clip(move - rate * gradient, least, most)
    return move


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("profile", choices=PROFILES)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--runs", type=int, default=30, help="in each round")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="update the source and the manual")
    arguments = parser.parse_args()

    fitted = list(STEPS)
    parameters = [read_parameter(name, arguments.profile) for name in fitted]
    steps = np.array([STEPS[name] for name in fitted])
    least, most, centre = np.array([(it.least, it.most, it.value) for it in parameters]).T / steps
    random = np.random.default_rng(arguments.seed)

    def values_at(point: Array) -> dict[str, float]:
        return {
            name: round(float(place * step), 1 - math.floor(math.log10(2 * step)))
            for name, step, place in zip(fitted, steps, point, strict=True)
        }

    def try_out(point: Array, seed: int) -> Sample:
        return Sample(point, measure(arguments.program, arguments.profile, values_at(point), seed))

    samples: list[Sample] = []
    for number in range(1, arguments.rounds + 1):
        scatter = random.normal(0, 0.7, (arguments.runs, len(centre)))
        # Far from the seeds of the verification itself, which so stay a test of the result.
        seeds = random.integers(1000, 1_000_000, arguments.runs)
        with ThreadPoolExecutor(arguments.jobs) as pool:
            samples += pool.map(try_out, np.clip(centre + scatter, least, most), seeds)
        names = list(samples[0].figures)
        figures, slopes = fit(samples, centre, names)
        worst = ", ".join(f"{names[i]} {figures[i]:.2f}" for i in np.argsort(-abs(figures))[:8])
        print(f"Round {number}, greatest strains: {worst}", flush=True)
        reach = np.maximum(least - centre, -1.5), np.minimum(most - centre, 1.5)
        centre = centre + best_move(figures, slopes, *reach)

    print(" ".join(f"--set model.{name}={value:g}" for name, value in values_at(centre).items()))
    if arguments.write:
        write_parameters(values_at(centre), arguments.profile)


if __name__ == "__main__":
    main()
