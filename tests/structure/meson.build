test('structure', executable('test_structure', files('buildings.c', 'ground.c', 'saves.c', 'towns.c'),
  dependencies: suite_dep), timeout: 0)
