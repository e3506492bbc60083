test('ai', executable('test_ai',
  files('actions.c', 'choices.c', 'commutes.c', 'fixtures.c', 'interface.c', 'plain.c', 'town.c',
    'upheaval.c'),
  dependencies: suite_dep), timeout: 0)
