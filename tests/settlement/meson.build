test('settlement', executable('test_settlement',
  files('country.c', 'interface.c', 'laws.c', 'measures.c', 'rules.c', 'ways.c'),
  dependencies: [suite_dep, formats_dep]), timeout: 0)
