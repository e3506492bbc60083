"""Reads the public headers, which keep to a small part of C. Anything else in them is an error."""
from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

# Bytes in each, or 0 where that is a pointer's size.
SCALARS = {
    "char": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4, "uint32_t": 4, "lw_status": 4,
    "float": 4, "int64_t": 8, "uint64_t": 8, "double": 8, "size_t": 0,
}


@dataclass
class Variable:
    """A field, a parameter or a result."""
    name: str
    type: str
    pointers: int = 0
    const: bool = False
    shape: tuple[int, ...] = ()
    doc: str = ""

    @property
    def length(self) -> int:
        total = 1
        for side in self.shape:
            total *= side
        return total

    @property
    def is_text(self) -> bool:
        return self.type == "char" and self.pointers == 1 and self.const


@dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]
    doc: str


@dataclass
class Struct:
    name: str
    fields: list[Variable]
    doc: str

    @property
    def is_descriptor(self) -> bool:
        return self.name.endswith("_desc")

    @property
    def is_final(self) -> bool:
        return "record is final" in " ".join(self.doc.split())


@dataclass
class Interface:
    constants: dict[str, int | float] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def size_of(self, variable: Variable, pointer: int) -> int:
        """Of one element, where a pointer has so many bytes. No struct has padding."""
        if variable.pointers or variable.type in self.callbacks:
            return pointer
        if variable.type in self.structs:
            return self.offsets(variable.type, pointer)[-1]
        return SCALARS[variable.type] or pointer

    def offsets(self, struct: str, pointer: int) -> list[int]:
        """Of each field, and then of the end."""
        offsets = [0]
        for member in self.structs[struct].fields:
            offsets.append(offsets[-1] + self.size_of(member, pointer) * member.length)
        return offsets


COMMENT = re.compile(r"/\*.*?\*/", re.S)
TOKEN = re.compile(r"\s*(?:(/\*.*?\*/)|(#(?:/\*.*?\*/|[^\n\\]|\\\n)*)|"
                   r"((?:/\*.*?\*/|\{(?:/\*.*?\*/|[^}])*\}|[^;{])*;))", re.S)
MEMBER = re.compile(r"\s*((?:/\*.*?\*/\s*)*)([^;/]+);[ \t]*(/\*\*<.*?\*/)?", re.S)
DECLARATOR = re.compile(r"([*\s]*(?:const\b[*\s]*)?)(\w*)((?:\[[^]]+\])*)")


def plain(comment: str) -> str:
    lines = re.sub(r"/\*+<?|\*/", "", comment).split("\n")
    return "\n".join(re.sub(r"^\s*(\* ?)?", "", line).rstrip() for line in lines).strip()


def number(text: str, known: dict[str, int | float]) -> int | float:
    text = text.strip("() ")
    if " + " in text:
        return sum(number(part, known) for part in text.split(" + "))
    if text in known:
        return known[text]
    return int(text.rstrip("u"), 0) if re.fullmatch(r"-?\d+u?|0x\w+", text) else float(text)


def variables(text: str, api: Interface) -> list[Variable]:
    """Those of a declaration such as "const char *name, *other"."""
    head = re.fullmatch(r"(const )?(?:struct )?(\w+)(.*)", " ".join(text.split()))
    if not head:
        raise ValueError(f"cannot read the declaration {text!r}")
    found = []
    for part in head[3].split(","):
        match = DECLARATOR.fullmatch(part)
        if not match:
            raise ValueError(f"cannot read the declaration {text!r}")
        sides = re.findall(r"\[([^]]+)\]", match[3])
        shape = tuple(int(number(side, api.constants)) for side in sides)
        found.append(Variable(match[2], head[2], match[1].count("*"),
                              bool(head[1]) or "const" in match[1], shape))
    return found


def function(result: str, name: str, parameters: str, doc: str, api: Interface) -> Function:
    listed = [variables(each, api)[0] for each in parameters.split(",") if each != "void"]
    return Function(name, variables(result, api)[0], listed, doc)


def struct(name: str, body: str, doc: str, api: Interface) -> Struct:
    fields = []
    for before, declaration, after in MEMBER.findall(body):
        for member in variables(declaration, api):
            member.doc = plain(after or before)
            fields.append(member)
    return Struct(name, fields, doc)


def declare(text: str, doc: str, api: Interface) -> None:
    bare = " ".join(COMMENT.sub(" ", text).split())
    if match := re.fullmatch(r"LW_API (.*?)(lw_\w+)\((.*)\);", bare):
        api.functions[match[2]] = function(match[1], match[2], match[3], doc, api)
    elif match := re.fullmatch(r"typedef (.*?)\(\*(\w+)\)\((.*)\);", bare):
        api.callbacks[match[2]] = function(match[1], match[2], match[3], doc, api)
    elif match := re.fullmatch(r"typedef struct (\w+) \1;", bare):
        api.handles.append(match[1])
    elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1;", text, re.S):
        api.structs[match[1]] = struct(match[1], match[2], doc, api)
    elif bare.startswith("enum {"):
        for constant, number in re.findall(r"(\w+) = (\d+)", bare):
            api.constants[constant] = int(number)
    elif bare != "typedef int32_t lw_status;":
        raise ValueError(f"cannot read {bare!r}")


def read_header(path: Path, seen: set[str], api: Interface) -> None:
    if path.name in seen:
        return
    seen.add(path.name)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", path.read_text("utf-8"), flags=re.S).rstrip()
    doc, at = "", 0
    while at < len(text):
        token = TOKEN.match(text, at)
        if not token:
            raise ValueError(f"{path.name}: cannot read {text[at:at + 60]!r}")
        comment, directive, declaration = token.groups()
        if directive:
            bare = " ".join(COMMENT.sub(" ", directive).replace("\\", " ").split())
            if match := re.fullmatch(r'#include "(.*)"', bare):
                read_header(path.with_name(match[1]), seen, api)
            elif match := re.fullmatch(r"#define (LW_(?!API)\w+) (.+)", bare):
                api.constants[match[1]] = number(match[2], api.constants)
        elif declaration:
            declare(declaration, doc, api)
        doc = plain(comment) if comment and comment.startswith("/**") else ""
        at = token.end()


def read(folder: Path) -> Interface:
    """All that world.h in that folder declares, each thing after those that it needs."""
    api = Interface()
    read_header(folder / "world.h", set(), api)
    return api
