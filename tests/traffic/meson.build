test('traffic', executable('test_traffic',
  files('rush.c', 'town.c'),
  dependencies: suite_dep), timeout: 0)
