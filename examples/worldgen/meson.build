worldgen = executable('worldgen',
  files(
    'cells_csv.c', 'colours.c', 'geojson.c', 'globe.c', 'ground.c', 'hexagons.c', 'import.c',
    'layers.c', 'main.c', 'map.c', 'options.c', 'outputs.c', 'paint.c', 'place.c', 'platform.c',
    'progress.c', 'raster.c', 'region.c', 'rivers.c', 'sampler.c', 'save.c', 'shading.c',
    'stages.c', 'summary.c', 'values.c', 'view.c', 'viewpoint.c', 'world.c',
  ),
  dependencies: render_dep,
)
