"""The generated part of the LuaJIT module: C for its FFI, the constants, and the calls' roles."""
from __future__ import annotations

import json

from .headers import Function, Interface, Variable
from .roles import table


def declaration(variable: Variable) -> str:
    stars = "*const *" if variable.const and variable.pointers == 2 else "*" * variable.pointers
    is_const = variable.const and (variable.pointers == 1 or variable.type == "char")
    const = "const " if is_const else ""
    sides = "".join(f"[{side}]" for side in variable.shape)
    return f"{const}{variable.type} {stars}{variable.name}{sides}"


def signature(function: Function, name: str) -> str:
    parameters = ", ".join(map(declaration, function.parameters)) or "void"
    return f"{declaration(function.result)}{name}({parameters});"


def c_text(api: Interface) -> str:
    lines = ["typedef int32_t lw_status;"]
    lines += [f"typedef struct {name} {name};" for name in [*api.handles, *api.structs]]
    lines += ["typedef " + signature(each, f"(*{name})") for name, each in api.callbacks.items()]
    lines += [f"struct {name} {{ {' '.join(declaration(each) + ';' for each in struct.fields)} }};"
              for name, struct in api.structs.items()]
    return "\n".join(lines + [signature(each, name) for name, each in api.functions.items()])


def literal(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f'["{key}"] = {literal(each)}' for key, each in value.items())
        return "{" + ", ".join(pairs) + "}\n"
    if isinstance(value, list):
        return "{" + ", ".join(map(literal, value)) + "}"
    return f"{value}LL" if isinstance(value, int) and value > 2 ** 53 else json.dumps(value)


def module(api: Interface) -> str:
    everything: dict[str, object] = {"constants": api.constants, "handles": api.handles}
    everything.update(table(api))
    return ("-- Generated from libworld's headers.\n"
            f'require("ffi").cdef[==[\n{c_text(api)}\n]==]\n'
            f"return {literal(everything)}")
