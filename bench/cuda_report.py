#!/usr/bin/env python3
"""What the compiler says of each CUDA kernel for an H100. Needs nvcc, and no GPU."""

import json
import math
import re
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from runner import ROOT

# One multiprocessor of compute capability 9.0.
WARPS = 64
BLOCKS = 32
SCHEDULERS = 4
REGISTERS = 65536
SHARED_BYTES = 228 * 1024
RESERVED_SHARED_BYTES = 1024

BLOCK_THREADS = {
    "item_stages.cu": 128,
    "steer_stage.cu": 128,
    "model_stages.cu": 128,
    "channel_stage.cu": 128,
    "tile_stages.cu": 32,
}


@dataclass(frozen=True)
class Kernel:
    symbol: str
    threads: int
    registers: int
    shared_bytes: int
    spilled_bytes: int

    @property
    def name(self) -> str:
        """That of its body, such as EachItem<Move>."""
        command = ["c++filt", "--no-params", self.symbol]
        full = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return re.sub(r"\w+::| ", "", full[full.index("<") + 1 : full.rindex(">")])

    @property
    def occupancy(self) -> float:
        block_warps = self.threads // 32
        warp_registers = math.ceil(self.registers / 8) * 8 * 32
        warps = min(WARPS, REGISTERS // SCHEDULERS // warp_registers * SCHEDULERS)
        shared = math.ceil(self.shared_bytes / 128) * 128 + RESERVED_SHARED_BYTES
        return min(BLOCKS, warps // block_warps, SHARED_BYTES // shared) * block_warps / WARPS


def build_command(source: str) -> list[str]:
    """nvcc and the options that the build gives it, less those that name targets and outputs."""
    database = ROOT / "build" / "compile_commands.json"
    entries = json.loads(database.read_text(encoding="utf-8")) if database.is_file() else []
    for entry in entries:
        words = shlex.split(entry["command"])
        if Path(entry["file"]).name == source and Path(words[0]).name == "nvcc":
            words = words[: words.index("-x")]
            return [word for word in words if "--generate-code" not in word] + [entry["file"]]
    raise SystemExit("The build has no CUDA back end. Run scripts/run with nvcc on the PATH.")


def compile_kernels(source: str, cubin: Path) -> list[Kernel]:
    command = [*build_command(source), "-arch=sm_90", "-cubin", "-Xptxas=-v", "-o", str(cubin)]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    def figure(unit: str, text: str) -> int:
        return sum(map(int, re.findall(rf"(\d+) {unit}", text)))

    return [
        Kernel(
            symbol=part.split("'")[0],
            threads=BLOCK_THREADS[source],
            registers=figure("registers", part),
            shared_bytes=figure("bytes smem", part),
            spilled_bytes=figure("bytes spill stores", part),
        )
        for part in reversed(report.split("Compiling entry function '")[1:])
        if "ensemble_kernel" not in part
    ]


def describe_code(kernel: Kernel, cubin: Path) -> str:
    """The number of instructions, and of those in each loop, inner loops first."""
    if shutil.which("cuobjdump") is None:
        return "needs cuobjdump"
    command = ["cuobjdump", "-sass", "-fun", kernel.symbol, str(cubin)]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    code = [(int(at, 16), text) for at, text in re.findall(r"/\*(\w{4,5})\*/\s+(.*?);", listing)]
    loops = [
        (at - int(target, 16)) // 16 + 1
        for at, text in code
        for target in re.findall(r"BRA.*0x(\w+)", text)
        if int(target, 16) < at
    ]
    return f"{len(code)} ({', '.join(map(str, loops)) or 'no loops'})"


def main() -> None:
    print("| Kernel | Threads | Registers | Shared | Spilled | Occupancy | Instructions (loops) |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | --- |")
    with tempfile.TemporaryDirectory() as folder:
        cubin = Path(folder) / "kernels.cubin"
        for source in BLOCK_THREADS:
            for kernel in compile_kernels(source, cubin):
                print(
                    f"| {kernel.name} | {kernel.threads} | {kernel.registers} "
                    f"| {kernel.shared_bytes} | {kernel.spilled_bytes} | {kernel.occupancy:.0%} "
                    f"| {describe_code(kernel, cubin)} |"
                )


if __name__ == "__main__":
    main()
