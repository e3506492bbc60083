"""Works out what each parameter is for, from the rules that the headers keep.

A language with arrays that know their length needs only a call's inputs from its caller. It makes
the rest, and gives back the outputs in order.

    Inputs    value, text, bytes, handle, struct, callback, array; room, which the call writes to
    Made      length (of an input), sizeof, null, error, capacity, total
    Outputs   new (a handle), out (one value), fill (an array), list (counted by a first call)
"""
from __future__ import annotations

from dataclasses import dataclass, field

from .headers import Function, Interface, Struct, Variable

INPUTS = ("value", "text", "bytes", "handle", "struct", "callback", "array", "room")
OUTPUTS = ("new", "out", "fill", "list")

# Numbers for each thing, where that is not 1.
WIDTHS = {"positions": 3, "normals": 3, "directions": 3, "colours": 3, "corners": 3, "lat_lon": 2,
          "axial": 2, "rotations": 12, "lw_region_to_parent.out": 3,
          "lw_region_from_parent.out": 3, "lw_surface_list_triangles.cells": 3}
POINTS = ("position", "velocity", "wind", "toward", "sole", "least", "most", "centre")

# Outputs whose length is the product of these numbers and parameters. "grid" is a grid's samples.
LENGTHS: dict[str, list[str | int]] = {
    "lw_roads_time_table.times": ["from_count", "to_count"],
    "lw_noise_grid.out": ["grid"], "lw_splat_grid.out": ["grid"], "lw_formula_grid.out": ["grid"],
    "lw_tiling_heights.altitudes": [129 * 129], "lw_tiling_heights.positions": [129 * 129],
    "lw_sky_weather_cloud_map.map": ["side", "side"], "lw_planet_suggest_region.centre": [3],
}

# These take all their arrays and counts from the caller, as in C.
AS_IN_C = ("lw_roads_routes", "lw_roads_poses", "lw_noise_gradients", "lw_planet_drain",
           "lw_surface_list_neighbours", "lw_surface_list_values", "lw_surface_set_layer",
           "lw_flora_list_colliders", "lw_ai_get_inputs", "lw_automaton_set_layer")


@dataclass
class Role:
    name: str
    type: str
    kind: str
    width: int = 1  # 0 for a field's positions, which have two numbers or three.
    of: list[str | int] = field(default_factory=list)


def counter_of(parameters: list[Variable], at: int) -> Variable | None:
    """The parameter that says how many there are in an array."""
    counts = [each for each in parameters if each.name.endswith("count") and not each.pointers]
    own = [each for each in counts if each.name == parameters[at].name + "_count"]
    later = [each for each in counts if parameters.index(each) > at]
    return next(iter(own + later + counts), None)


def input_role(function: Function, at: int, api: Interface) -> Role:
    parameters = function.parameters
    this, after = parameters[at], parameters[at + 1:at + 2]
    role = Role(this.name, this.type, "array", WIDTHS.get(this.name, 1))
    counter = counter_of(parameters, at)
    is_single = this.name in ("desc", "view", "query", "box", "chunk", "climate") or not counter
    if this.type in ("char", "void") and this.pointers == 1:
        role.kind = "bytes" if after and after[0].name == "size" else "text"
    elif this.name in POINTS:
        role.of = [3]
    elif this.type in api.structs and is_single:
        role.kind = "struct"
    elif counter:
        role.of = [counter.name]
    if function.name in ("lw_noise_points", "lw_splat_points", "lw_formula_points"):
        role.width = 0
    return role


def output_role(function: Function, at: int, api: Interface) -> Role:
    this, key = function.parameters[at], f"{function.name}.{function.parameters[at].name}"
    after = [each.name for each in function.parameters[at + 1:at + 3]]
    counter = counter_of(function.parameters, at)
    width = WIDTHS.get(key, WIDTHS.get(this.name, 1))
    if this.name == "cursor":
        return Role(this.name, this.type, "room", of=[1])
    if this.name == "characters":
        return Role(this.name, this.type, "room", of=["count"])
    if this.name == "count":
        has_list = any(each.name == "capacity" for each in function.parameters)
        return Role(this.name, this.type, "total" if has_list else "out")
    if "capacity" in after:
        return Role(this.name, this.type, "list", width)
    if key in LENGTHS:
        return Role(this.name, this.type, "fill", width, LENGTHS[key])
    if counter and this.name not in ("report", "pose", "prediction"):
        return Role(this.name, this.type, "fill", width, [counter.name])
    return Role(this.name, this.type, "out")


def role_of(function: Function, at: int, api: Interface, earlier: list[Role]) -> Role:
    this = function.parameters[at]
    role = Role(this.name, this.type, "value")
    if this.type == "lw_error":
        role.kind = "error"
    elif this.name == "user":
        role.kind = "null"
    elif this.type in api.callbacks:
        role.kind = "callback"
    elif this.type in api.handles and this.name != "structures":
        role.kind = "new" if this.pointers == 2 else "handle"
    elif function.name in AS_IN_C and this.pointers and not this.is_text:
        role.kind = "out" if this.name == "count" else "array" if this.const else "room"
    elif this.pointers:
        role = (input_role if this.const else output_role)(function, at, api)
    elif this.name in ("size", "report_size"):
        role.kind = "length" if earlier[-1].kind == "bytes" else "sizeof"
        role.of = [earlier[-1].name if role.kind == "length" else earlier[-1].type]
    elif this.name == "capacity" and earlier and function.name not in AS_IN_C:
        # A call that takes things away cannot be made twice, so its caller says how many.
        is_repeatable = function.parameters[0].const or function.name == "lw_realm_ask"
        role.kind = "capacity" if is_repeatable else "value"
    return role


def roles_of(function: Function, api: Interface) -> list[Role]:
    roles: list[Role] = []
    for at in range(len(function.parameters)):
        roles.append(role_of(function, at, api, roles))
    for role in roles:
        counted = [each.name for each in roles
                   if each.kind in ("array", "room") and each.of == [role.name]]
        if role.kind == "value" and counted:
            role.kind, role.of = "length", [*counted]
    return roles


def wrapped(api: Interface) -> list[Function]:
    """A descriptor's constructor calls its `_init`."""
    return [each for each in api.functions.values() if not each.name.endswith("_desc_init")]


def table(api: Interface) -> dict[str, object]:
    """All that the runtime of a language without a compiler needs."""
    def kind(variable: Variable) -> str:
        if variable.is_text:
            return "text"
        if variable.pointers == 1 and variable.type in api.handles:
            return "handle"
        return "pointer" if variable.pointers else (
            "callback" if variable.type in api.callbacks else "value")

    def describe(variable: Variable) -> dict[str, object]:
        return {"name": variable.name, "type": variable.type, "kind": kind(variable),
                "shape": list(variable.shape)}

    def member(variable: Variable, struct: Struct) -> dict[str, object]:
        """An array has the field that counts it, and the numbers in each thing that is counted."""
        stems = (variable.name, variable.name[:-1], variable.name[:-2])
        counters = [each.name for each in struct.fields if kind(variable) == "pointer"
                    and not each.shape and each.name in [stem + "_count" for stem in stems]]
        width = 1 if variable.type != "double" else 2 if struct.name.startswith("lw_ai") else 3
        return {**describe(variable), "counter": "".join(counters), "width": width}

    return {
        "structs": {name: [member(each, struct) for each in struct.fields]
                    for name, struct in api.structs.items()},
        "callbacks": {name: {"result": describe(each.result),
                             "parameters": [describe(one) for one in each.parameters]}
                      for name, each in api.callbacks.items()},
        "functions": {each.name: {"result": describe(each.result),
                                  "roles": [vars(role) for role in roles_of(each, api)]}
                      for each in wrapped(api)},
    }
