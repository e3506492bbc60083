subdir('formats')
subdir('render')
subdir('worldgen')
subdir('viewer')

foreach module : ['core', 'noise', 'formula', 'surface', 'planet', 'terrain', 'voxel', 'edits',
  'flock',
  'walk', 'stream', 'roads', 'structure', 'realm']
  test('example_' + module,
    executable('example_' + module, module + '.c', dependencies: [libworld_dep, formats_dep]),
    suite: 'examples', workdir: meson.current_build_dir())
endforeach

example_view = executable('example_view', 'view.c', 'worldgen/values.c', dependencies: render_dep)
test('example_view', example_view,
  args: ['--size', '160x90', '--split', '1', '--distance', '200'],
  suite: 'examples', workdir: meson.current_build_dir())

test('example_news',
  executable('example_news', 'news.c', 'news_film.c', 'news_world.c', dependencies: worldgen_dep),
  suite: 'examples', workdir: meson.current_build_dir())

test('example_settlement',
  executable('example_settlement', 'settlement.c', dependencies: worldgen_dep),
  suite: 'examples', workdir: meson.current_build_dir())

test('example_tree',
  executable('example_tree', 'tree.c', 'worldgen/values.c', dependencies: render_dep),
  args: ['--side', '48'], suite: 'examples', workdir: meson.current_build_dir())

test('example_sky', executable('example_sky', 'sky.c', dependencies: [libworld_dep, formats_dep]), suite: 'examples', workdir: meson.current_build_dir())
test('example_forest',
  executable('example_forest', 'forest.c', 'worldgen/values.c', dependencies: render_dep),
  suite: 'examples', workdir: meson.current_build_dir())
test('example_flora',
  executable('example_flora', 'flora.c', dependencies: [libworld_dep, formats_dep]), suite: 'examples')

test('example_ai', executable('example_ai', 'ai.c', dependencies: worldgen_dep),
  suite: 'examples', workdir: meson.current_build_dir())

test('example_circuit', executable('example_circuit', 'circuit.c', dependencies: worldgen_dep),
  suite: 'examples', workdir: meson.current_build_dir())
