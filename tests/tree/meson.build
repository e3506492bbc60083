test('tree', executable('test_tree', files('edits.c', 'meshes.c', 'plants.c', 'skeletons.c'),
  dependencies: suite_dep), timeout: 0)
