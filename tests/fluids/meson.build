test('fluids', executable('test_fluids',
  files(
    'copies.c',
    'lava.c',
    'reservoirs.c',
    'sites.c',
    'water.c',
  ),
  dependencies: suite_dep), timeout: 0)
