"""Handles, structs, arrays and callbacks, between Python and C."""
from __future__ import annotations

import ctypes
import keyword
import operator
import threading
from typing import Any, Callable, ClassVar, TypeVar

import numpy as np

from ._library import INTERFACE, LIBRARY

SCALARS: dict[str, Any] = {
    "char": ctypes.c_char, "uint8_t": ctypes.c_uint8, "uint16_t": ctypes.c_uint16,
    "int32_t": ctypes.c_int32, "uint32_t": ctypes.c_uint32, "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64, "size_t": ctypes.c_size_t, "lw_status": ctypes.c_int32,
    "float": ctypes.c_float, "double": ctypes.c_double, "void": None,
}
CLASSES: dict[str, Any] = {}
LAYOUTS: dict[str, Any] = {}

# What a callback raised, until the call that ran it has returned.
pending = threading.local()

Self = TypeVar("Self", bound="Handle")


class Handle:
    """Destroyed by close(), by `with`, or once nothing refers to it. It keeps what it borrows."""
    c_name: ClassVar[str]

    def __init_subclass__(cls, c_name: str) -> None:
        cls.c_name = c_name
        CLASSES[c_name] = cls

    def __init__(self, address: int, kept: list[Any], is_owned: bool) -> None:
        self.address, self.kept, self.is_owned = address, kept, is_owned

    def close(self) -> None:
        if self.is_owned and self.address:
            getattr(LIBRARY, self.c_name + "_destroy")(ctypes.c_void_p(self.address))
        self.address = 0

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()


def handle_address(type_: str, handle: Any) -> int | None:
    if handle is None:
        return None
    if not isinstance(handle, CLASSES[type_]):
        raise TypeError(f"expected a {CLASSES[type_].__name__}, not {handle!r}")
    if not handle.address or any(isinstance(each, Handle) and not each.address
                                 for each in handle.kept):
        raise ValueError(f"this {type(handle).__name__} is closed, or needs a handle that is")
    return int(handle.address)


def checked(type_: str, value: Any) -> Any:
    """ctypes would wrap an integer that does not fit."""
    if type_ not in ("float", "double") and SCALARS[type_](value).value != operator.index(value):
        raise OverflowError(f"{value} does not fit a {type_}")
    return value


def c_type(variable: dict[str, Any]) -> Any:
    if variable["kind"] != "value":
        return ctypes.c_char_p if variable["kind"] == "text" else ctypes.c_void_p
    result = LAYOUTS.get(variable["type"]) or SCALARS[variable["type"]]
    for side in reversed(variable["shape"]):
        result = result * side
    return result


def c_array(type_: str, values: Any, kept: list[Any]) -> Any:
    """A numpy array of numbers, or a ctypes array of anything else."""
    if isinstance(values, Struct):
        values = [values]
    if type_ in LAYOUTS:
        kept += [item for each in values for item in each.kept()]
        return (LAYOUTS[type_] * len(values))(*(each.raw for each in values))
    if type_ in CLASSES:
        return (ctypes.c_void_p * len(values))(*(handle_address(type_, each) for each in values))
    if type_ == "char":
        return (ctypes.c_char_p * len(values))(*(each.encode() for each in values))
    return np.ascontiguousarray(values, dtype=SCALARS[type_])


def address_of(array: Any) -> int:
    return int(array.ctypes.data) if isinstance(array, np.ndarray) else ctypes.addressof(array)


def from_c(variable: dict[str, Any], value: Any, owners: list[Any]) -> Any:
    type_, kind = variable["type"], variable["kind"]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if kind == "handle" and value:
        return CLASSES[type_](value, owners, False)
    if kind == "pointer" and value and type_ != "char":
        target = LAYOUTS.get(type_) or SCALARS[type_] or ctypes.c_uint8
        return ctypes.cast(value, ctypes.POINTER(target))
    if kind == "value" and type_ in LAYOUTS:
        given = value if variable["shape"] else [value]
        many = [CLASSES[type_].of(each, owners) for each in given]
        return many if variable["shape"] else many[0]
    return np.ctypeslib.as_array(value) if variable.get("shape") else value


def c_callback(type_: str, function: Callable[..., Any]) -> Any:
    """The function gets C's arguments without `user`. None counts as 0, and raising as failing."""
    result, parameters = (INTERFACE["callbacks"][type_][key] for key in ("result", "parameters"))

    def run(*values: Any) -> Any:
        try:
            return function(*(from_c(each, value, []) for each, value in zip(parameters, values)
                              if each["name"] != "user")) or 0
        except BaseException as error:
            pending.error = error
            return int(result["kind"] == "value")

    return ctypes.CFUNCTYPE(c_type(result), *map(c_type, parameters))(run)


class Field:
    def __init__(self, variable: dict[str, Any]) -> None:
        self.variable, self.name = variable, variable["name"]

    def __get__(self, struct: Struct, _: object = None) -> Any:
        if struct is None:
            return self
        if self.name in struct.given:
            return struct.given[self.name][0]
        return from_c(self.variable, getattr(struct.raw, self.name), struct.owners)

    def __set__(self, struct: Struct, value: Any) -> None:
        type_, kind, kept = self.variable["type"], self.variable["kind"], [value]
        if value is None:
            raw = None
        elif kind == "handle":
            raw = handle_address(type_, value)
        elif kind == "callback":
            kept.append(c_callback(type_, value))
            raw = ctypes.cast(kept[-1], ctypes.c_void_p).value
        elif kind == "pointer":
            kept.append(c_array(type_, value, kept))
            raw = address_of(kept[-1])
            if self.variable["counter"]:
                length = getattr(kept[-1], "size", None) or len(kept[-1])
                setattr(struct, self.variable["counter"], length // self.variable["width"])
        elif type_ == "char":
            raw = value.encode()
        elif self.variable["shape"]:
            self.__get__(struct)[...] = value
            return
        else:
            raw = value.raw if type_ in LAYOUTS else checked(type_, value)
        setattr(struct.raw, self.name, raw)
        if kind != "value":
            struct.given[self.name] = kept + [raw]


class Struct:
    """A descriptor starts with its defaults, and any other struct with zeros."""
    c_name: ClassVar[str]
    names: ClassVar[set[str]]
    raw: Any
    owners: list[Any]
    given: dict[str, list[Any]]  # What each pointer was set to, and then what it needs kept.

    def __init_subclass__(cls, c_name: str) -> None:
        fields = INTERFACE["structs"][c_name]
        cls.c_name, cls.names = c_name, set()
        CLASSES[c_name] = cls
        LAYOUTS[c_name] = type(c_name, (ctypes.Structure,),
                               {"_fields_": [(each["name"], c_type(each)) for each in fields]})
        for each in fields:
            name = each["name"] + "_" * keyword.iskeyword(each["name"])
            cls.names.add(name)
            setattr(cls, name, Field(each))

    @classmethod
    def of(cls, raw: Any, owners: list[Any]) -> Any:
        """Texts are copied now, since the library's may not last."""
        struct = cls.__new__(cls)
        vars(struct).update(raw=raw, owners=owners, given={})
        for each in INTERFACE["structs"][cls.c_name]:
            if each["kind"] == "text":
                setattr(struct, each["name"] + "_" * keyword.iskeyword(each["name"]),
                        from_c(each, getattr(raw, each["name"]), owners))
        return struct

    def _start(self, values: dict[str, Any]) -> None:
        vars(self).update(raw=LAYOUTS[self.c_name](), owners=[], given={})
        if self.c_name.endswith("_desc"):
            getattr(LIBRARY, self.c_name + "_init")(ctypes.byref(self.raw),
                                                    ctypes.c_size_t(ctypes.sizeof(self.raw)))
        for name, value in values.items():
            if name != "self" and value is not None:
                setattr(self, name, value)

    def kept(self) -> list[Any]:
        return [item for items in self.given.values() for item in items]

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.names:
            raise AttributeError(f"{type(self).__name__} has no field {name}")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in type(self).__annotations__)
        return f"{type(self).__name__}({', '.join(fields)})"
