test('traffic', executable('test_traffic',
  files('flocks.c', 'footpaths.c', 'journeys.c', 'rush.c', 'town.c', 'upheaval.c'),
  dependencies: suite_dep), timeout: 0)
