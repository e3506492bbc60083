"""The generated part of the Python package: typed names over its runtime."""
from __future__ import annotations

import keyword
import textwrap

from .headers import Function, Interface, Struct, Variable
from .roles import INPUTS, OUTPUTS, Role, roles_of, wrapped

DTYPES = {"float": "float32", "double": "float64", "size_t": "uintp", "void": "uint8"}

HEAD = '''\
"""Generated from libworld's headers, whose comments these are."""
from __future__ import annotations

from typing import Any, Callable, Optional, Sequence, Union, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._calls import call
from ._types import Handle, Struct
'''


def camel(name: str) -> str:
    return name[3:].title().replace("_", "")


def safe(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def docstring(text: str) -> str:
    escaped = text.replace("\\", "\\\\")
    return textwrap.indent(f'"""{escaped}\n"""\n', "    ") if text else ""


def one(type_: str, api: Interface) -> str:
    if type_ in api.structs or type_ in api.handles:
        return camel(type_)
    return {"float": "float", "double": "float", "char": "str"}.get(type_, "int")


def many(type_: str, api: Interface) -> str:
    if type_ in api.structs:
        return f"list[{camel(type_)}]"
    return f"NDArray[np.{DTYPES.get(type_, type_[:-2])}]"


def role_hint(role: Role, api: Interface) -> str:
    is_object = role.type in api.structs or role.type in api.handles or role.type == "char"
    if role.kind in ("fill", "list"):
        return {"char": "str", "void": "bytes"}.get(role.type) or many(role.type, api)
    if role.kind in ("array", "room"):
        return f"Optional[Sequence[{one(role.type, api)}]]" if is_object else "Optional[ArrayLike]"
    if role.kind in ("text", "handle", "struct"):
        return f"Optional[{one(role.type, api)}]"
    return {"bytes": "Union[str, bytes, None]",
            "callback": "Optional[Callable[..., Any]]"}.get(role.kind) or one(role.type, api)


def field_hint(member: Variable, api: Interface) -> str:
    if member.type == "char" and member.pointers < 2 or (
            member.type in api.handles and member.pointers):
        return one(member.type, api)
    is_plain = not (member.pointers or member.shape or member.type in api.callbacks)
    return one(member.type, api) if is_plain else "Any"


def struct_text(struct: Struct, api: Interface) -> str:
    members = [each for each in struct.fields if not each.name.startswith("reserved")]
    text = f"\n\nclass {camel(struct.name)}(Struct, c_name=\"{struct.name}\"):\n"
    text += docstring(struct.doc)
    for each in members:
        text += f"    {safe(each.name)}: {field_hint(each, api)}\n" + docstring(each.doc)
    options = "".join(f"            {safe(each.name)}: Optional[{field_hint(each, api)}] = None,\n"
                      for each in members)
    return (f"{text}\n    def __init__(\n            self, *,\n{options}    ) -> None:\n"
            "        self._start(locals())\n")


def function_text(function: Function, api: Interface) -> str:
    roles = roles_of(function, api)
    inputs = [role for role in roles if role.kind in INPUTS]
    results = [role_hint(role, api) for role in roles if role.kind in OUTPUTS]
    result = function.result
    if result.type not in ("void", "lw_status"):
        is_known = result.is_text or result.type in api.handles
        results.insert(0, one(result.type, api) if not result.pointers
                       else f"Optional[{one(result.type, api)}]" if is_known else "Any")
    hint = f"tuple[{', '.join(results)}]" if len(results) > 1 else next(iter(results), "None")
    listed: list[str] = []
    is_optional = True  # Callbacks and descriptors at the end may be left out.
    for role in reversed(inputs):
        is_optional &= role.kind == "callback" or role.name in ("desc", "query")
        default = " = None" if is_optional else ""
        listed.insert(0, f"\n        {safe(role.name)}: {role_hint(role, api)}{default},")
    given = ", ".join([f'"{function.name}"'] + [safe(role.name) for role in inputs])
    body = textwrap.fill(f"call({given})", 100, initial_indent=" " * 8, subsequent_indent=" " * 13)
    body = f'    return cast(\n        "{hint}",\n{body})' if hint != "None" else (
        textwrap.indent(textwrap.dedent(body), "    "))
    return (f"\n\ndef {function.name[3:]}({''.join(listed)}\n) -> {hint}:\n"
            f"{docstring(function.doc)}{body}\n")


def module(api: Interface) -> str:
    text = HEAD + "\n"
    text += "".join(f"{name[3:]} = {value!r}\n" for name, value in api.constants.items())
    text += "".join(f'\n\nclass {camel(name)}(Handle, c_name="{name}"):\n    pass\n'
                    for name in api.handles)
    text += "".join(struct_text(struct, api) for struct in api.structs.values())
    return text + "".join(function_text(function, api) for function in wrapped(api))
