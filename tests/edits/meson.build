test('edits', executable('test_edits',
  files(
    'baking.c',
    'brushes.c',
    'copies.c',
    'history.c',
    'reports.c',
    'site.c',
    'stores.c',
  ),
  dependencies: suite_dep), timeout: 0)
