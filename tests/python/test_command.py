"""The command as pip installs it, and what it says where a part of it cannot start."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import footfall
import pytest

PROGRAM = (Path(footfall.__file__).parent / "bin/footfall").resolve()
IMPORT = ["import", "model.ifc", "--out", "scene.toml"]
RENDER = ["render", "hall", "--out", "hall.png"]


def built(name):
    if not PROGRAM.with_name(name).exists():
        pytest.skip(f"{name} was not built")
    return PROGRAM.with_name(name)


def refusal(command, **environment):
    ended = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert ended.returncode == 2, ended.stderr
    (line,) = ended.stderr.splitlines()
    return line


@pytest.fixture
def alone(tmp_path):
    """A copy of the command, in a folder whose name a shell would misread."""
    folder = tmp_path / "Jo's $HOME"
    folder.mkdir()
    return Path(shutil.copy(PROGRAM, folder))


@pytest.mark.parametrize(
    ("name", "words", "needed", "instead", "lack", "package"),
    [
        ("footfall-import", IMPORT, b"libgdal.so", b"libnone.so", "libnone.so", "libgdal32"),
        ("footfall-view", RENDER, b"libEGL.so", b"libNOT.so", "libNOT.so.1", "libegl1"),
        ("footfall-view", RENDER, b"CXXABI_1.3\0", b"CXXABI_9.9\0", "a newer libstdc++", "libegl1"),
    ],
)
def test_a_lacking_library_is_named_with_its_packages(
    alone, name, words, needed, instead, lack, package
):
    part = Path(shutil.copy(built(name), alone.parent))
    part.write_bytes(part.read_bytes().replace(needed, instead))
    line = refusal([alone, *words])
    assert f"needs {lack}" in line
    assert package in line.partition("sudo apt-get install")[2]


@pytest.mark.parametrize(
    ("name", "words"), [("footfall-import", IMPORT), ("footfall-view", RENDER)]
)
def test_an_absent_program_is_named_with_its_package(alone, name, words):
    built(name)
    assert f"sudo apt-get install ./{name}_" in refusal([alone, *words])


def test_rendering_without_a_driver_names_its_packages():
    built("footfall-view")
    line = refusal([PROGRAM, *RENDER], __EGL_VENDOR_LIBRARY_FILENAMES="none.json")
    assert "sudo apt-get install libegl-mesa0" in line


@pytest.mark.parametrize("named", ["", "/another/python"])
def test_ifc_is_read_by_the_commands_own_python_unless_another_is_named(named):
    built("footfall-import")
    Path("model.ifc").write_text("ISO-10303-21;\nEND-ISO-10303-21;\n")
    # It is hidden, so that the refusal says which Python was asked.
    Path("hidden").mkdir()
    Path("hidden/ifcopenshell.py").write_text("raise ModuleNotFoundError(name='ifcopenshell')")
    Path("python").write_text(
        f'#!/bin/sh\nPYTHONPATH={Path("hidden").resolve()} exec "{sys.executable}" "$@"\n'
    )
    Path("python").chmod(0o755)
    own = str(Path("python").resolve())
    start = f"import sys, footfall.__main__ as it; sys.executable = {own!r}; it.main()"
    line = refusal([sys.executable, "-c", start, *IMPORT], FOOTFALL_PYTHON=named)
    assert f"{named or own} -m pip install" in line
