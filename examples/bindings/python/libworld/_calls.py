"""Makes a call by the roles of its parameters. generator/roles.py describes them."""
from __future__ import annotations

import ctypes
import math
from functools import lru_cache
from typing import Any

import numpy as np

from ._library import INTERFACE, LIBRARY
from ._types import (CLASSES, LAYOUTS, SCALARS, Handle, address_of, c_array, c_callback, c_type,
                     checked, from_c, handle_address, pending)

INPUTS = ("value", "text", "bytes", "handle", "struct", "callback", "array", "room")
NUMBERS = ("value", "length", "sizeof", "capacity")
GRIDS = {f"{field}_grid": field for field in ("lw_noise", "lw_splat", "lw_formula")}
CACHE_LINE = 64

Role = dict[str, Any]


class WorldError(Exception):
    """`status` is an ERROR_ constant. `line` and `column` count from 1 where a text is at fault."""

    def __init__(self, message: str, status: int = 0, line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.status, self.line, self.column = status, line, column


@lru_cache(maxsize=None)
def native(name: str) -> Any:
    entry, function = INTERFACE["functions"][name], LIBRARY[name]
    function.restype = c_type(entry["result"])
    function.argtypes = [SCALARS[role["type"]] if role["kind"] in NUMBERS else ctypes.c_void_p
                         for role in entry["roles"]]
    return function


def room_for(type_: str, count: int) -> Any:
    if type_ in LAYOUTS:
        return (LAYOUTS[type_] * count)()
    return np.empty(count, np.uint8 if type_ in ("char", "void") else SCALARS[type_])


class Call:
    def __init__(self, name: str, inputs: tuple[Any, ...]) -> None:
        self.name, self.roles = name, INTERFACE["functions"][name]["roles"]
        names = (role["name"] for role in self.roles if role["kind"] in INPUTS)
        self.given = dict(zip(names, inputs))
        self.kept: list[Any] = []
        self.values: dict[str, Any] = {}  # For C: a number, an address, or an array.
        self.counts: dict[str, int] = {}

    def take_array(self, role: Role, value: Any) -> Any:
        array = c_array(role["type"], value, self.kept)
        if not isinstance(array, np.ndarray):
            self.counts[role["name"]] = len(array)
            return array
        if role["kind"] == "room" and array is not value:
            raise TypeError(f"{role['name']} must be a contiguous numpy array of {array.dtype}")
        width = role["width"] or array.shape[-1]
        if array.size % width or role["width"] == 0 and width not in (2, 3):
            raise ValueError(f"{role['name']} has the shape {array.shape}")
        self.counts[role["name"]] = array.size // width
        # Only the library knows if it will read two numbers for each position, or three.
        is_short = role["width"] == 0 and width == 2 or role["of"] == [3] and array.size == 2
        if role["of"] and isinstance(role["of"][0], int) and array.size + is_short != role["of"][0]:
            raise ValueError(f"{role['name']} must have {role['of'][0]} numbers")
        return np.append(array, np.zeros(array.size // 2)) if is_short else array

    def take(self, role: Role, value: Any) -> Any:
        kind, type_ = role["kind"], role["type"]
        if kind == "value":
            return checked(type_, value)
        if value is None:
            return None
        if kind in ("text", "bytes"):
            data = value.encode() if isinstance(value, str) else bytes(value)
            self.counts[role["name"]] = len(data)
            return ctypes.create_string_buffer(data)
        if kind == "handle":
            self.kept.append(value)
            return handle_address(type_, value)
        if kind == "callback":
            self.kept.append(c_callback(type_, value))
            return ctypes.cast(self.kept[-1], ctypes.c_void_p).value
        return self.take_array(role, value)

    def make(self, role: Role) -> Any:
        kind, of = role["kind"], role["of"]
        if kind == "length":
            counts = {self.counts[name] for name in of if name in self.counts}
            if len(counts) > 1:
                raise ValueError(f"{' and '.join(of)} differ in length")
            return max(counts, default=0)
        if kind == "sizeof":
            return ctypes.sizeof(LAYOUTS[of[0]])
        if kind == "fill":
            return room_for(role["type"], math.prod(self.shape(role)))
        if kind == "list" and "capacity" in self.given:
            return room_for(role["type"], self.given["capacity"] * role["width"])
        if kind in ("new", "out", "total", "error"):
            return room_for("size_t" if kind == "new" else role["type"], 1)
        return 0 if kind == "capacity" else None

    def shape(self, role: Role) -> list[int]:
        sides: list[int] = []
        for each in role["of"]:
            sides += (self.given["grid"].count[::-1].tolist() if each == "grid"
                      else [self.values.get(each, each)])
        return sides + [role["width"]] * (role["width"] > 1)

    def invoke(self) -> Any:
        values = (self.values[role["name"]] for role in self.roles)
        arrays = (np.ndarray, ctypes.Array)
        result = native(self.name)(*(address_of(each) if isinstance(each, arrays)
                                     else each for each in values))
        if raised := vars(pending).pop("error", None):
            raise raised
        if INTERFACE["functions"][self.name]["result"]["type"] == "lw_status" and result:
            error = self.values.get("error", [LAYOUTS["lw_error"]()])[0]
            message = error.message.decode(errors="replace") or call("lw_status_name", result)
            raise WorldError(message, result, error.line, error.column)
        return result

    def output(self, role: Role) -> Any:
        kind, type_, room = role["kind"], role["type"], self.values[role["name"]]
        if kind == "new":
            return CLASSES[type_](int(room[0]), self.kept, self.name != "lw_planet_add_region")
        if kind == "list":
            room = room[:int(self.values["count"][0]) * role["width"]]
        if type_ in LAYOUTS:
            records = [CLASSES[type_].of(each, self.kept) for each in room]
            return records[0] if kind == "out" else records
        if type_ in ("char", "void"):
            return room.tobytes() if type_ == "void" else room[:-1].tobytes().decode()
        shape = self.shape(role) if kind == "fill" else [-1] + [role["width"]] * (role["width"] > 1)
        return room.item() if kind == "out" else room.reshape(shape)

    def keep_what_is_borrowed(self) -> None:
        if self.name.endswith(("_bind", "_set_roads")):
            self.kept[0].kept += self.kept[1:]
        if self.name == "lw_realm_create" and self.given["desc"]:
            for taken in (self.given["desc"].planet, self.given["desc"].settlement):
                if taken:
                    taken.is_owned = False
        for role in self.roles:
            if role["kind"] == "room" and role["type"] in LAYOUTS:
                for struct, raw in zip(self.given[role["name"]], self.values[role["name"]]):
                    ctypes.pointer(struct.raw)[0] = raw

    def run(self) -> Any:
        for role in self.roles:
            if role["kind"] in INPUTS:
                self.values[role["name"]] = self.take(role, self.given[role["name"]])
        for role in self.roles:
            if role["kind"] not in INPUTS:
                self.values[role["name"]] = self.make(role)
        result = self.invoke()
        for role in self.roles:
            if role["kind"] == "list" and "capacity" not in self.given:
                self.values["capacity"] = count = int(self.values["count"][0])
                self.values[role["name"]] = room_for(role["type"], count * role["width"])
                self.invoke()
        self.keep_what_is_borrowed()
        outputs = [self.output(role) for role in self.roles
                   if role["kind"] in ("new", "out", "fill", "list")]
        returned = INTERFACE["functions"][self.name]["result"]
        if returned["type"] not in ("void", "lw_status"):
            outputs.insert(0, from_c(returned, result, self.kept))
        return tuple(outputs) if len(outputs) > 1 else outputs[0] if outputs else None


def sample_grid(name: str, field: Any, grid: Any) -> Any:
    """A grid is quick enough for a Call's own time to show. None if it needs one after all, to say
    what is wrong."""
    if not isinstance(grid, CLASSES["lw_noise_grid_desc"]):
        return None
    x, y, z = grid.raw.count
    # Whole cache lines are the fastest to write.
    room = np.empty(4 * x * y * z + CACHE_LINE, np.uint8)
    start = ctypes.addressof(ctypes.c_char.from_buffer(room.data))
    skip = -start % CACHE_LINE
    failed = native(name)(handle_address(GRIDS[name], field), ctypes.addressof(grid.raw),
                          start + skip, None)
    return None if failed else np.ndarray((z, y, x), np.float32, room.data, skip)


def call(name: str, *inputs: Any) -> Any:
    if name in GRIDS and (values := sample_grid(name, *inputs)) is not None:
        return values
    if name.endswith("_destroy"):
        return inputs[0].close() if isinstance(inputs[0], Handle) else None
    return Call(name, inputs).run()
