#!/usr/bin/env python3
"""Writes libworld's bindings from its headers.   generate.py FOLDER [SHARED_LIBRARY]

Each language gets a folder there, with its runtime and its generated part. A library that is named
goes into the Python package.
"""
from __future__ import annotations

import json
import shutil
import sys
from pathlib import Path

from generator import csharp, headers, javascript, layout, lua, python, roles

HERE = Path(__file__).resolve().parent


def main(folder: Path, library: str | None) -> None:
    api = headers.read(HERE.parent.parent / "include" / "world")
    for language in ("python", "lua", "csharp", "js"):
        shutil.copytree(HERE / language, folder / language, dirs_exist_ok=True)
    generated = {
        "layout.c": layout.program(api),
        "python/libworld/_api.py": python.module(api),
        "python/libworld/interface.json": json.dumps(roles.table(api)),
        "lua/libworld/interface.lua": lua.module(api),
        "csharp/Interface.cs": csharp.module(api),
        "js/interface.js": javascript.module(api),
        "js/exports.json": javascript.exports(api),
    }
    for name, text in generated.items():
        (folder / name).write_text(text, "utf-8")
    if library:
        suffix = next(each for each in Path(library).suffixes if each in (".so", ".dll", ".dylib"))
        shutil.copyfile(library, folder / "python" / "libworld" / f"libworld{suffix}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) == 3 else None)
