test('stream', executable('test_stream',
  files(
    'failures.c',
    'fluids.c',
    'host.c',
    'order.c',
    'runs.c',
    'sharing.c',
  ),
  dependencies: suite_dep), timeout: 0)
