"""Tries each role of a parameter, and then prints the layouts and exports as C's layout.c does."""
import ctypes
import gc

import numpy as np

import libworld as lw
from libworld._calls import native
from libworld._library import INTERFACE, LIBRARY
from libworld._types import LAYOUTS


def raised(kind, call, *arguments, **fields):
    try:
        call(*arguments, **fields)
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


def check_arrays():
    noise = lw.noise_create(None, lw.NoiseDesc(scale=7, octaves=2))
    grid = lw.noise_grid(noise, lw.NoiseGridDesc(count=[4, 3, 2]))
    assert grid.shape == (2, 3, 4) and grid.dtype == np.float32
    assert lw.noise_points(noise, [[3, 2, 1], [1, 0, 1]]).tolist() == [grid[1, 2, 3], grid[1, 0, 1]]
    low, high = lw.noise_bounds(noise, (0, 0, 0), (3, 2, 1))
    assert low <= grid.min() < grid.max() <= high
    roads = lw.roads_create(None)
    a, b = lw.roads_add_nodes(roads, [[0, 0, 0], [140, 0, 0]], None)
    lw.roads_add_lines(roads, [lw.RoadsLineDesc(from_=a, to=b)])
    legs, time = lw.roads_route(roads, lw.RoadsPlace(id=a), lw.RoadsPlace(id=b))
    assert time == 100_000_000 and [leg.distance for leg in legs] == [140]
    bent = lw.RoadsLineDesc(from_=a, to=b, bends=[[0, 0, 50], [140, 0, 50]])
    assert lw.roads_get_line(roads, lw.roads_add_lines(roads, [bent])[0]).length == 240
    raised(ValueError, lw.roads_add_nodes, roads, [[0, 0, 0]], [1, 2])
    raised(ValueError, lw.roads_add_nodes, roads, [0, 0], None)


def check_errors():
    error = raised(lw.WorldError, lw.formula_create, None, lw.FormulaDesc(text="1 +\n fbn()"))
    assert (error.status, error.line, error.column) == (lw.ERROR_ARGUMENT, 2, 2)
    assert "fbn" in str(error)
    ramp = lw.formula_create(None, lw.FormulaDesc(text="x"))
    assert lw.formula_grid(ramp, lw.NoiseGridDesc(count=[3, 1, 1])).tolist() == [[[0, 1, 2]]]
    assert lw.formula_grid(ramp, lw.NoiseGridDesc(count=[3, 0, 1])).shape == (1, 0, 3)
    assert "formula" in str(raised(lw.WorldError, lw.formula_grid, None, lw.NoiseGridDesc()))
    raised(TypeError, lw.noise_grid, ramp, lw.NoiseGridDesc())
    raised(OverflowError, lw.PlanetDesc, cells=-1)
    raised(AttributeError, setattr, lw.PlanetDesc(), "sead", 1)
    planet = lw.planet_create(None, lw.PlanetDesc(cells=200))
    raised(TypeError, lw.surface_hash, planet)
    raised(KeyError, lw.planet_run, planet, lw.STAGE_LAND, lw.STAGE_LAND,
           lambda task, done: {}[task])
    tasks = set()
    lw.planet_run(planet, lw.STAGE_LAND, lw.STAGE_EROSION, lambda task, done: tasks.add(task))
    surface = lw.planet_surface(planet)
    assert tasks == {"land", "erosion"} and lw.layer_array(surface, "elevation").shape == (200,)
    lw.planet_destroy(planet)
    raised(ValueError, lw.surface_hash, surface)


def check_lifetimes():
    context = lw.context_create()
    formula = lw.formula_create(context, lw.FormulaDesc(text="y - 0.5"))
    field = lw.voxel_create(context, lw.VoxelDesc(formula=formula))
    del formula
    gc.collect()
    dig = lw.EditDesc(action=lw.EDIT_REMOVE, position=(9, 0.5, 9), radius=3)
    assert abs(lw.voxel_edit(field, [dig]).removed[0] - 56.5) < 3
    with lw.mesh_create(context) as mesh:
        lw.voxel_mesh(field, None, lw.Chunk(), 0, mesh)
        origin, vertices, triangles = lw.mesh_arrays(mesh)
    assert triangles.max() == len(vertices) - 1
    assert (origin + vertices["position"])[:, 1].max() > 0.49
    walker = lw.Character(position=(20, 0.6, 20), walk=(2, 0, 0))
    lw.voxel_move(field, None, None, 0.5, [walker])
    assert abs(walker.position[0] - 21) < 0.01
    del field, mesh, dig
    gc.collect()
    assert lw.context_get_info(context).bytes < 4096


def check_text():
    news = lw.news_create(None)
    ids = lw.news_add_subjects(news, [lw.NewsSubjectDesc(name=name) for name in ("Zoë", "Al")])
    lw.news_report(news, lw.NewsEventDesc(kind="death", actors=[ids[0], 0, 0], witnesses=ids[1:]))
    heard = lw.news_ask(news, ids[1], 0, None, 4)
    assert "Zoë" in lw.news_say(news, lw.news_phrases_create(None, None), heard[0], 0, 0)
    archive = lw.archive_create(None)
    lw.news_save(news, archive, "news")
    again = lw.archive_read_memory(None, lw.archive_write_memory(archive))
    assert lw.news_hash(lw.news_load(None, None, again, "news")) == lw.news_hash(news)


check_arrays()
check_errors()
check_lifetimes()
check_text()
for name, layout in LAYOUTS.items():
    print(name, ctypes.sizeof(layout))
    for field, _ in layout._fields_:
        print(f"{name}.{field}", getattr(layout, field).offset)
    if name.endswith("_desc") and LIBRARY[name + "_init"]:
        print(name + "_init")
for name in INTERFACE["functions"]:
    if native(name) and getattr(lw, name[3:]):
        print(name)
