test('fluids', executable('test_fluids',
  files(
    '../features/worlds.c',
    'copies.c',
    'lava.c',
    'reservoirs.c',
    'rivers.c',
    'sites.c',
    'water.c',
  ),
  dependencies: suite_dep), timeout: 0)
