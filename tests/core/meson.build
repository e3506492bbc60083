test('core', executable('test_core',
  files('archive.c', 'calendar.c', 'context.c', 'errors.c', 'json.c', 'maths.c', 'meshes.c',
    'random.c', 'scenarios.c', 'text.c'),
  dependencies: [suite_dep, scenarios_dep]), timeout: 0)
