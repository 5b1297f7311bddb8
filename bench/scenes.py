#!/usr/bin/env python3
"""Runs whole scenes and prints what each costs, as a Markdown table."""

import tempfile
from pathlib import Path

from runner import ROOT, argument_parser, outside_file, run_footfall


def default_scenes() -> list[Path]:
    own = sorted((ROOT / "scenes").glob("*.toml"))
    event_site = outside_file("scenes/event-site.toml")
    return [*own, event_site] if event_site else own


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="default: scenes/ and the event site")
    parser.add_argument("--threads", type=int, help="default: all cores")
    parser.add_argument("--backend", default="auto", choices=("auto", "cpu", "cuda"))
    arguments = parser.parse_args()
    options = ["--backend", arguments.backend]
    if arguments.threads is not None:
        options += ["--threads", str(arguments.threads)]

    scenes = arguments.scenes or default_scenes()
    print(
        "| Scene | People | Evacuation | Wall time | Person-steps/s | Host, ns a person-step "
        "| Waits a simulated second | Peak memory | State hash |"
    )
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | --- |")
    for scene in scenes:
        with tempfile.TemporaryDirectory() as out:
            run = run_footfall(arguments.program, scene, Path(out), options)
        seconds = run.evacuation_time
        evacuation = f"{run.remaining:,} remain" if seconds is None else f"{seconds:.1f} s"
        print(
            f"| {scene.stem} | {run.people:,} | {evacuation} | {run.wall_seconds:.1f} s "
            f"| {run.person_steps_per_second / 1e6:.2f} M "
            f"| {1e9 * run.host_seconds / run.person_steps:.1f} "
            f"| {run.device_waits / (run.steps * run.dt):.2f} | {run.peak_megabytes:.0f} MB "
            f"| {run.state_hash} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
