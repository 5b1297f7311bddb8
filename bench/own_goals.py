#!/usr/bin/env python3
"""Sends each of 100,000 people to a place of their own on a map of Berlin, a kilometre across."""

import json
import tempfile
from pathlib import Path

from runner import argument_parser, outside_file, run_footfall

SCENE = """format = 1
[simulation]
max_time = 7200
[[floor]]
name = "city"
file = {map}
[[crowd]]
name = "all"
count = 100000
goals = "anywhere"
"""


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--routing", default="quickest", choices=("quickest", "shortest"))
    arguments = parser.parse_args()
    city = outside_file("data/maps/cities/Berlin_0_1024.map")
    if city is None:
        return
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder) / "berlin.toml"
        scene.write_text(SCENE.format(map=json.dumps(str(city))), encoding="utf-8")
        options = ["--seed", arguments.seed, "--set", f"simulation.routing={arguments.routing}"]
        run = run_footfall(arguments.program, scene, Path(folder) / "out", options)
    print(
        f"Walking after {run.setup_seconds:.1f} s. {run.people - run.remaining:,} of "
        f"{run.people:,} arrived in {run.steps * run.dt:,.0f} s, in {run.wall_seconds:.0f} s of "
        f"wall time, at {run.person_steps_per_second / 1e6:.1f} M person-steps a second and in "
        f"{run.peak_megabytes:.0f} MB. State hash {run.state_hash}"
    )


if __name__ == "__main__":
    main()
