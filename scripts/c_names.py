"""Finds and renames the names that a C file keeps to itself. It knows this project's style of C."""
from __future__ import annotations

import re
from functools import lru_cache

TOKEN = re.compile(
    r"""/\*.*?\*/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.?\d[\w.]*|\w+|->|\s+|.""", re.S)
DIRECTIVE = re.compile(r"^(?:#|LWI_DEFINE_)(?:[^\n\\]|\\.)*", re.M | re.S)
ATTRIBUTE = re.compile(
    r"(?:__attribute__|_Alignas|LWI_PRINTF) ?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")
OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")


def is_code(token: str) -> bool:
    return not token.isspace() and not token.startswith("/*")


def declarations(text: str) -> list[list[tuple[str, int]]]:
    """Those at file scope, as tokens with their depths in brackets, without functions' bodies."""
    text = "".join(token if not token.startswith("/*") else " " for token in TOKEN.findall(text))
    found: list[list[tuple[str, int]]] = [[]]
    depth, in_body = 0, False
    for token in filter(is_code, TOKEN.findall(ATTRIBUTE.sub("", DIRECTIVE.sub("", text)))):
        depth -= token in CLOSERS
        in_body |= token == "{" and depth == 0 and found[-1][-1][0] == ")"
        if not in_body:
            found[-1].append((token, depth))
        if depth == 0 and (token == ";" or in_body and token == "}"):
            found.append([])
            in_body = False
        depth += token in OPENERS
    return found[:-1]


def names_in(declaration: list[tuple[str, int]]) -> set[str]:
    words = [token for token, _ in declaration]
    is_own = words[0] in ("static", "typedef", "LWI_INLINE")
    names, in_value, enum_depth = set(), False, -1
    for i, (token, depth) in enumerate(declaration[1:-1], 1):
        before, after = words[i - 1], words[i + 1]
        if token == "{" and "enum" in words[max(i - 2, 0):i]:
            enum_depth = depth + 1
        elif token == "}":
            enum_depth = -1
        elif depth == 0 and token in "=,":
            in_value = token == "="
        elif token.isidentifier() and not in_value and token not in ("struct", "union", "enum"):
            is_tag = before in ("struct", "union", "enum") and after == "{"
            is_constant = depth == enum_depth and before in "{,"
            is_pointer = depth == 1 and words[i - 2:i] == ["(", "*"] and after in ")["
            is_plain = depth == 0 and after in ("(", "[", "=", ",", ";") and (
                words[i + 1:i + 3] != ["(", "*"])
            if is_tag or is_constant or is_own and (is_pointer or is_plain):
                names.add(token)
    return names - {"NAMED"}  # That macro makes names that differ by level already.


@lru_cache(maxsize=None)
def declared_names(text: str) -> frozenset[str]:
    """Its static functions and variables, its types and their tags, and its enumerators."""
    made = re.findall(r"^LWI_DEFINE_\w+\((\w+)", text, re.M)
    return frozenset([*made, *(name for each in declarations(text) for name in names_in(each))])


def rename(text: str, names: dict[str, str]) -> str:
    """Everywhere but where such a word names a member of a struct."""
    tokens = TOKEN.findall(text)
    places = [i for i, token in enumerate(tokens) if is_code(token)]
    words = [tokens[i] for i in places] + [""]
    within: list[str] = [""]  # What each open bracket is.
    for at, word in enumerate(words[:-1]):
        before, after = words[at - 1], words[at + 1]
        if word in OPENERS:
            is_struct = word == "{" and {"struct", "union"} & {before, words[at - 2]}
            is_pointer = word == "(" and within[-1] == "struct" and after == "*"
            within.append("struct" if is_struct else "pointer" if is_pointer else before)
        elif word in CLOSERS:
            within.pop()
        elif word in names and not (
                before in (".", "->") or within[-1] == "pointer"
                or within[-1] == "struct" and after in (";", ",", "[", ":")
                or within[-1] == "offsetof" and before == ","):
            tokens[places[at]] = names[word]
    return "".join(tokens)
