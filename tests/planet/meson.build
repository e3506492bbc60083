test('planet', executable('test_planet',
  files('drainage.c', 'erosion.c', 'interface.c', 'lakes.c', 'laws.c', 'real_ground.c',
    'sound_water.c', 'world.c',
    'worlds.c'),
  dependencies: [suite_dep, formats_dep]), timeout: 0)
