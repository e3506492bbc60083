test('formats',
  executable('test_formats', 'apng.c', 'compression.c', 'heightmaps.c', 'numbers.c', 'png.c',
    'tiffs.c', c_args: '-DTIFFS_PATH="@0@"'.format(meson.current_source_dir() / 'tiffs'),
    dependencies: [suite_dep, formats_dep]),
  timeout: 300,
)

test('worldgen',
  executable('test_worldgen', 'bakes.c', 'drawing.c', 'exports.c', 'failures.c', 'gltf.c', 'life.c',
    'maps.c', 'planets.c', 'program.c', 'runs.c', 'settlement.c', 'views.c',
    c_args: '-DWORLDGEN_PATH="@0@"'.format(worldgen.full_path()),
    dependencies: [suite_dep, worldgen_dep]),
  depends: worldgen,
  timeout: 600,
)

test('renderer',
  executable('test_renderer', 'renderer.c', dependencies: [suite_dep, formats_dep],
    link_with: render_lib),
  timeout: 300,
)
