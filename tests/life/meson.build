test('life', executable('test_life',
  files('chain.c', 'country.c', 'endurance.c', 'interface.c', 'ledgers.c', 'talk.c', 'wiring.c'),
  dependencies: [suite_dep, formats_dep]), timeout: 0)
