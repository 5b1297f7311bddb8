#!/usr/bin/env python3
"""Steps every example and some generated buildings on one thread, beside RVO2 and JuPedSim.

RVO2 knows no routes, so the yardstick is its optimised build on the open square. JuPedSim takes the
first simulated seconds of the plans that have one floor and plain exits. scripts/bench installs
both.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

from buildings import random_building, scene_text
from runner import ROOT, argument_parser, run_footfall
from square import DURATION, record_walk, write_square
from stepping import FULL_SIZE, WALK, walk_in_peer

from scenes import default_scenes

ONE_THREAD = ("--backend=cpu", "--threads=1")
# Scenes of up to so many person-steps also go through a batch and Python.
MOST_REPEATED = 5e6
BATCH_RUNS = 8
IN_PYTHON = """import footfall, sys
print(footfall.run(sys.argv[1], sys.argv[2], backend="cpu", threads=1,
                   overrides={"simulation.max_time": float(sys.argv[3])}).step_seconds)"""


def output_of(command: list[str], packages: Path) -> str | None:
    environment = {**os.environ, "PYTHONPATH": str(packages), "OMP_NUM_THREADS": "1"}
    if not Path(command[0]).is_file():
        return None
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    return done.stdout if done.returncode == 0 else None


def seconds_in_batch(program: Path, scene: Path, out: Path, limit: str) -> float:
    """Wall time for each run, with its set-up and its share of the report."""
    command = [str(program), "batch", str(scene), "--out", str(out), f"--runs={BATCH_RUNS}"]
    started = time.perf_counter()
    subprocess.run([*command, limit, *ONE_THREAD], capture_output=True, check=False)
    # The report repeats one of them.
    return (time.perf_counter() - started) / (BATCH_RUNS + 1)


def jupedsim_cost(program: Path, scene: Path, out: Path) -> float | None:
    """Seconds for each person and simulated second."""
    run_footfall(program, scene, out, ["--trajectories", "--set=simulation.max_time=0.1"])
    command = [sys.executable, str(ROOT / "bench/peers/evacuate.py"), str(scene), str(out)]
    printed = output_of(command, program.parent / "peers/jupedsim")
    return float(printed) if printed else None


def time_scene(program: Path, scene: Path, out: Path, seconds: float, yardstick: float) -> float:
    limit = f"--set=simulation.max_time={seconds}"
    run = run_footfall(program, scene, out / "run", [limit, *ONE_THREAD])
    cost = 1 / run.person_steps_per_second
    in_batch = in_python = by_jupedsim = ""
    if run.person_steps <= MOST_REPEATED:
        each = seconds_in_batch(program, scene, out / "batch", limit)
        in_batch = f"{1e9 * each / run.person_steps:.0f}"
        # The one that scripts/test installs has NumPy.
        python = str(program.parent / "venv/bin/python")
        command = [python, "-c", IN_PYTHON, str(scene), str(out / "python"), str(seconds)]
        if printed := output_of(command, program.parent / "python"):
            in_python = f"{1e9 * float(printed) / run.person_steps:.0f}"
        if theirs := jupedsim_cost(program, scene, out / "start"):
            by_jupedsim = f"{theirs * run.dt / cost:.0f}"
    print(
        f"| {scene.stem} | {run.people:,} | {1e9 * cost:.0f} | {in_batch} | {in_python} "
        f"| {yardstick / cost:.1f} | {by_jupedsim} |",
        flush=True,
    )
    return yardstick / cost


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="simulated; default: 120")
    parser.add_argument("--seeds", type=int, nargs="*", default=[11, 12, 13], help="of buildings")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        square = write_square(folder, FULL_SIZE).rename(folder / "open square.toml")
        walk = record_walk(program, square, folder / "walk", [])
        rvo2 = walk_in_peer([*WALK, "rvo2"], program.parent / "peers/rvo2-optimised", walk)
        yardstick = rvo2.seconds * rvo2.dt / (FULL_SIZE * DURATION)
        print(f"RVO2, optimised, takes {1e9 * yardstick:.0f} ns a person-step in the open.\n")
        print(
            "| Scene | People | ns a person-step | In a batch | In Python | Times RVO2's rate "
            "| Times JuPedSim's person-seconds |"
        )
        print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
        time_scene(program, square, folder / "square", DURATION, yardstick)
        scenes = default_scenes()
        for seed in arguments.seeds:
            scenes.append(folder / f"building {seed}.toml")
            scenes[-1].write_text(scene_text(random_building(seed)[0]), encoding="utf-8")
        leads = [
            time_scene(program, scene, folder / scene.stem, arguments.seconds, yardstick)
            for scene in scenes
        ]
    print(f"\nThe geometric mean, without the open square, is {geometric_mean(leads):.1f}.")


if __name__ == "__main__":
    main()
