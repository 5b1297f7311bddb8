"""Interrupts, and work from several threads."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import footfall
import pytest

from scenes import endless, summary


@contextmanager
def interrupted_when(is_under_way):
    """The watcher can send the signal only if the work has let go of the GIL."""
    is_over = threading.Event()

    def watch():
        while not is_over.wait(0.01):
            if is_under_way():
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                return

    watcher = threading.Thread(target=watch)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            watcher.start()
            yield
    finally:
        is_over.set()
        watcher.join()
        signal.signal(signal.SIGINT, earlier)


def test_ctrl_c_ends_a_run_with_results_and_a_checkpoint():
    times = [0]
    with interrupted_when(lambda: times[-1] > 0):
        footfall.run(
            endless(),
            "out",
            checkpoint_every=1e6,
            on_progress=lambda now: times.append(now.simulated_time),
        )
    assert summary("out")["interrupted"]

    def refuse(now):
        raise LookupError(now.simulated_time)

    with pytest.raises(LookupError) as raised:
        footfall.run(endless(), "out", resume=True, on_progress=refuse)
    assert raised.value.args[0] == pytest.approx(summary("out")["simulated_time"])


def test_a_simulation_goes_on_after_ctrl_c():
    simulation, twin = footfall.Simulation(endless()), footfall.Simulation(endless())
    with interrupted_when(lambda: simulation.steps > 0):
        simulation.run()
    assert simulation.step(5) == 5
    twin.step(simulation.steps)
    assert simulation.report() == twin.report()


def test_ctrl_c_ends_a_batch():
    with interrupted_when(Path("out/journal").exists):
        footfall.batch(endless(), "out", runs=4)
    assert Path("out/runs.csv").exists()


def test_threads_may_share_a_simulation_or_have_their_own(scene, simulation):
    def share():
        taken = 0
        while simulation.step():
            taken += 1
            now = simulation.positions()
            assert len(now.xy) == len(now.id)
        return taken

    with ThreadPoolExecutor(6) as pool:
        sharers = [pool.submit(share) for _ in range(3)]
        own = [pool.submit(footfall.run, scene, f"out{n}", threads=n) for n in (1, 2, 3)]
    assert sum(sharer.result() for sharer in sharers) == simulation.steps
    assert {run.result() for run in own} == {simulation.report()}


def test_python_may_end_while_daemon_threads_work():
    endless().save("endless.toml")
    program = """
import threading, footfall
simulation, began = footfall.Simulation("endless.toml"), threading.Event()
def run():
    footfall.run("endless.toml", "out", on_progress=lambda now: now.simulated_time and began.set())
for work in simulation.run, run:
    threading.Thread(target=work, daemon=True).start()
began.wait()
"""
    ended = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=120, check=False
    )
    assert (ended.returncode, ended.stderr) == (0, "")
    assert summary("out")["interrupted"]
