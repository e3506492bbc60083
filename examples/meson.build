subdir('formats')
subdir('worldgen')

foreach module : ['core', 'noise', 'formula', 'surface', 'planet']
  test('example_' + module,
    executable('example_' + module, module + '.c', dependencies: [libworld_dep, formats_dep]),
    suite: 'examples', workdir: meson.current_build_dir())
endforeach
