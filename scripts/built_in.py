#!/usr/bin/env python3
"""Writes the built-in content as C.   built_in.py OUTPUT.c DEPFILE"""
from __future__ import annotations

import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"

# A file may name only what is in itself and in those before it.
CONTENT = {
    "lw_terrain_built_in": ["terrain/types/" + name for name in (
        "materials", "desert", "plains", "old_world", "volcanic", "alpine", "coast", "sea_floor",
        "ice", "covers")],
    "lw_flora_built_in": ["flora/species/" + name for name in (
        "soils", "rainforest", "woods", "open", "shores", "farms")],
    "lw_settlement_built_in": ["settlement/rules"],
    "lw_circuit_built_in": ["circuit/economy"],
    "lw_news_built_in": ["news/kinds"],
    "lw_news_phrases_built_in": ["news/english"],
    "lw_ai_built_in": ["ai/town"],
    "lw_realm_built_in_economy": ["realm/life/economy"],
    "lw_realm_built_in_souls": ["realm/folk/folk"],
}


def literal(path: Path) -> str:
    """In pieces, since MSVC takes no long one. A question mark could start a trigraph."""
    lines = path.read_text("utf-8").strip().split("\n")
    escapes = {ord("\\"): "\\\\", ord('"'): '\\"', ord("?"): "\\?"}
    escapes.update({byte: f"\\{byte:o}" for byte in range(128, 256)})
    return "\n".join(f'"{line.encode().decode("latin-1").translate(escapes)}\\n"' for line in lines)


def definitions() -> str:
    text = '#ifdef __GNUC__\n#pragma GCC diagnostic ignored "-Woverlength-strings"\n#endif\n'
    for function, names in CONTENT.items():
        texts = ",\n".join(literal(SOURCE / f"{name}.json") for name in names)
        text += (f"\nconst char *{function}(uint32_t index)\n{{\n"
                 f"    static const char *const texts[] = {{\n{texts}}};\n"
                 f"    return index < {len(names)} ? texts[index] : NULL;\n}}\n")
    return text


def main(output: str, depfile: str) -> None:
    Path(output).write_text("#include <world/world.h>\n\n" + definitions())
    paths = [(SOURCE / f"{name}.json").as_posix() for names in CONTENT.values() for name in names]
    escaped = " ".join(path.replace(" ", "\\ ") for path in paths)
    Path(depfile).write_text(f"{output}: {escaped}\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
