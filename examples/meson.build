subdir('formats')
subdir('worldgen')

foreach module : ['core', 'noise', 'surface', 'planet']
  test('example_' + module,
    executable('example_' + module, module + '.c', dependencies: [libworld_dep, libm]),
    suite: 'examples', workdir: meson.current_build_dir())
endforeach
