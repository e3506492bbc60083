test('voxel', executable('test_voxel',
  files(
    'fields.c',
    'interface.c',
    'layouts.c',
    'planets.c',
    'seams.c',
    'shapes.c',
  ),
  dependencies: suite_dep), timeout: 0)
