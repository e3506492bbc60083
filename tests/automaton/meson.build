test('automaton',
  executable('test_automaton', files('equality.c', 'plain.c'),
    dependencies: suite_dep),
  timeout: 0)
