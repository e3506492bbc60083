"""C#: blittable structs, the exports as they are in `Native`, and calls that throw in `Lw`."""
from __future__ import annotations

from html import escape

from .headers import Function, Interface, Struct, Variable
from .roles import Role, roles_of, wrapped

TYPES = {"char": "byte", "uint8_t": "byte", "uint16_t": "ushort", "int32_t": "int",
         "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong", "size_t": "UIntPtr",
         "lw_status": "int"}
KEYWORDS = ("out", "base", "event", "fixed", "default", "string", "object", "params", "in", "ref")

HEAD = """\
// Generated from libworld's headers, whose comments these are.
using System;
using System.Runtime.InteropServices;

namespace LibWorld {
"""


def pascal(name: str) -> str:
    return name.lower().removeprefix("lw_").title().replace("_", "")


def safe(name: str) -> str:
    return "@" + name if name in KEYWORDS else name


def summary(doc: str) -> str:
    return f"/// <summary>{escape(' '.join(doc.split()), False)}</summary>\n" if doc else ""


def plain(type_: str) -> str:
    return TYPES.get(type_) or (pascal(type_) if type_.startswith("lw_") else type_)


def raw(variable: Variable, api: Interface) -> str:
    return plain(variable.type) + "*" * (variable.pointers - (variable.type in api.handles))


def constant(name: str, value: int | float) -> str:
    type_ = ("double" if isinstance(value, float) else "int" if value < 2 ** 31
             else "uint" if value < 2 ** 32 else "long")
    return f"public const {type_} {name[3:]} = {value!r};\n"


def member_text(member: Variable, struct: Struct, api: Interface) -> str:
    name, type_ = member.name, raw(member, api)
    shown = pascal(name) + ("Value" if pascal(name) == pascal(struct.name) else "")
    if member.is_text:
        return (f"byte* _{name};\n{summary(member.doc)}public string {shown} {{ get {{ return "
                f"Utf8.Read(_{name}); }} set {{ _{name} = Utf8.Keep(value); }} }}\n")
    if member.type == "char" and member.shape:
        return (f"fixed byte _{name}[{member.length}];\n{summary(member.doc)}"
                f"public string {shown} {{ get {{ fixed (byte* at = _{name}) "
                f"return Utf8.Read(at, {member.length}); }} set {{ fixed (byte* at = _{name}) "
                f"Utf8.Write(value, at, {member.length}); }} }}\n")
    if member.type in api.callbacks:
        declared = f"IntPtr {shown}"
    elif member.type == "double" and member.shape == (3,):
        declared = f"Vector {shown}"
    elif member.type in api.structs and member.shape:
        names = [shown] + [f"{shown}{i}" for i in range(1, member.length)]
        declared = f"{type_} " + ", ".join(names)
    else:
        declared = f"fixed {type_} {shown}[{member.length}]" if member.shape else f"{type_} {shown}"
    return f"{summary(member.doc)}public {declared};\n"


def struct_text(struct: Struct, api: Interface) -> str:
    name = pascal(struct.name)
    text = (f"{summary(struct.doc)}[StructLayout(LayoutKind.Sequential)]\n"
            f"public unsafe struct {name} {{\n")
    text += "".join(member_text(member, struct, api) for member in struct.fields)
    if struct.is_descriptor:
        text += (f"public static {name} Default {{ get {{ {name} desc; "
                 f"Native.{struct.name}_init(&desc, (UIntPtr)sizeof({name})); return desc; }} }}\n")
    return text + "}\n"


def raw_signature(function: Function, name: str, api: Interface) -> str:
    parameters = ", ".join(f"{raw(each, api)} {safe(each.name)}" for each in function.parameters)
    return f"{raw(function.result, api)} {name}({parameters});\n"


class Wrapper:
    """The parts of one method of `Lw`, gathered from its parameters' roles."""

    def __init__(self, function: Function, api: Interface) -> None:
        self.function, self.api = function, api
        self.roles = roles_of(function, api)
        self.parameters: list[str] = []
        self.before: list[str] = []
        self.pins: list[str] = []
        self.results: list[tuple[str, str, str]] = []  # A type, a name and a value.
        self.arguments = [self.take(role, each)
                          for role, each in zip(self.roles, function.parameters)]

    def element(self, role: Role) -> str:
        if role.type == "double" and (role.width == 3 or role.of == [3]):
            return "Vector"
        return {"void": "byte"}.get(role.type) or plain(role.type)

    def width(self, role: Role) -> int:
        return 1 if self.element(role) == "Vector" else role.width

    def pin(self, role: Role, array: str, variable: Variable) -> str:
        self.pins.append(f"fixed ({self.element(role)}* {role.name}_at = {array})")
        return f"({raw(variable, self.api)}){role.name}_at"

    def length(self, role: Role) -> str:
        arrays = [each for each in self.roles if each.name in role.of]
        if arrays[0].kind == "bytes":
            return f"Arrays.Count({arrays[0].name}_bytes)"
        if arrays[0].width == 0:
            self.parameters.append("int dimensions")
        counts = [f"Arrays.Count({safe(each.name)}, {self.width(each) or 'dimensions'})"
                  for each in arrays]
        return f"Arrays.Agree({', '.join(counts)})"

    def take_input(self, role: Role, variable: Variable) -> str:
        name, element = safe(role.name), self.element(role)
        if role.kind == "text" or role.kind == "bytes" and role.type == "char":
            self.parameters.append(f"string {name}")
            terminated = "true" if role.kind == "text" else "false"
            self.before.append(f"byte[] {role.name}_bytes = Utf8.Encode({name}, {terminated});")
            return self.pin(role, f"{role.name}_bytes", variable)
        if role.kind == "struct" or role.of == [3]:
            self.parameters.append(f"{element}? {name}")
            self.before.append(f"{element} {role.name}_own = {name}.GetValueOrDefault();")
            return f"({raw(variable, self.api)})({name}.HasValue ? &{role.name}_own : null)"
        if role.type == "char":
            self.parameters.append(f"string[] {name}")
            self.pins.append(f"fixed (IntPtr* {role.name}_at = Utf8.KeepAll({name}))")
            return f"(byte**){role.name}_at"
        self.parameters.append(f"{element}[] {name}")
        if role.kind == "bytes":
            self.before.append(f"byte[] {role.name}_bytes = {name};")
        return self.pin(role, name, variable)

    def take_output(self, role: Role, variable: Variable) -> str:
        own, element = role.name + "_own", self.element(role)
        if role.kind in ("new", "out"):
            self.before.append(f"{element} {own};")
            self.results.append((element, role.name, own))
            return "&" + own
        factors = [{"grid": "Arrays.Samples(grid)"}.get(str(each), f"(long){each}")
                   for each in role.of or ["capacity"]]
        self.before.append(f"\0{element}[] {own} = new {element}[checked("
                           f"{' * '.join(factors)} * {self.width(role)})];")
        value = own if role.kind == "fill" else f"Arrays.First({own}, count, {self.width(role)})"
        is_text = role.type == "char"
        self.results.append(("string" if is_text else element + "[]", role.name,
                             f"Utf8.Decode({own})" if is_text else value))
        return self.pin(role, own, variable)

    def take(self, role: Role, variable: Variable) -> str:
        name, type_ = safe(role.name), plain(role.type)
        if role.kind in ("value", "handle", "callback"):
            self.parameters.append(f"{'long' if type_ == 'UIntPtr' else type_} {name}")
            return f"({type_}){name}"
        if role.kind == "length":
            self.before.append(f"long {name} = {self.length(role)};")
            return f"({type_}){name}"
        if role.kind in ("new", "out", "fill", "list"):
            return self.take_output(role, variable)
        made = {"sizeof": f"(UIntPtr)sizeof({plain(str(role.of[0])) if role.of else ''})",
                "null": "null", "error": "&error", "capacity": "(UIntPtr)capacity",
                "total": "&count"}
        return made.get(role.kind) or self.take_input(role, variable)

    def call(self, arguments: list[str], pins: list[str]) -> str:
        call = f"Native.{self.function.name}({', '.join(arguments)})"
        result = self.function.result
        if result.type == "lw_status":
            call = f"WorldException.Check({call}, &error)"
        elif result.type != "void":
            call = f"result = Utf8.Read({call})" if result.is_text else f"result = {call}"
        return " ".join(pins + [call + ";"])

    def text(self) -> str:
        result, kinds = self.function.result, [role.kind for role in self.roles]
        lines = ["Error error; error.Status = 0;"] if result.type == "lw_status" else []
        if result.type not in ("void", "lw_status"):
            returned = "string" if result.is_text else raw(result, self.api)
            self.results.insert(0, (returned, "", "result"))
            lines.append(f"{self.results[0][0]} result;")
        lines += ["UIntPtr count;"] if "total" in kinds else []
        lines += [line for line in self.before if line[0] != "\0"]
        if "capacity" in kinds:
            listed = self.roles[kinds.index("list")].name
            counting = [{"list": "null", "capacity": "UIntPtr.Zero"}.get(kind, argument)
                        for kind, argument in zip(kinds, self.arguments)]
            pins = [pin for pin in self.pins if f" {listed}_at" not in pin]
            lines.append(self.call(counting, pins))
            lines.append("long capacity = (long)count;")
        lines += [line[1:] for line in self.before if line[0] == "\0"]
        lines.append(self.call(self.arguments, self.pins))
        lines += [f"{safe(name)} = {value};" for _, name, value in self.results[1:]]
        lines += [f"return {value};" for _, _, value in self.results[:1]]
        parameters = self.parameters + [f"out {type_} {safe(name)}"
                                        for type_, name, _ in self.results[1:]]
        returned = self.results[0][0] if self.results else "void"
        body = "".join(f"    {line}\n" for line in lines)
        return (f"{summary(self.function.doc)}public static {returned} "
                f"{pascal(self.function.name)}({', '.join(parameters)}) {{\n{body}}}\n")


def module(api: Interface) -> str:
    text = HEAD + "".join(f"public struct {pascal(name)} {{ public IntPtr Pointer; }}\n"
                          for name in api.handles)
    text += "".join(f"{summary(each.doc)}[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n"
                    f"public unsafe delegate {raw_signature(each, pascal(name), api)}"
                    for name, each in api.callbacks.items())
    text += "".join(struct_text(struct, api) for struct in api.structs.values())
    text += "public static unsafe partial class Native {\n"
    text += "".join("[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n"
                    f"public static extern {raw_signature(each, name, api)}"
                    for name, each in api.functions.items())
    text += "}\npublic static unsafe class Lw {\n"
    text += "".join(constant(name, value) for name, value in api.constants.items())
    return text + "".join(Wrapper(each, api).text() for each in wrapped(api)) + "}\n}\n"
