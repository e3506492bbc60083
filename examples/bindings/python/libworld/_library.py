"""Finds the shared library, and reads the table of its interface."""
from __future__ import annotations

import ctypes
import ctypes.util
import json
import os
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


def load() -> ctypes.CDLL:
    packed = [str(path) for path in sorted(HERE.glob("libworld.*"))]
    found = os.environ.get("LIBWORLD") or next(iter(packed), None) or (
        ctypes.util.find_library("world") or ctypes.util.find_library("libworld-1"))
    if not found:
        raise ImportError("libworld is not installed; install it, or set LIBWORLD to its path")
    return ctypes.CDLL(found)


LIBRARY = load()
INTERFACE: dict[str, Any] = json.loads((HERE / "interface.json").read_text("utf-8"))
