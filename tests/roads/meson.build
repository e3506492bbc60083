test('roads', executable('test_roads',
  files('dijkstra.c', 'indexes.c', 'model.c', 'near.c', 'network.c', 'routes.c', 'saves.c'),
  dependencies: suite_dep), timeout: 0)
