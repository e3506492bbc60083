test('works', executable('test_works',
  files('../life/country.c', 'bridges.c', 'buildings.c', 'damage.c', 'farms.c', 'lands.c', 'ruins.c',
    'sameness.c', 'ways.c'),
  dependencies: suite_dep), timeout: 0)
