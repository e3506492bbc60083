test('queries', executable('test_queries',
  files('interface.c', 'places.c', 'rays.c', 'sweeps.c', 'walks.c', 'wanderings.c'),
  dependencies: suite_dep), timeout: 0)
