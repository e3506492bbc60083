if import('fs').exists('formats/meson.build')
  subdir('formats')
endif
if import('fs').exists('worldgen/meson.build')
  subdir('worldgen')
endif

foreach module : ['core', 'noise', 'surface', 'planet']
  if import('fs').exists(module + '.c')
    test('example_' + module,
      executable('example_' + module, module + '.c', dependencies: [libworld_dep, libm]),
      suite: 'examples', workdir: meson.current_build_dir())
  endif
endforeach
