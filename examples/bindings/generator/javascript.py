"""The generated part of the JavaScript module, with each struct's layout in 32-bit WebAssembly."""
from __future__ import annotations

import json

from .headers import Interface
from .roles import table


def module(api: Interface) -> str:
    everything = {
        **table(api),
        "offsets": {name: api.offsets(name, 4) for name in api.structs},
        # As text, where a double would round it.
        "constants": {name: str(value) if isinstance(value, int) and value > 2 ** 53 else value
                      for name, value in api.constants.items()},
    }
    return f"// Generated from libworld's headers.\nexport default {json.dumps(everything)};\n"


def exports(api: Interface) -> str:
    return json.dumps(["_" + name for name in ["malloc", "free", *api.functions]])
