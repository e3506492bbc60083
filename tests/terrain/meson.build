test('terrain',
  executable('test_terrain', files('bounds.c', 'grounds.c', 'relief.c', 'sampling.c', 'types.c'),
    dependencies: suite_dep),
  timeout: 0)
