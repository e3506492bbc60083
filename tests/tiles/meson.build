test('tiles',
  executable('test_tiles', files('ground.c', 'heights.c', 'layouts.c', 'seams.c'),
    dependencies: suite_dep),
  timeout: 0)
