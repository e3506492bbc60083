test('structure', executable('test_structure', files('buildings.c', 'ground.c', 'towns.c'),
  dependencies: suite_dep), timeout: 0)
