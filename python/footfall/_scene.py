"""Scenes that are loaded, built and changed from Python."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from . import _core
from ._errors import InputError, warn
from ._inline import extend_inline
from ._values import FilePath, Shape, absolute, setting_text, toml_lines, whole, whole_or_none

INSTALLED = Path(_core.__file__).parent


def examples() -> dict[str, Path]:
    """The files of the example scenes, by name. A name serves wherever a scene is asked for."""
    return {file.stem: file for file in sorted(INSTALLED.glob("share/footfall/scenes/*.toml"))}


def find_scene(scene: FilePath) -> Path:
    """A file comes before an example of the same name."""
    name = os.fspath(scene)
    if name and not {"/", "."} & set(name) and not Path(name).is_file():
        known = examples()
        if name in known:
            return known[name]
        if not Path(name).exists():
            raise InputError(
                f"{name}: there is no such file or example; "
                f"give a scene's file, or one of {', '.join(known)}"
            )
    return absolute(scene)


class Scene:
    """The text of a scene file, to which entries can be added.

    Keys are those of the file. A value may be a number, text, a path, a Shapely geometry, a list or
    array, or a dict; None leaves the key out. The scene is checked when it is used, and the line in
    a message is that of `text`.
    """

    def __init__(
        self,
        name: str = "Scene",
        *,
        simulation: Mapping[str, object] | None = None,
        model: Mapping[str, object] | None = None,
        project: Mapping[str, object] | None = None,
        tenability: Mapping[str, object] | None = None,
    ) -> None:
        """Starts an empty scene, with any keys of the tables of these names."""
        self._file = absolute("<scene>")
        self._parts = ["\n".join(toml_lines({"format": 1, "name": name})) + "\n"]
        self._overrides: list[str] = []
        self._label = repr(name)
        for heading, keys in (
            ("[simulation]", simulation),
            ("[model]", model),
            ("[project]", project),
            ("[tenability]", tenability),
        ):
            if keys:
                self._append(heading, toml_lines(keys))

    @classmethod
    def load(cls, file: FilePath) -> Self:
        """Reads a scene's file, or the example of that name."""
        scene = cls()
        scene._file = find_scene(file)
        scene._parts = [_core.read_scene_text(scene._file)]
        scene._label = f"from {scene._file}"
        return scene

    @classmethod
    def from_text(cls, text: str, folder: FilePath = ".") -> Self:
        """Takes a scene's TOML. The files that it names are found from `folder`."""
        scene = cls()
        scene._file = absolute(folder) / scene._file.name
        scene._parts = [text]
        scene._label = "from text"
        return scene

    @property
    def text(self) -> str:
        """The TOML, before any `set`."""
        return "".join(self._parts)

    def add(self, kind: str, name: str | None = None, /, **keys: object) -> None:
        """Adds an entry to any list, as in `add("stair", "main", lower=..., upper=...)`."""
        if not kind.isidentifier():
            raise InputError(f'the kind of entry is {kind!r}. Give one such as "stair" or "lift".')
        lines = toml_lines({"name": name, **keys})
        if text := extend_inline(self._parts[0], kind, "{ " + ", ".join(lines) + " }"):
            self._parts[0] = text
        else:
            self._append(f"[[{kind}]]", lines)

    def add_floor(
        self,
        name: str,
        walkable: Shape | Iterable[Shape] | None = None,
        *,
        obstacles: Iterable[Shape] | None = None,
        **keys: object,
    ) -> None:
        """Adds a floor. Other entries are on the first one unless they say `floor=NAME`."""
        self.add("floor", name, walkable=walkable, obstacles=obstacles, **keys)

    def add_exit(self, name: str, area: Shape, **keys: object) -> None:
        """Adds an exit. People arrive when their centre enters its area."""
        self.add("exit", name, area=area, **keys)

    def add_crowd(self, name: str, area: Shape | None = None, **keys: object) -> None:
        """Adds people: a `count` or `density` over the area, or `positions`, as rows of x and y."""
        self.add("crowd", name, area=area, **keys)

    def add_room(self, name: str, area: Shape, **keys: object) -> None:
        """Adds a room, which gets a clearance time. A `load` or a `count` gives it people."""
        self.add("room", name, area=area, **keys)

    def add_door(self, name: str, line: Shape, **keys: object) -> None:
        """Adds a door, which can be closed or given a `max_flow`."""
        self.add("door", name, line=line, **keys)

    def add_measure(self, name: str, line: Shape | None = None, **keys: object) -> None:
        """Adds a line whose crossings are recorded, or with `area=` an area for the report."""
        self.add("measure", name, line=line, **keys)

    def add_event(self, at: float, **keys: object) -> None:
        """Adds a change at a time, as in `add_event(60, close="west")`."""
        self.add("event", at=at, **keys)

    def add_scenario(
        self, name: str, set: Mapping[str, object] | None = None, **keys: object
    ) -> None:
        """Adds a scenario, as in `add_scenario("west lost", {"exit.west.open": False})`."""
        self.add("scenario", name, set=set, **keys)

    def set(self, key: str, value: object) -> None:
        """Changes one value, as `--set` does: `set("crowd.visitors.count", 500)`."""
        self._overrides.append(f"{key}={setting_text(key, value)}")

    def copy(self) -> Self:
        """A scene that can be changed without changing this one."""
        return copy.deepcopy(self)

    __copy__ = copy

    def save(self, file: FilePath) -> None:
        """Writes a scene file, with what was `set`. The files that it names are not copied."""
        own_file, options = scene_arguments(self)
        _core.save_scene(own_file, absolute(file), options)

    def __repr__(self) -> str:
        return f"<footfall.Scene {self._label}>"

    def _append(self, heading: str, lines: list[str]) -> None:
        self._parts.append("\n".join(["", heading, *lines, ""]))


def scenario_name(name: object) -> str:
    """Refuses what cannot be the name of a scenario."""
    if not isinstance(name, str):
        raise TypeError(f"the scenario is {name!r}. Give its name.")
    if not name:
        raise InputError("the name of the scenario is empty. Give one, or None.")
    return name


def scene_arguments(
    scene: Scene | FilePath,
    overrides: Mapping[str, object] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    on_warning: Callable[[str], None] = warn,
    *,
    scenario: str | None = None,
) -> tuple[Path, dict[str, Any]]:
    """The file and the options that the engine takes for any work on a scene."""
    scene = scene.copy() if isinstance(scene, Scene) else Scene.load(scene)
    if not isinstance(overrides, Mapping | None):
        raise TypeError(f'overrides is {overrides!r}. Give a dict, like {{"simulation.dt": 0.05}}.')
    for key, value in (overrides or {}).items():
        scene.set(key, value)
    return scene._file, {
        "text": scene.text.encode().decode(),  # which tells of a character that UTF-8 lacks
        "overrides": scene._overrides,
        "scenario": "" if scenario is None else scenario_name(scenario),
        "seed": None if seed is None else whole("seed", seed, 0, 2**64 - 1),
        "threads": whole_or_none("threads", threads, 1),
        "on_warning": on_warning,
    }
