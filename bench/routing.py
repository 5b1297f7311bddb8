#!/usr/bin/env python3
"""Steps whole scenes on one thread with each routing, and prints their costs as a table."""

from pathlib import Path

from runner import ROOT, argument_parser, outside_file, time_stages


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="default: the stadium, the event site")
    arguments = parser.parse_args()
    scenes = arguments.scenes or [
        ROOT / "scenes/stadium.toml",
        outside_file("scenes/event-site.toml"),
    ]
    print("| Scene | Routing | Million person-steps/s | Cost | State hash; ns a person-step |")
    print("| --- | --- | ---: | ---: | --- |")
    for scene in filter(None, scenes):
        plain_rate = None
        for routing in ("shortest", "quickest"):
            timing = time_stages(arguments.program, scene, 1, [f"simulation.routing={routing}"])
            rate = timing.person_steps / timing.seconds
            plain_rate = plain_rate or rate
            print(
                f"| {scene.stem} | `{routing}` | {rate / 1e6:.2f} | {plain_rate / rate:.2f} "
                f"| `{timing.state_hash}`; {timing.split()} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
