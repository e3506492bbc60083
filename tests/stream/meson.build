test('stream', executable('test_stream',
  files(
    'host.c',
    'runs.c',
  ),
  dependencies: suite_dep), timeout: 0)
