#!/usr/bin/env python3
"""Steps an open square in a peer, on one thread. Usage: walk.py rvo2|jupedsim

It reads a line with the square's side, the seconds to simulate, the radius and the speed, and then
one for each person with x, y and a direction along x. It prints the peer's time step, the wall time
of stepping alone, and the mean metres that people advanced.
"""

import importlib
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

RVO2_STEP = 0.1
RVO2_RANGE = 3.0
RVO2_NEIGHBOURS = 10
RVO2_HORIZON = 2.0
JUPEDSIM_STEP = 0.01


@dataclass(frozen=True)
class Work:
    side: float
    duration: float
    radius: float
    speed: float
    walkers: list[tuple[float, ...]]


@dataclass(frozen=True)
class Peer:
    dt: float
    step: Callable[[], object]
    xs: Callable[[], list[float]]


def start_rvo2(work: Work) -> Peer:
    simulator = importlib.import_module("pyrvo").RVOSimulator(
        RVO2_STEP, RVO2_RANGE, RVO2_NEIGHBOURS, RVO2_HORIZON, RVO2_HORIZON, work.radius, work.speed
    )
    agents = []
    for x, y, direction in work.walkers:
        agents.append(simulator.add_agent((x, y)))
        simulator.set_agent_pref_velocity(agents[-1], (direction * work.speed, 0.0))
    return Peer(
        RVO2_STEP, simulator.do_step, lambda: [simulator.get_agent_position(it).x for it in agents]
    )


def start_jupedsim(work: Work) -> Peer:
    jupedsim = importlib.import_module("jupedsim")
    square = [(0.0, 0.0), (work.side, 0.0), (work.side, work.side), (0.0, work.side)]
    simulation = jupedsim.Simulation(
        model=jupedsim.CollisionFreeSpeedModel(), geometry=square, dt=JUPEDSIM_STEP
    )
    # An exit would draw everyone to its middle, so each has a target straight ahead.
    stage = simulation.add_direct_steering_stage()
    journey = simulation.add_journey(jupedsim.JourneyDescription([stage]))
    agents = []
    for x, y, direction in work.walkers:
        # It refuses bodies that touch, as those of rounded positions may.
        parameters = jupedsim.CollisionFreeSpeedModelAgentParameters(
            position=(x, y),
            desired_speed=work.speed,
            radius=work.radius - 0.002,
            journey_id=journey,
            stage_id=stage,
        )
        agents.append(simulation.add_agent(parameters))
        simulation.agent(agents[-1]).target = (work.side - 1 if direction > 0 else 1.0, y)
    return Peer(
        JUPEDSIM_STEP,
        simulation.iterate,
        lambda: [simulation.agent(it).position[0] for it in agents],
    )


def main() -> None:
    start = {"rvo2": start_rvo2, "jupedsim": start_jupedsim}[sys.argv[1]]
    (side, duration, radius, speed), *walkers = (tuple(map(float, it.split())) for it in sys.stdin)
    peer = start(Work(side, duration, radius, speed, walkers))
    started = time.perf_counter()
    for _ in range(round(duration / peer.dt)):
        peer.step()
    seconds = time.perf_counter() - started
    ends = zip(peer.xs(), walkers, strict=True)
    print(peer.dt, seconds, fmean((end - x) * direction for end, (x, _, direction) in ends))


if __name__ == "__main__":
    main()
