test('news', executable('test_news',
  files('carriers.c', 'lives.c', 'minds.c', 'places.c', 'rumours.c', 'sentences.c', 'shire.c'),
  c_args: '-DPOLISH="@0@"'.format(meson.project_source_root() / 'examples/news_polish.json'),
  dependencies: suite_dep), timeout: 0)
