#!/usr/bin/env python3
"""Steps the open square in Footfall and in its peers, each on one thread, and compares their rates.

All start from the same positions and simulate the same 10 s. Only stepping is timed. The advance
towards the goal is printed too, since a crowd that stands still is cheap to step. scripts/bench
installs the peers.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from runner import ROOT, argument_parser, time_stages
from square import DURATION, RADIUS, SPEED, Walk, record_walk, side_for, write_square

AS_RVO2 = (
    "simulation.model=orca",
    "model.orca_sight=3",
    "model.orca_horizon=2",
    "model.orca_margin=0",
)
WALK = (sys.executable, str(ROOT / "bench/peers/walk.py"))
# JuPedSim would take minutes for the larger crowd, and DetourCrowd's grid cannot number it.
FULL_SIZE = 100_000
SMALL_SIZE = 10_000


@dataclass(frozen=True)
class Result:
    dt: float
    seconds: float
    advance: float  # m/s
    detail: str = ""


class UnavailableError(Exception):
    """A peer is not installed, or it failed."""


def walk_in_peer(command: Sequence[str], packages: Path, walk: Walk) -> Result:
    # Row by row, as people who are near each other in memory too make the peers quicker.
    starts = sorted(walk.starts, key=lambda start: (start[1] // 3, start[0]))
    lines = [(side_for(len(starts)), DURATION, RADIUS, SPEED), *starts]
    try:
        done = subprocess.run(
            command,
            input="".join(" ".join(map(str, line)) + "\n" for line in lines),
            env={**os.environ, "OMP_NUM_THREADS": "1", "PYTHONPATH": str(packages)},
            capture_output=True,
            text=True,
            check=True,
        )
    except FileNotFoundError:
        raise UnavailableError(f"there is no {command[0]}") from None
    except subprocess.CalledProcessError as error:
        raise UnavailableError(error.stderr.strip().rpartition("\n")[2] or str(error)) from None
    dt, seconds, metres = map(float, done.stdout.split())
    return Result(dt, seconds, metres / DURATION)


def walk_in_footfall(program: Path, scene: Path, overrides: Sequence[str], walk: Walk) -> Result:
    timing = time_stages(program, scene, 1, overrides)
    if timing.state_hash != walk.state_hash:
        raise SystemExit(f"State hashes differ: {walk.state_hash}, {timing.state_hash}")
    return Result(timing.dt, timing.seconds, walk.advance, f"`{walk.state_hash}`; {timing.split()}")


def contenders(program: Path, folder: Path, people: int) -> dict[str, Callable[[], Result]]:
    scene = write_square(folder, people)
    walk = record_walk(program, scene, folder / "out", [])
    peers = program.parent / "peers"
    entries: dict[str, Callable[[], Result]] = {}
    entries["Footfall"] = partial(walk_in_footfall, program, scene, [], walk)
    if people == FULL_SIZE:
        by_orca = record_walk(program, scene, folder / "out", AS_RVO2)
        entries["Footfall, `orca`"] = partial(walk_in_footfall, program, scene, AS_RVO2, by_orca)
        entries["RVO2, `pyrvo`'s wheel"] = partial(
            walk_in_peer, [*WALK, "rvo2"], peers / "rvo2", walk
        )
    entries["RVO2, optimised"] = partial(
        walk_in_peer, [*WALK, "rvo2"], peers / "rvo2-optimised", walk
    )
    if people == SMALL_SIZE:
        entries["JuPedSim"] = partial(walk_in_peer, [*WALK, "jupedsim"], peers / "jupedsim", walk)
        detour = [str(program.with_name("footfall-detour-crowd"))]
        entries["DetourCrowd"] = partial(walk_in_peer, detour, peers, walk)
    return entries


def compare(entries: dict[str, Callable[[], Result]], people: int, runs: int) -> None:
    results: dict[str, list[Result]] = {name: [] for name in entries}
    absent: dict[str, str] = {}
    # In turns, so that a busy spell on the machine slows all.
    for _ in range(runs):
        for name in [name for name in entries if name not in absent]:
            try:
                results[name].append(entries[name]())
            except UnavailableError as error:
                absent[name] = str(error)
    medians = {
        name: sorted(found, key=lambda result: result.seconds)[len(found) // 2]
        for name, found in results.items()
        if name not in absent
    }
    ours = medians["Footfall"]
    for name, it in medians.items():
        person_seconds = people * DURATION / it.seconds / 1e6
        print(
            f"| {name} | {people:,} | {person_seconds / it.dt:.2f} "
            f"| {it.seconds * it.dt / (ours.seconds * ours.dt):.1f} | {person_seconds:.4f} "
            f"| {it.seconds / ours.seconds:.1f} | {it.advance:.2f} | {it.detail} |",
            flush=True,
        )
    for name, reason in absent.items():
        print(f"| {name} | {people:,} | | | | | | Could not be run: {reason} |")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each; default: 3")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    print(
        "| Engine | People | Million person-steps/s | Footfall's lead | Million person-seconds/s "
        "| Footfall's lead | Advance, m/s | State hash; ns a person-step |"
    )
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for people in (FULL_SIZE, SMALL_SIZE):
            compare(contenders(arguments.program, Path(folder), people), people, arguments.runs)


if __name__ == "__main__":
    main()
