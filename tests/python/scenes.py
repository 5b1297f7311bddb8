"""Scenes and comparisons that the tests share."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import footfall
from shapely import LineString, box

SURVEY = (512_345.678, 5_432_109.876)


def room(origin=(0, 0), count=60):
    """20 m by 10 m, with a doorway in a wall across the middle and an exit at each end."""
    x, y = origin

    def area(left, bottom, right, top):
        return box(x + left, y + bottom, x + right, y + top)

    def across(at, bottom, top):
        return LineString([(x + at, y + bottom), (x + at, y + top)])

    scene = footfall.Scene("Room", simulation={"max_time": 300})
    scene.add_floor(
        "ground", area(0, 0, 20, 10), obstacles=[area(6, 0, 6.2, 4.4), area(6, 5.6, 6.2, 10)]
    )
    scene.add_door("middle", across(6.1, 4.4, 5.6))
    scene.add_exit("west", area(0, 3, 0.5, 7))
    scene.add_exit("east", area(19.5, 4.5, 20, 5.5))
    scene.add_crowd("staff", area(7, 1, 15, 9), count=count)
    scene.add_measure("doorway", across(6.1, 4.4, 5.6))
    return scene


def endless():
    """The exits open again only when hours of stepping have passed."""
    scene = room()
    scene.set("simulation.max_time", 1e7)
    scene.add_event(0, close=["west", "east"])
    scene.add_event(9e6, open="west")
    return scene


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "footfall", *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def summary(folder):
    return json.loads(Path(folder, "summary.json").read_text())


def results(folder):
    """All that a run writes, but for the wall times and the page that shows them."""
    contents = {file.name: file.read_text() for file in Path(folder).glob("*.csv")}
    contents["names"] = sorted(file.name for file in Path(folder).iterdir())
    contents["summary"] = {**summary(folder), "timing": None, "files": None, "checksum": None}
    for file in Path(folder).glob("*.sqlite"):
        with closing(sqlite3.connect(file)) as database:
            contents[file.name] = list(database.iterdump())
    return contents
