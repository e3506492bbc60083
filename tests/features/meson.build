test('features',
  executable('test_features', files('beds.c', 'meshes.c', 'overlays.c', 'pulls.c', 'worlds.c'),
    dependencies: suite_dep),
  timeout: 0)
