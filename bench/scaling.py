#!/usr/bin/env python3
"""Runs the open square at several sizes on one thread and on two, and prints a Markdown table.

The memory for a person is what the process's peak grows by from a quarter of the crowd to all of
it, on the same plan. The rest of the peak is the program, the map and its flow fields.
"""

import tempfile
from pathlib import Path
from statistics import median

from runner import argument_parser, run_footfall
from square import DURATION, write_square

# Smaller crowds take too little time for one run to say much, and too little memory.
LEAST_PERSON_RUNS = 1_000_000
LEAST_FOR_MEMORY = 1_000_000


def row(program: Path, folder: Path, people: int) -> str:
    scene = write_square(folder, people)
    pairs = [
        [
            run_footfall(program, scene, folder / "out", ["--backend=cpu", f"--threads={threads}"])
            for threads in (1, 2)
        ]
        for _ in range(min(max(LEAST_PERSON_RUNS // people, 1), 9))
    ]
    hashes = {run.state_hash for pair in pairs for run in pair}
    if len(hashes) > 1:
        raise SystemExit(f"State hashes differ: {sorted(hashes)}")
    one, two = (median(pair[it].person_steps_per_second for pair in pairs) for it in (0, 1))
    last = pairs[-1][1]
    per_person = ""
    if people >= LEAST_FOR_MEMORY:
        fewer = write_square(folder, people // 4, room_for=people)
        thin = run_footfall(program, fewer, folder / "out", ["--backend=cpu", "--threads=2"])
        growth = (last.peak_megabytes - thin.peak_megabytes) * 1e6
        per_person = f"{growth / (last.people - thin.people):.0f}"
    pace = DURATION * two / (people * last.steps)
    return (
        f"| {people:,} | {1e9 / one:.0f} | {two / 1e6:.1f} | {two / one:.2f} | {pace:.3g} "
        f"| {last.setup_seconds:.2f} | {last.peak_megabytes:,.0f} | {per_person} "
        f"| `{last.state_hash}` |"
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("people", nargs="*", type=int, default=[10**power for power in range(4, 8)])
    arguments = parser.parse_args()
    print(
        "| People | One thread, ns a person-step | Two, million person-steps/s | Gain "
        "| Times real time | Set-up, s | Peak, MB | Bytes a person | State hash |"
    )
    print("| ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | --- |")
    for people in arguments.people:
        with tempfile.TemporaryDirectory() as folder:
            print(row(arguments.program, Path(folder), people), flush=True)


if __name__ == "__main__":
    main()
