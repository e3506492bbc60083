subdir('formats')
subdir('render')
subdir('worldgen')
subdir('viewer')
subdir('bindings')

# Each example's further sources, what it needs, and the arguments that make it a quick test.
plain = [libworld_dep, formats_dep]
examples = {
  'ai': [[], worldgen_dep, []],
  'circuit': [[], worldgen_dep, []],
  'forest': ['worldgen/values.c', render_dep, []],
  'news': [['news_film.c', 'news_world.c'], worldgen_dep, []],
  'settlement': [[], worldgen_dep, []],
  'tree': ['worldgen/values.c', render_dep, ['--side', '48']],
  'view': ['worldgen/values.c', render_dep, ['--size', '160x90', '--split', '1', '--distance', '200']],
}
foreach name : ['core', 'noise', 'formula', 'surface', 'planet', 'terrain', 'voxel', 'edits', 'walk',
  'stream', 'flora', 'structure', 'sky', 'roads', 'flock', 'realm']
  examples += {name: [[], plain, []]}
endforeach

foreach name, parts : examples
  test('example_' + name,
    executable('example_' + name, name + '.c', parts[0], dependencies: parts[1]),
    args: parts[2], suite: 'examples', workdir: meson.current_build_dir())
endforeach
