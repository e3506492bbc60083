#!/usr/bin/env python3
"""Writes the list of exports for Windows.   exports.py OUTPUT.def HEADER..."""
import re
import sys
from pathlib import Path

headers = "".join(Path(name).read_text("utf-8") for name in sys.argv[2:])
names = sorted(re.findall(r"LW_API [^(;#]*\b(lw_\w+)\(", headers))
lines = ["LIBRARY libworld-1.dll", "EXPORTS"] + ["    " + name for name in names]
Path(sys.argv[1]).write_text("\n".join(lines) + "\n")
