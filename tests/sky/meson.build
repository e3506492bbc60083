test('sky', executable('test_sky',
  files('catalogue.c', 'climate.c', 'clouds.c', 'fixtures.c', 'forcing.c', 'heavens.c', 'interface.c',
    'light.c', 'stars.c', 'weather.c'),
  dependencies: [suite_dep, formats_dep]), timeout: 0)
