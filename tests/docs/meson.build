# Whole programs in the manual are built and run as they stand, and all other examples are compiled.
extract = [python, files('examples.py')]
foreach name, page : {'readme': 'README.md', 'tutorial': 'docs/tutorial.md'}
  source = custom_target(input: meson.project_source_root() / page, output: name + '.c',
    command: [extract, '@INPUT@'], capture: true)
  test('doc_' + name, executable('doc_' + name, source, dependencies: [libworld_dep, libm]),
    suite: 'examples', workdir: meson.current_build_dir())
endforeach

fragments = custom_target(input: 'given.txt', output: 'fragments.c', depfile: 'fragments.d',
  command: [extract, '@INPUT@', '@OUTPUT@', '@DEPFILE@', meson.project_source_root() / 'docs'])
static_library('fragments', fragments, include_directories: public_include,
  c_args: ['-Wno-shadow', '-Wno-unused', '-Werror'], override_options: 'optimization=0')
