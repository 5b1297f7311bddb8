"""Runs the footfall program for the benchmarks, and finds their scenes."""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EVERYONE_OUT = 0
PEOPLE_STILL_INSIDE = 3


@dataclass(frozen=True)
class Run:
    people: int
    remaining: int
    evacuation_time: float | None
    dt: float
    steps: int
    person_steps: int
    person_steps_per_second: float
    state_hash: str
    setup_seconds: float
    host_seconds: float
    device_waits: int
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float


@dataclass(frozen=True)
class Timing:
    person_steps: int
    dt: float
    seconds: float
    state_hash: str
    stages: dict[str, float]  # seconds; `host` is what lies between them

    def split(self) -> str:
        """Nanoseconds a person-step, for the stages that take at least one."""
        costs = {name: 1e9 * seconds / self.person_steps for name, seconds in self.stages.items()}
        return ", ".join(f"{name} {cost:.0f}" for name, cost in costs.items() if cost >= 1)


def outside_file(name: str) -> Path | None:
    """A file under FOOTFALL_DATA. Where it is absent, says so and returns None."""
    path = (ROOT / os.environ.get("FOOTFALL_DATA", "../shared") / name).resolve()
    if path.is_file():
        return path
    print(f"Skipped {name}: there is no {path}. Set FOOTFALL_DATA to the folder of outside data.")
    return None


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--program", type=Path, default=ROOT / "build" / "footfall", help="default: build/footfall"
    )
    return parser


def run_footfall(program: Path, scene: Path, out: Path, options: Sequence[str]) -> Run:
    if not program.is_file():
        raise SystemExit(f"There is no {program}. Build it with scripts/run, or pass --program.")
    command = [str(program.resolve()), "run", str(scene), "--out", str(out), "--quiet", *options]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        # Unlike Popen.wait, this gives the memory use of the one child.
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    wall_seconds = time.perf_counter() - started
    if process.returncode not in (EVERYONE_OUT, PEOPLE_STILL_INSIDE):
        raise SystemExit(f"Status {process.returncode} from: {' '.join(command)}")

    summary = json.loads((out / "summary.json").read_text(encoding="utf-8"))
    step_seconds = summary["timing"]["step_s"]
    return Run(
        people=summary["people"],
        remaining=summary["remaining"],
        evacuation_time=summary["evacuation_time"],
        dt=summary["dt"],
        steps=summary["steps"],
        person_steps=summary["agent_steps"],
        person_steps_per_second=summary["agent_steps"] / step_seconds if step_seconds else 0.0,
        state_hash=summary["state_hash"],
        setup_seconds=summary["timing"]["setup_s"],
        host_seconds=summary["timing"]["host_s"],
        device_waits=summary["device_waits"],
        wall_seconds=wall_seconds,
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        peak_megabytes=usage.ru_maxrss * 1024 / 1e6,
    )


def time_stages(program: Path, scene: Path, threads: int, overrides: Sequence[str]) -> Timing:
    timer = program.resolve().with_name("footfall-bench")
    if not timer.is_file():
        raise SystemExit(f"There is no {timer}. scripts/bench builds it.")
    command = [str(timer), "--scene", str(scene), "--threads", str(threads)]
    command += [word for override in overrides for word in ("--set", override)]
    return Timing(**json.loads(subprocess.check_output(command)))
