# All but main(), so that the examples can draw maps too.
worldgen_lib = static_library('worldgen',
  files(
    'annals.c', 'bake.c', 'cells_csv.c', 'chronicle.c', 'colours.c', 'font.c', 'geo_features.c',
    'geojson.c', 'globe.c', 'gossip.c', 'page.c',
    'ground.c', 'hexagons.c', 'import.c', 'key.c', 'labels.c', 'layers.c', 'life.c', 'map.c',
    'options.c',
    'outputs.c', 'paint.c', 'parcels.c', 'pen.c', 'people.c', 'place.c', 'platform.c', 'progress.c',
    'raster.c', 'region.c', 'rivers.c', 'roads.c', 'sampler.c', 'save.c', 'settle.c',
    'settle_layers.c', 'shading.c', 'sheet.c', 'stages.c', 'summary.c', 'towns.c', 'values.c',
    'townscape.c', 'view.c', 'viewpoint.c', 'ways.c', 'world.c',
  ),
  dependencies: render_dep,
)
worldgen_dep = declare_dependency(link_with: worldgen_lib, dependencies: render_dep)

worldgen = executable('worldgen', 'main.c', dependencies: worldgen_dep, install: true)
