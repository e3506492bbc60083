test('surface',
  executable('test_surface', files('grids.c', 'layers.c', 'queries.c', 'saves.c', 'sphere.c'),
    dependencies: suite_dep),
  timeout: 0)
