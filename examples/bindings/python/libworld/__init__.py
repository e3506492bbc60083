"""libworld: from a seed to a living planet.

Names are C's without `lw_`. A call takes its inputs, returns its outputs, and raises WorldError.
"""
from ._api import *  # noqa: F401,F403
from ._arrays import layer_array as layer_array, mesh_arrays as mesh_arrays  # noqa: F401
from ._calls import WorldError as WorldError  # noqa: F401
