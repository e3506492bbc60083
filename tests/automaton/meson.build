test('automaton',
  executable('test_automaton', files('behaviour.c', 'content.c', 'equality.c', 'plain.c', 'saves.c'),
    dependencies: suite_dep),
  timeout: 0)
