"""What the library lends as pointers, copied into numpy arrays."""
from __future__ import annotations

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _api as lw

VERTEX = np.dtype([("position", "f4", 3), ("normal", "f4", 3), ("material", "u1", 4),
                   ("weight", "u1", 4)])


def copied(pointer: Any, dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    data = ctypes.string_at(pointer, count * dtype.itemsize) if count else b""
    return np.frombuffer(bytearray(data), dtype)


def layer_array(surface: lw.Surface | None, name: str) -> NDArray[Any]:
    """A layer's values, one for each cell."""
    layer = lw.surface_find_layer(surface, name)
    dtype = {lw.LAYER_F32: "f4", lw.LAYER_U32: "u4", lw.LAYER_U8: "u1"}[layer.type]
    return copied(layer.values, np.dtype(dtype), layer.count)


def mesh_arrays(mesh: lw.Mesh) -> tuple[NDArray[np.float64], NDArray[Any], NDArray[Any]]:
    """A mesh's origin; its vertices, with the fields of a Vertex; and its triangles."""
    data = lw.mesh_get_data(mesh)
    indices = copied(data.indices, np.dtype(f"u{data.index_size}"), data.index_count)
    return data.origin, copied(data.vertices, VERTEX, data.vertex_count), indices.reshape(-1, 3)
