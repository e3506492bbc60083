test('roads', executable('test_roads',
  files('dijkstra.c', 'model.c', 'near.c', 'network.c', 'routes.c'),
  dependencies: suite_dep), timeout: 0)
