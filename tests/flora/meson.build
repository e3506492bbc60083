test('flora', executable('test_flora',
  files(
    '../features/worlds.c',
    '../stream/host.c',
    'changes.c',
    'effects.c',
    'habitat.c',
    'placement.c',
    'species.c',
    'streaming.c',
    'woods.c',
  ),
  dependencies: suite_dep), timeout: 0)
