test('saves', executable('test_saves', 'released.c', 'refusals.c', 'sections.c',
  c_args: '-DSAVES_PATH="@0@"'.format(meson.current_source_dir()),
  dependencies: [suite_dep, scenarios_dep]), timeout: 0)

executable('make_save', 'make.c', 'sections.c', dependencies: scenarios_dep,
  build_by_default: false)
