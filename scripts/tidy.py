#!/usr/bin/env python3
"""Runs clang-tidy quickly. Usage, from the repository's root: tidy.py BUILD_FOLDER SOURCE...

Nearly all of clang-tidy's time goes on library headers. So the sources under one top folder that
share their flags are read as one translation unit, and a unit that has passed is skipped until one
of its files changes.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
COMPILER_ERROR = re.compile(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", re.MULTILINE)
FLAGS_WITH_A_VALUE = ("-D", "-I", "-U", "-include", "-isystem")

Flags = tuple[str, ...]


@dataclass(frozen=True)
class Unit:
    sources: tuple[Path, ...]
    flags: Flags


def parsing_flags(command: str) -> Flags:
    """Keeps what decides how a source is read; clang rejects some of g++'s other flags."""
    kept: list[str] = []
    words = iter(shlex.split(command))
    for word in words:
        if word in FLAGS_WITH_A_VALUE:
            value = next(words)
            # clang cannot read the headers as g++ precompiled them, and no source relies on them.
            if Path(value).name != "cmake_pch.hxx":
                kept += [word, value]
        elif word.startswith((*FLAGS_WITH_A_VALUE, "-std=")):
            kept.append(word)
    return tuple(kept)


def read_compile_commands(build: Path) -> dict[Path, Flags]:
    flags: dict[Path, Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        # CUDA sources are read as C++, the way the checking runtime compiles them.
        if re.search(r"(^|/)nvcc\s", entry["command"]):
            continue
        file = Path(entry["file"])
        is_batch = file.parent.name == "Unity"
        for source in INCLUDE.findall(file.read_text()) if is_batch else [file]:
            flags.setdefault(Path(source).resolve(), parsing_flags(entry["command"]))
    return flags


def form_units(sources: list[Path], flags_of: dict[Path, Flags]) -> list[Unit]:
    library_flags = flags_of[ROOT / "engine/api/functions.cpp"]
    groups: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for source in sources:
        # A source that this configuration leaves out is read as a part of the library.
        flags = flags_of.get(source, library_flags)
        # Highway has a source include itself once per instruction set, so it must stand alone.
        alone = "hwy/foreach_target.h" in source.read_text()
        top_folder = ROOT / source.relative_to(ROOT).parts[0]
        groups[source if alone else top_folder, flags].append(source)
    units = [Unit(tuple(members), flags) for (_, flags), members in groups.items()]
    return sorted(units, key=lambda unit: -len(unit.sources))


def files_read(unit: Unit) -> set[Path]:
    """The project's files that can change the unit's verdict."""
    folders = [Path(flag.removeprefix("-I")) for flag in unit.flags]
    folders = [path for path in folders if path.is_relative_to(ROOT)]
    pending = [*unit.sources, *folders]  # those that are files come from -include
    found: set[Path] = set()
    while pending:
        path = pending.pop().resolve()
        if path in found or not path.is_file():
            continue
        found.add(path)
        pending += [parent / ".clang-tidy" for parent in path.parents]
        for name in INCLUDE.findall(path.read_text()):
            pending += [folder / name for folder in (path.parent, *folders)]
    return found


def fingerprint(unit: Unit, tool_version: bytes) -> str:
    digest = hashlib.sha256(tool_version + repr(unit).encode() + Path(__file__).read_bytes())
    for path in sorted(files_read(unit)):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def findings(unit: Unit) -> str:
    *others, main = unit.sources
    command = ["clang-tidy", "--quiet", str(main), "--", "-xc++", "-w", "-ferror-limit=0"]
    command += unit.flags
    for source in others:
        command += ["-include", str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return ""

    # Two sources may each have a private helper of one name. Those are then read apart.
    broken = {Path(name).resolve() for name in COMPILER_ERROR.findall(result.stdout)}
    if broken and others:
        apart = tuple(source for source in unit.sources if source in broken)
        if len(apart) in (0, len(unit.sources)):
            apart = unit.sources[: len(unit.sources) // 2]
        names = ", ".join(source.name for source in apart)
        print(f"note: a name may clash, so these are read apart, which is slower: {names}")
        rest = tuple(source for source in unit.sources if source not in apart)
        return findings(Unit(apart, unit.flags)) + findings(Unit(rest, unit.flags))
    return result.stdout or result.stderr or f"clang-tidy failed on {main}\n"


def main() -> int:
    build = Path(sys.argv[1])
    sources = [Path(name).resolve() for name in sys.argv[2:]]
    passed = build / "lint/passed"
    passed.mkdir(parents=True, exist_ok=True)
    tool_version = subprocess.check_output(["clang-tidy", "--version"])

    def passes(unit: Unit) -> bool:
        stamp = passed / fingerprint(unit, tool_version)
        if stamp.exists():
            return True
        if report := findings(unit):
            print(report, end="", flush=True)
            return False
        stamp.touch()
        return True

    units = form_units(sources, read_compile_commands(build))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(passes, units))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
