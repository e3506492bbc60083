test('stream', executable('test_stream',
  files(
    'failures.c',
    'host.c',
    'order.c',
    'runs.c',
    'sharing.c',
  ),
  dependencies: suite_dep), timeout: 0)
